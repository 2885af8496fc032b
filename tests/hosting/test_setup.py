"""`foursquare setup`."""

import base64
import io
import os
import sys

import pytest
from PIL import Image

from bot.hosting.client import PERMISSIONS
from bot.hosting.settings import load_settings
from bot.hosting.settings.env_file import write_setting
from tests.loopback import TOKEN

PARAMS = "oauth2_install_params"
COMMANDS_ONLY = {PARAMS: {"scopes": ["applications.commands"], "permissions": "0"}}
WITH_BOT = {PARAMS: {"scopes": ["applications.commands", "bot"], "permissions": str(PERMISSIONS.value)}}


@pytest.fixture(autouse=True)
def pipe(discord, monkeypatch):
    """No token anywhere, and no terminal. The function sets what is piped in."""
    monkeypatch.delenv("DISCORD_TOKEN")

    def send(text: str, encoding: str = "utf-8") -> None:
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode(encoding))))

    send("")
    return send


@pytest.fixture
def terminal(monkeypatch):
    """The function sets what is typed: first unseen, then seen."""

    def type_in(hidden: list[str], seen: list[str]) -> None:
        monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
        monkeypatch.setattr("getpass.getpass", lambda _: hidden.pop(0))
        monkeypatch.setattr("builtins.input", lambda _: seen.pop(0))

    return type_in


async def test_a_first_setup_leads_from_a_mistyped_token_to_the_invite_link(foursquare, discord, terminal, env_file):
    discord.portal.application["integration_types_config"] = {"0": COMMANDS_ONLY}
    terminal(["", "the-client-secret", f" Bot {TOKEN} "], ["what?", ""])
    code, printed = await foursquare("setup")
    assert code == 0
    assert "Discord rejected that token" in printed
    assert TOKEN not in printed
    assert f"permissions={PERMISSIONS.value}" in printed.splitlines()[-1]
    assert env_file.read_text() == f"DISCORD_TOKEN={TOKEN}\n"
    assert os.name != "posix" or env_file.stat().st_mode & 0o777 == 0o600

    sent = {field: value for edit in discord.portal.edits for field, value in edit.items()}
    assert sent["integration_types_config"] == {"0": WITH_BOT, "1": COMMANDS_ONLY}
    assert "Wil Su" in sent["description"]
    assert len(sent["description"]) <= 400
    assert 0 < len(sent["tags"]) <= 5
    assert max(map(len, sent["tags"])) <= 20
    assert sent["icon"] == sent["avatar"]
    icon = Image.open(io.BytesIO(base64.b64decode(sent["icon"].removeprefix("data:image/png;base64,"))))
    assert icon.size == (1024, 1024)

    discord.portal.edits.clear()
    del discord.portal.application["integration_types_config"]["1"]
    terminal([""], [])
    assert (await foursquare("setup"))[0] == 0
    assert discord.portal.edits == []


async def test_the_profile_is_left_alone_without_consent(foursquare, discord, pipe, terminal):
    pipe(f"{TOKEN}\r\n", "utf-16")
    code, printed = await foursquare("setup")
    assert (code, load_settings().required_token()) == (0, TOKEN)
    assert "foursquare setup --yes" in printed
    terminal([""], ["n"])
    assert (await foursquare("setup"))[0] == 0
    assert discord.portal.edits == []


async def test_what_the_host_has_set_stays(foursquare, discord, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    own = {"icon": "mine", "description": "Our club's bot", "integration_types_config": {"0": COMMANDS_ONLY}}
    discord.portal.application |= own
    discord.portal.bot_user["avatar"] = "mine"
    assert (await foursquare("setup", "--yes"))[0] == 0
    installs, tags = discord.portal.edits
    assert installs == {"integration_types_config": {"0": COMMANDS_ONLY, "1": COMMANDS_ONLY}}
    assert list(tags) == ["tags"]


async def test_a_refusal_is_named_and_the_rest_goes_on(foursquare, discord, pipe):
    discord.fail("PATCH /applications", 400, code=50035)
    discord.portal.application["bot_require_code_grant"] = True
    pipe(TOKEN)
    code, printed = await foursquare("setup", "--yes")
    assert code == 1
    assert "Could not give it install settings for servers and users. Discord refused it" in printed
    assert "50035" in printed
    assert "Gave it an avatar" in printed
    assert "Untick Requires OAuth2 Code Grant" in printed


@pytest.mark.parametrize(("piped", "advice"), [("", "pipe the token in"), ("revoked", "rejected"), ("a b", "no token")])
async def test_without_a_good_token_nothing_is_written(foursquare, pipe, env_file, piped, advice):
    pipe(piped)
    code, printed = await foursquare("setup", "--yes")
    (line,) = printed.splitlines()
    assert code == 1
    assert advice in line
    assert not env_file.exists()


async def test_a_broken_token_is_replaced_and_a_variable_that_hides_the_new_one_is_named(
    foursquare, pipe, env_file, monkeypatch
):
    env_file.write_text("DISCORD_TOKEN=<paste it here>\n")
    monkeypatch.setenv("DISCORD_TOKEN", "stale")
    pipe(TOKEN)
    _, printed = await foursquare("setup")
    assert env_file.read_text() == f"DISCORD_TOKEN={TOKEN}\n"
    assert "DISCORD_TOKEN hides another value in .env" in printed


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"A=1", b"A=1\nDISCORD_TOKEN=new\n"),
        (b"# mine\r\nDISCORD_TOKEN=\r\n\r\nA='x y' # z\r\n", b"# mine\r\n\r\nA='x y' # z\r\nDISCORD_TOKEN=new\r\n"),
        (
            b'#DISCORD_TOKEN=test\nexport discord_token = "old" # live\n',
            b"#DISCORD_TOKEN=test\nDISCORD_TOKEN=new\n",
        ),
        (b"DISCORD_TOKEN=\nDISCORD_TOKEN_2=x\nDISCORD_TOKEN=old\n", b"DISCORD_TOKEN_2=x\nDISCORD_TOKEN=new\n"),
        (b"# Zo\xeb\n", b"# Zo\xeb\nDISCORD_TOKEN=new\n"),
        ("DISCORD_TOKEN=old\nA=é\n".encode("utf-16"), "A=é\nDISCORD_TOKEN=new\n".encode()),
    ],
)
def test_the_files_other_lines_are_kept(env_file, before, after):
    env_file.write_bytes(before)
    write_setting(env_file, "DISCORD_TOKEN", "new")
    assert env_file.read_bytes() == after
    assert list(env_file.parent.iterdir()) == [env_file]
