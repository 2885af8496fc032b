"""Which database is used, where a start is refused, and what only gets a warning."""

import re
import shlex
from pathlib import Path

import pytest

from bot.hosting import HostError
from bot.hosting.settings import load_settings
from bot.hosting.settings.cautions import cautions
from bot.hosting.settings.database import IN_OUR_IMAGE
from tests.loopback.process import CHECKOUT
from tests.process.marks import linux_only

URL = "postgresql://ada:hush@localhost/games"
BACKUP = Path("backups/foursquare-20200101-000000-daily.db")


def warned() -> str:
    return "\n".join(cautions(load_settings()))


def test_a_misspelt_variable_gets_a_warning_and_switches_nothing(monkeypatch):
    assert warned() == ""
    monkeypatch.setenv("FOURSQUARE_DATABASE_URL", URL)
    assert "Did you mean FOURSQUARE_DATABASE?" in warned()
    assert "hush" not in warned()
    assert load_settings().database == "foursquare.db"


def test_database_url_is_used_unless_a_database_is_named_or_games_are_in_the_file(env_file, monkeypatch):
    env_file.write_text(f"DATABASE_URL={URL.replace('postgresql', 'postgres')}")
    monkeypatch.setenv("DYNO", "worker.1")
    assert (load_settings().database, warned()) == (URL, "")
    monkeypatch.delenv("DYNO")
    Path("foursquare.db").write_text("games")
    assert load_settings().database == "foursquare.db"
    assert "DATABASE_URL is not used" in warned()
    monkeypatch.setenv("FOURSQUARE_DATABASE", "other.db")
    assert (load_settings().database, warned()) == ("other.db", "")


@pytest.mark.parametrize("url", ["mysql://ada:hush@localhost/games", "${{Postgres.DATABASE_URL}}", "games.db"])
def test_a_database_url_of_another_kind_is_refused_only_where_it_would_be_used(monkeypatch, url):
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(HostError, match=r"^DATABASE_URL is no postgresql:// URL\. Correct it"):
        warned()
    monkeypatch.setenv("FOURSQUARE_DATABASE", "games.db")
    assert warned() == ""


@pytest.mark.parametrize(
    "text",
    [
        *("${DATABASE_URL}", "$HOME/games.db", r"%APPDATA%\a.db", "${{Db.URL}}", "<path>", "data/", ":memory:"),
        *("host=db dbname=games", "localhost:5432/games", "Server=db;Id=7", "sqlite:a.db", "postgresql:/a:hush@db/x"),
    ],
)
def test_text_that_is_plainly_no_path_is_refused(monkeypatch, text):
    monkeypatch.setenv("FOURSQUARE_DATABASE", text)
    with pytest.raises(HostError, match="must name a file") as refusal:
        load_settings()
    assert "hush" not in str(refusal.value)


@pytest.mark.parametrize("path", [r"C:\bots\a.db", r"\\pc\c$\a.db", "/mnt/env=live/a.db", "Zoë's 100% (1).db", "games"])
def test_an_unusual_path_is_still_a_path(monkeypatch, path):
    monkeypatch.setenv("FOURSQUARE_DATABASE", path)
    assert load_settings().database == path


@linux_only
@pytest.mark.parametrize(
    ("variable", "kind", "danger"),
    [
        ("RENDER", None, "Render wipes"),
        ("RENDER", "ext4", ""),
        ("DYNO", "ext4", "Heroku wipes"),
        ("REPLIT_DEPLOYMENT", "btrfs", "Replit wipes"),
        (IN_OUR_IMAGE, None, "on no volume"),
        (IN_OUR_IMAGE, "tmpfs", "on no volume"),
        (IN_OUR_IMAGE, "ext4", ""),
        ("ANY_OTHER", None, "container is replaced"),
        ("ANY_OTHER", "tmpfs", "in memory"),
        ("ANY_OTHER", "ext4", ""),
    ],
)
def test_a_disk_that_does_not_last_refuses_the_default_file(mounts, monkeypatch, variable, kind, danger):
    Path("my data").mkdir()
    monkeypatch.chdir("my data")
    point = str(Path.cwd()).replace(" ", "\\040")
    # Without a kind only the file is mounted, which leaves its log and its backups in the container.
    mounts.write_text(
        "overlay / overlay rw 0 0\n" + f"/dev/sdb {point}{'' if kind else '/foursquare.db'} {kind} rw 0 0"
    )
    monkeypatch.setenv(variable, "1")
    if danger:
        with pytest.raises(HostError, match=f"{danger}.*set FOURSQUARE_DATABASE=foursquare.db"):
            warned()
        monkeypatch.setenv("FOURSQUARE_DATABASE", "foursquare.db")
    assert danger in warned() if danger else not warned()


def test_the_image_is_known_and_leaves_the_database_to_the_host():
    dockerfile = (CHECKOUT / "Dockerfile").read_text()
    assert f"{IN_OUR_IMAGE}=1" in dockerfile
    assert not re.search("^VOLUME|FOURSQUARE_DATABASE=", dockerfile, re.MULTILINE)


@pytest.mark.parametrize("way_out", [0, 1])
async def test_a_database_that_is_gone_is_refused_with_two_commands_that_work(foursquare, monkeypatch, way_out):
    await foursquare("start-afresh")
    BACKUP.parent.mkdir()
    Path("foursquare.db").rename(BACKUP)
    monkeypatch.setenv("DATABASE_URL", URL)
    with pytest.raises(HostError, match="is gone") as refusal:
        warned()
    commands = re.findall("`foursquare (.*?)`", str(refusal.value))
    assert commands == [f'restore "{BACKUP}"', "start-afresh"]
    assert (await foursquare(*shlex.split(commands[way_out])))[0] == 0
    monkeypatch.delenv("DATABASE_URL")
    assert warned() == ""
    assert BACKUP.exists()
    assert (await foursquare("start-afresh"))[0] == 1


def test_postgres_is_refused_where_deletions_cannot_be_recorded(monkeypatch):
    monkeypatch.setenv("FOURSQUARE_DATABASE", URL)
    Path("backups").touch()
    with pytest.raises(HostError, match="Deletions are recorded in"):
        warned()
    monkeypatch.setenv("FOURSQUARE_BACKUPS", "0")
    assert warned() == ""


@linux_only
def test_a_container_on_btrfs_needs_a_volume_too(mounts, tmp_path):
    mounts.write_text("disk / btrfs rw 0 0")
    assert warned() == ""
    mounts.write_text(container := "disk / btrfs rw 0 0\ndisk /etc/hostname btrfs rw 0 0\n")
    with pytest.raises(HostError, match="on no volume"):
        warned()
    mounts.write_text(f"{container}disk {tmp_path.resolve()} btrfs rw 0 0")
    assert warned() == ""
