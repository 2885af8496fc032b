"""Settings that work, but not as the host most likely means them."""

from pathlib import Path

import pytest

from bot.hosting import HostError
from bot.hosting.cautions import cautions
from bot.hosting.settings import load_settings


def warned() -> str:
    return "\n".join(cautions(load_settings()))


@pytest.mark.parametrize(
    ("name", "warning"),
    [
        ("DATABASE_URL", "DATABASE_URL is ignored"),
        ("FOURSQUARE_DATABASE_URL", "Did you mean FOURSQUARE_DATABASE?"),
        ("DYNO", "Heroku wipes"),
    ],
)
def test_a_variable_that_looks_meant_gets_a_warning_and_switches_nothing(monkeypatch, name, warning):
    assert warned() == ""
    monkeypatch.setenv(name, "postgresql://ada:hush@localhost/games")
    assert warning in warned()
    assert "hush" not in warned()
    assert load_settings().database == "foursquare.db"


def test_a_providers_url_in_the_file_gets_a_warning_until_postgres_is_used(env_file, monkeypatch):
    env_file.write_text("DATABASE_URL=postgresql://localhost/games")
    assert "DATABASE_URL is ignored" in warned()
    monkeypatch.setenv("FOURSQUARE_DATABASE", "postgresql://localhost/games")
    assert warned() == ""
    monkeypatch.setenv("FOURSQUARE_DATABASE", "postgresql://localhost/games?sslmode=require&channel_binding=require")
    assert "asks for channel_binding, which the PostgreSQL driver cannot give" in warned()


@pytest.mark.parametrize(
    ("database", "host", "warning"),
    [
        ("/app/games.db", "", "inside a container"),
        ("/app/games.db", "true", "Render wipes"),
        ("/my data/games.db", "true", ""),
        ("/my data2/games.db", "", "inside a container"),
        ("/my data/scratch/games.db", "", "in memory"),
    ],
)
def test_a_disk_that_is_wiped_gets_a_warning_and_a_volume_none(mounts, monkeypatch, database, host, warning):
    mounts.write_text(
        "overlay / overlay rw 0 0\n/dev/sdb /my\\040data ext4 rw 0 0\nx /my\\040data/scratch tmpfs rw 0 0"
    )
    monkeypatch.setenv("FOURSQUARE_DATABASE", database)
    monkeypatch.setenv("RENDER", host)
    assert warning in warned() if warning else not warned()


def test_a_comment_that_docker_passes_on_is_named_and_a_database_of_that_name_is_kept(monkeypatch):
    name = "foursquare.db # my games"
    monkeypatch.setenv("FOURSQUARE_DATABASE", name)
    with pytest.raises(HostError, match="FOURSQUARE_DATABASE has a comment in its value"):
        load_settings()
    Path(name).touch()
    assert load_settings().database == name
    assert "starts no comment" in warned()
    monkeypatch.setenv("DISCORD_TOKEN", "abc # live")
    with pytest.raises(HostError, match="DISCORD_TOKEN has a comment in its value"):
        load_settings()


def test_backups_whose_database_is_gone_get_a_warning():
    backup = Path("backups/foursquare-20200101-000000-daily.db")
    backup.parent.mkdir()
    backup.touch()
    assert f"foursquare restore {backup}" in warned()
    Path("foursquare.db").write_text("games")
    assert warned() == ""
