from itertools import permutations
from pathlib import Path

import pytest

from bot.hosting import HostError
from bot.hosting.settings import Address, load_settings

TOKEN = "MTIz.abc_DEF-456"
ENV = f"DISCORD_TOKEN={TOKEN}\nFOURSQUARE_DATABASE=spelletjés.db\n"


def refusal() -> str:
    with pytest.raises(HostError) as caught:
        load_settings().required_token()
    message = str(caught.value)
    assert "\n" not in message
    assert TOKEN not in message
    return message


def test_the_defaults_need_no_file():
    settings = load_settings()
    assert (settings.database, settings.shard_ids, settings.metrics_address) == ("foursquare.db", None, None)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_a_file_is_read_in_any_encoding(env_file, encoding, newline):
    env_file.write_bytes(ENV.replace("\n", newline).encode(encoding))
    settings = load_settings()
    assert (settings.required_token(), settings.database) == (TOKEN, "spelletjés.db")


@pytest.mark.parametrize(
    "line",
    [
        'DISCORD_TOKEN="{}"',
        "DISCORD_TOKEN='{}'",
        "DISCORD_TOKEN=“{}”",
        "  DISCORD_TOKEN = {}  ",
        "export DISCORD_TOKEN={}",
        "set DISCORD_TOKEN={}",
        '$env:DISCORD_TOKEN = "{}"',
        "discord_token={}",
        "DISCORD_TOKEN={} # the live bot",
        "DISCORD_TOKEN=Bot {}",
        "DISCORD_TOKEN=\xa0{}\u200b",
        "DISCORD_TOKEN=\nPOSTGRES_PASSWORD=other\nDISCORD_TOKEN={}",
    ],
)
def test_a_token_is_read_however_it_was_typed(env_file, line):
    env_file.write_text(line.format(TOKEN), encoding="utf-8")
    assert load_settings().required_token() == TOKEN


def test_powershell_may_append_utf_16_to_the_example(env_file):
    example = (Path(__file__).parents[2] / ".env.example").read_bytes()
    env_file.write_bytes(example + f"DISCORD_TOKEN={TOKEN}\r\n".encode("utf-16-le"))
    assert load_settings().required_token() == TOKEN


def test_the_environment_overrides_the_file_unless_it_is_empty(env_file, monkeypatch):
    env_file.write_text(ENV, encoding="utf-8")
    monkeypatch.setenv("DISCORD_TOKEN", '"other"')
    monkeypatch.setenv("FOURSQUARE_DATABASE", "")
    settings = load_settings()
    assert (settings.required_token(), settings.database) == ("other", "spelletjés.db")


def test_every_setting_is_read(env_file):
    env_file.write_text(
        "FOURSQUARE_DATABASE=postgres://ada:pa${s}%40word@db/games\n"
        "FOURSQUARE_API_URL=http://localhost:3000/api/v10/\n"
        "FOURSQUARE_GATEWAY_URL=ws://localhost:7878\n"
        "FOURSQUARE_BACKUPS=0\n"
        "FOURSQUARE_SHARD_COUNT=8\n"
        "FOURSQUARE_SHARD_IDS=5, 0-2\n"
        "FOURSQUARE_METRICS_ADDRESS=[::1]:9100\n"
    )
    settings = load_settings()
    assert settings.database == "postgresql://ada:pa${s}%40word@db/games"
    assert (settings.api_url, settings.gateway_url) == ("http://localhost:3000/api/v10", "ws://localhost:7878")
    assert (settings.shard_count, settings.shard_ids) == (8, (0, 1, 2, 5))
    assert settings.metrics_address == Address("::1", 9100)
    assert settings.backups == 0
    assert settings.secrets() == ["pa${s}%40word", "pa${s}@word"]
    assert "word" not in repr(settings)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("", "DISCORD_TOKEN is not set. Run `foursquare setup`"),
        (f"# mine\n\n{TOKEN}", "Line 3 of .env cannot be read"),
        (f"DISCORD_TOKEN: {TOKEN}", "Line 1 of .env cannot be read"),
        (f'DISCORD_TOKEN="{TOKEN}', "close any quotes"),
        (f"DISCORD_TOKN={TOKEN}", "Did you mean DISCORD_TOKEN?"),
        (f"DISCORD_TOKEN=<{TOKEN}>", "DISCORD_TOKEN holds a space or a sign"),
        (f"DISCORD_TOKEN=old\nDISCORD_TOKEN={TOKEN}", "Line 2 of .env sets DISCORD_TOKEN a second time"),
        ("FOURSQUARE_DATABASE_URL=games.db", "Did you mean FOURSQUARE_DATABASE?"),
        (r'FOURSQUARE_DATABASE="C:\bots\foursquare.db"', "use single quotes"),
        ("FOURSQUARE_DATABASE=:memory:", "FOURSQUARE_DATABASE must name a file"),
        (f"FOURSQUARE_DATABASE=mysql://ada:{TOKEN}@db/games", "or a postgresql:// URL"),
        (f"FOURSQUARE_DATABASE=postgresql:/ada:{TOKEN}@db/games", "looks like a PostgreSQL address"),
        (f"FOURSQUARE_DATABASE=postgresql://ada:12/{TOKEN}@db/games", "percent-encoded"),
        ("FOURSQUARE_API_URL=localhost:3000", "FOURSQUARE_API_URL must be a URL"),
        ("FOURSQUARE_API_URL=http://localhost:3000", "must end in the API's version"),
        ("FOURSQUARE_GATEWAY_URL=http://localhost", "FOURSQUARE_GATEWAY_URL must be a URL such as ws://"),
        ("FOURSQUARE_DATABASE=postgresql://db/games?ssl=perhaps", "ssl must be one of"),
        ("FOURSQUARE_BACKUPS=-1", "FOURSQUARE_BACKUPS must be how many"),
        ("FOURSQUARE_SHARD_COUNT=0", "FOURSQUARE_SHARD_COUNT must be a whole number"),
        ("FOURSQUARE_SHARD_IDS=0", "FOURSQUARE_SHARD_IDS needs FOURSQUARE_SHARD_COUNT"),
        ("FOURSQUARE_SHARD_COUNT=2\nFOURSQUARE_SHARD_IDS=1,2", "must lie from 0 to 1"),
        ("FOURSQUARE_SHARD_COUNT=2\nFOURSQUARE_SHARD_IDS=1,1", "lists a shard twice"),
        ("FOURSQUARE_SHARD_COUNT=2\nFOURSQUARE_SHARD_IDS=1-0", "must list shards"),
        ("FOURSQUARE_METRICS_ADDRESS=9100", "FOURSQUARE_METRICS_ADDRESS must be host:port"),
        ("FOURSQUARE_METRICS_ADDRESS=localhost:70000", "FOURSQUARE_METRICS_ADDRESS must be host:port"),
    ],
)
def test_a_bad_setting_gets_one_line_without_the_secret(env_file, text, advice):
    env_file.write_text(text)
    assert advice in refusal()


def test_notepads_file_ending_is_pointed_out(env_file):
    Path(".env.txt").write_text(ENV, encoding="utf-8")
    assert "Rename .env.txt to .env" in refusal()


@pytest.mark.parametrize(("typed", "on_disk"), list(permutations(["spelletj\xe9s.db", "spelletje\u0301s.db"])))
def test_an_accent_in_either_form_finds_the_database_that_is_there(monkeypatch, typed, on_disk):
    monkeypatch.setenv("FOURSQUARE_DATABASE", typed)
    Path(on_disk).touch()
    assert Path(load_settings().database).samefile(on_disk)
    Path(typed).touch()
    assert load_settings().database == typed
