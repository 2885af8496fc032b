import shutil
import sqlite3
from contextlib import closing

import pytest

import coach.weights
import render
from data import open_database
from tests.loopback import TOKEN

pytestmark = pytest.mark.usefixtures("discord")


def faults(report: str) -> dict[str, str]:
    return {line.split()[1]: line for line in report.splitlines() if line.startswith("FAULT")}


async def test_a_sound_installation_passes_before_its_first_start_and_after(foursquare, database_target, monkeypatch):
    monkeypatch.setenv("FOURSQUARE_DATABASE", database_target)
    for _ in range(2):
        code, report = await foursquare("doctor")
        assert (code, faults(report)) == (0, {})
        assert "at the first start" in report
    await (await open_database(database_target)).close()
    code, report = await foursquare("doctor")
    assert code == 0
    assert [line.split()[:2] for line in report.splitlines()] == [
        ["ok", subject] for subject in ("settings", "token", "database", "space", "font", "coach")
    ]
    assert "(current)" in report
    assert TOKEN not in report
    assert "@" not in report


async def test_every_fault_is_reported_in_one_run(foursquare, tmp_path, monkeypatch):
    def no_font():
        raise render.MissingFont("Reinstall the font.")

    monkeypatch.setenv("DISCORD_TOKEN", "revoked")
    (tmp_path / "foursquare.db").write_text("my notes")
    nearly_full = shutil.disk_usage(tmp_path)._replace(free=5_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: nearly_full)
    monkeypatch.setattr(render, "check_font", no_font)
    monkeypatch.setattr(coach.weights, "SHIPPED", tmp_path / "weights.npz")

    code, report = await foursquare("doctor")
    found = faults(report)
    assert code == 1
    assert "Reset Token" in found["token"]
    assert "not a database" in found["database"]
    assert "Only 5.0 MB is free" in found["space"]
    assert "Reinstall" in found["font"]
    assert "Reinstall" in found["coach"]


async def test_a_bad_setting_is_a_fault(foursquare, monkeypatch):
    monkeypatch.setenv("FOURSQUARE_SHARD_COUNT", "-1")
    code, report = await foursquare("doctor")
    assert (code, list(faults(report))) == (1, ["settings"])


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda discord: discord.fail("GET", 502), "Cannot reach Discord"),
        (lambda discord: discord.fail("GET", 404), "Correct FOURSQUARE_API_URL"),
        (lambda discord: discord.portal.application.clear(), "the answer is not Discord's"),
        (lambda discord: discord.portal.application.update(interactions_endpoint_url="set"), "Clear it"),
        (lambda discord: setattr(discord, "sessions_left", 2), "keeps restarting"),
    ],
)
async def test_what_is_wrong_at_discord_is_named(foursquare, discord, spoil, advice):
    spoil(discord)
    _, report = await foursquare("doctor")
    assert advice in faults(report)["token"]


async def test_damage_inside_the_file_is_found(foursquare, tmp_path):
    path = tmp_path / "foursquare.db"
    await (await open_database(str(path))).close()
    with closing(sqlite3.connect(path)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'facts'").fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    for command in ("doctor", "backup"):
        code, report = await foursquare(command)
        assert code == 1
        assert "Restore a backup" in report
    assert list(tmp_path.iterdir()) == [path]
