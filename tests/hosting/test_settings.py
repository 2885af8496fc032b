import os
import zoneinfo
from datetime import datetime, timedelta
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
    return message.replace(f"{Path.cwd()}{os.sep}", "HERE/")


def test_the_defaults_need_no_file():
    settings = load_settings()
    assert (settings.database, settings.shard_ids, settings.metrics_address) == ("foursquare.db", None, None)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be"])
def test_a_file_is_read_as_notepad_powershell_or_a_mac_saves_it(env_file, encoding, newline):
    env_file.write_bytes(("\ufeff" * ("16" in encoding) + ENV).replace("\n", newline).encode(encoding))
    settings = load_settings()
    assert (settings.required_token(), settings.database) == (TOKEN, "spelletjés.db")


@pytest.mark.parametrize(
    "line",
    [
        'DISCORD_TOKEN="{}"',
        "DISCORD_TOKEN='{}'",
        "  DISCORD_TOKEN = {}  ",
        "export DISCORD_TOKEN={}",
        "discord_token={}",
        "DISCORD_TOKEN={} # the live bot",
        "DISCORD_TOKEN=Bot {}",
        "DISCORD_TOKEN=\nPOSTGRES_PASSWORD=other\nDISCORD_TOKEN={}",
    ],
)
def test_a_token_is_read_however_it_was_typed(env_file, line):
    env_file.write_text(line.format(TOKEN), encoding="utf-8")
    assert load_settings().required_token() == TOKEN


def test_an_ansi_file_is_read_if_its_settings_are_ascii(env_file):
    env_file.write_bytes(f"# Zoë's bot\nOTHER=é\nDISCORD_TOKEN={TOKEN}".encode("cp1252"))
    assert load_settings().required_token() == TOKEN


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (ENV.encode("cp1252"), "Line 2 of HERE/.env is not UTF-8"),
        (ENV.encode("utf-16-le"), "Line 1 of HERE/.env is not UTF-8"),
        (ENV.encode("utf-32"), "Line 1 of HERE/.env is not UTF-8"),
        (b"# mine\n" + ENV.encode("utf-16-le"), "Line 2 of HERE/.env is not UTF-8, as after Windows PowerShell's >>"),
        ("# mine\n".encode("utf-16") + b"FOURSQUARE_BACKUPS=1\r\n", "Line 2 of HERE/.env cannot be read"),
        (ENV.encode("utf-16") + b"x", "mixes encodings"),
    ],
)
def test_another_encoding_is_named(env_file, content, advice):
    env_file.write_bytes(content)
    assert advice in refusal()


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
        "PORT=8080\n"
        "https_proxy=bo:hush@proxy:3128\n"
    )
    settings = load_settings()
    assert settings.database == "postgresql://ada:pa${s}%40word@db/games"
    assert (settings.api_url, settings.gateway_url) == ("http://localhost:3000/api/v10", "ws://localhost:7878")
    assert (settings.shard_count, settings.shard_ids) == (8, (0, 1, 2, 5))
    assert settings.metrics_address == Address("::1", 9100)
    assert settings.backups == 0
    assert settings.secrets() == ["pa${s}%40word", "pa${s}@word", "hush", "hush"]
    assert (settings.port, settings.https_proxy) == (8080, "http://bo:hush@proxy:3128")
    assert "word" not in repr(settings)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("", "DISCORD_TOKEN is not set, in the environment or in HERE/.env."),
        ("", "make that file with the line DISCORD_TOKEN= and your token"),
        ("FOURSQUARE_DATABASE=“games.db”", "with no quotes or with straight ones"),
        ("set FOURSQUARE_DATABASE=games.db", "cannot be read"),
        ('$env:PORT = "8080"', "cannot be read"),
        ("FOURSQUARE_DATABASE\u200b=games.db", "cannot be read"),
        ("FOURSQUARE_DATABASE=games.db\u200b", "FOURSQUARE_DATABASE holds"),
        (f"DISCORD_TOKEN={TOKEN}\u200b", "DISCORD_TOKEN holds a space or a sign"),
        (f"# mine\n\n{TOKEN}", "Line 3 of HERE/.env cannot be read"),
        (f"DISCORD_TOKEN: {TOKEN}", "Line 1 of HERE/.env cannot be read"),
        (f'DISCORD_TOKEN="{TOKEN}', "cannot be read"),
        (f"DISCORD_TOKN={TOKEN}", "Did you mean DISCORD_TOKEN?"),
        (f"DISCORD_TOKEN=<{TOKEN}>", "DISCORD_TOKEN holds a space or a sign"),
        (f"DISCORD_TOKEN=old\nDISCORD_TOKEN={TOKEN}", "Line 2 of HERE/.env sets DISCORD_TOKEN a second time"),
        ("FOURSQUARE_DATABASE_URL=games.db", "Did you mean FOURSQUARE_DATABASE?"),
        (r'FOURSQUARE_DATABASE="C:\bots\foursquare.db"', "use single quotes"),
        ("FOURSQUARE_DATABASE=:memory:", "FOURSQUARE_DATABASE must name a file"),
        (f"FOURSQUARE_DATABASE=mysql://ada:{TOKEN}@db/games", "or a postgresql:// URL"),
        (f"FOURSQUARE_DATABASE=postgresql:/ada:{TOKEN}@db/games", "must name a file"),
        (f"FOURSQUARE_DATABASE=postgresql://ada:12/{TOKEN}@db/games", "percent-encoded"),
        ("FOURSQUARE_API_URL=localhost:3000", "FOURSQUARE_API_URL must be a URL"),
        ("FOURSQUARE_API_URL=http://localhost:3000", "ends in the API's version"),
        ("FOURSQUARE_GATEWAY_URL=http://localhost", "FOURSQUARE_GATEWAY_URL must be a URL such as ws://"),
        ("PORT=70000", "PORT must be a port's number"),
        (f"HTTPS_PROXY=socks5://ada:{TOKEN}@localhost:1080", "HTTPS_PROXY must be an HTTP proxy"),
        ("FOURSQUARE_BACKUPS=-1", "FOURSQUARE_BACKUPS must be a count"),
        ("FOURSQUARE_SHARD_COUNT=0", "FOURSQUARE_SHARD_COUNT must be 1 or more"),
        ("FOURSQUARE_SHARD_IDS=0", "FOURSQUARE_SHARD_IDS must lie below FOURSQUARE_SHARD_COUNT"),
        ("FOURSQUARE_SHARD_COUNT=2\nFOURSQUARE_SHARD_IDS=1,2", "must lie below"),
        ("FOURSQUARE_SHARD_COUNT=2\nFOURSQUARE_SHARD_IDS=1,1", "each shard once"),
        ("FOURSQUARE_SHARD_COUNT=2\nFOURSQUARE_SHARD_IDS=1-0", "must list each shard"),
        ("FOURSQUARE_METRICS_ADDRESS=9100", "FOURSQUARE_METRICS_ADDRESS must be host:port"),
        ("FOURSQUARE_METRICS_ADDRESS=localhost:70000", "FOURSQUARE_METRICS_ADDRESS must be host:port"),
    ],
)
def test_a_bad_setting_gets_one_line_without_the_secret(env_file, text, advice):
    env_file.write_text(text, encoding="utf-8")
    assert advice in refusal()


@pytest.mark.parametrize("name", ["FOURSQUARE_DATABASE", "DISCORD_TOKEN"])
def test_a_comment_that_docker_passes_on_is_named(monkeypatch, name):
    monkeypatch.setenv(name, "games.db # mine")
    assert f"{name} has a comment in its value" in refusal()


def test_zones_come_from_the_pinned_package_alone():
    assert zoneinfo.TZPATH == ()
    vancouver = zoneinfo.ZoneInfo.no_cache("America/Vancouver")
    assert datetime(2027, 1, 15, tzinfo=vancouver).utcoffset() == timedelta(hours=-7)


@pytest.mark.parametrize(
    "rest", ["ada:pw@one:5432,two:5433/games", "[::1]/games?ssl=true", "/games?host=/run", "%2Frun"]
)
def test_a_url_that_libpq_reads_is_passed_on(monkeypatch, rest):
    monkeypatch.setenv("FOURSQUARE_DATABASE", f"postgres://{rest}")
    assert load_settings().database == f"postgresql://{rest}"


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
