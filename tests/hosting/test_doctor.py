import shutil
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import pytest

import render
from bot.core.workers import Workers
from coach.weights import load
from data import UnusableDatabase, open_database
from render.font import MissingFont
from tests.loopback import TOKEN, BotProcess
from tests.loopback.process import CHECKOUT, FOURSQUARE

pytestmark = pytest.mark.usefixtures("discord")
REAL_RUN = Workers.run


@pytest.fixture(autouse=True)
def worker(request, monkeypatch):
    """A worker takes a second to start, so only two tests start one."""

    async def no_job(*_, **__):
        pass

    if "really_started" not in request.node.name:
        monkeypatch.setattr(Workers, "run", no_job)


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
    subjects = ("settings", "token", "gateway", "database", "commands", "rankings", "space", "backups", "font", "coach")
    assert [line.split()[:2] for line in report.splitlines()] == [["ok", subject] for subject in subjects]
    assert "(current)" in report
    assert TOKEN not in report
    assert "@" not in report


async def test_every_fault_is_reported_in_one_run(foursquare, tmp_path, monkeypatch):
    def no_font(_):
        raise MissingFont("Reinstall the font.")

    missing = tmp_path / "weights.npz"
    monkeypatch.setenv("DISCORD_TOKEN", "revoked")
    (tmp_path / "foursquare.db").write_text("my notes")
    nearly_full = shutil.disk_usage(tmp_path)._replace(free=5_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: nearly_full)
    monkeypatch.setattr(render, "board_png", no_font)
    monkeypatch.setattr(Workers, "run", lambda workers, *_, **options: REAL_RUN(workers, load, missing, **options))

    code, report = await foursquare("doctor")
    found = faults(report)
    assert code == 1
    assert "Reset Token" in found["token"]
    assert "not a database" in found["database"]
    assert "Only 5.0 MB is free" in found["space"]
    assert "too little for a copy" in found["backups"]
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
        (lambda discord: discord.fail("GET", 403, code=40333), "Cloudflare"),
        (lambda discord: discord.fail("GET", 429), "(HTTP 429). Check the network"),
        (lambda discord: discord.fail("GET", 404), "Correct FOURSQUARE_API_URL"),
        (lambda discord: discord.portal.application.clear(), "the answer is not Discord's"),
        (lambda discord: discord.portal.application.update(interactions_endpoint_url="set"), "Clear it"),
        (lambda discord: setattr(discord.portal, "sessions_left", 2), "keeps restarting"),
        (lambda discord: discord.portal.application.update(bot_require_code_grant=True), "Untick Requires OAuth2"),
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


async def test_a_token_that_is_rejected_is_traced_to_where_it_came_from(foursquare, env_file, monkeypatch):
    env_file.write_text(f"DISCORD_TOKEN={TOKEN}")
    monkeypatch.setenv("DISCORD_TOKEN", "stale")
    _, report = await foursquare("doctor")
    assert "comes from the environment and hides another in .env" in faults(report)["token"]
    assert "Reset Token" not in report
    monkeypatch.delenv("DISCORD_TOKEN")
    env_file.write_text("DISCORD_TOKEN=stale")
    assert "comes from .env" in faults((await foursquare("doctor"))[1])["token"]


async def test_a_gateway_that_is_blocked_is_a_fault_and_no_session_is_spent(foursquare, discord):
    discord.gateway.down = True
    assert list(faults((await foursquare("doctor"))[1])) == ["gateway"]
    discord.gateway.down = False
    assert (await foursquare("doctor"))[0] == 0
    assert discord.gateway.identifies == 0


async def test_an_old_sqlite_is_refused_before_anything_is_made(foursquare, monkeypatch, tmp_path):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert "SQLite 3.34.1, and the bot needs 3.35" in faults((await foursquare("doctor"))[1])["database"]
    with pytest.raises(UnusableDatabase, match="Use a newer system"):
        await open_database("foursquare.db")
    assert list(tmp_path.iterdir()) == []


async def test_a_worker_is_really_started(foursquare):
    assert "ok    coach     Its weights load, and a worker gives a hint." in (await foursquare("doctor"))[1]


@pytest.mark.parametrize(
    ("numpy", "reason"),
    [
        (
            "raise ImportError('Read this!\\n\\nOriginal error: no libopenblas\\n')",
            "fail: Original error: no libopenblas.",
        ),
        ("import os; os._exit(4)", "fail: A worker's process ended"),
    ],
    ids=["a library is missing", "the processor is too old"],
)
async def test_a_numpy_that_cannot_load_is_one_line(discord, tmp_path, numpy, reason):
    (tmp_path / "numpy.py").write_text(numpy)
    doctor = await BotProcess(discord, tmp_path, (*FOURSQUARE, "doctor")).spawn()
    assert await doctor.exited() == 1
    assert list(faults(doctor.log)) == ["coach"]
    assert reason in doctor.log.splitlines()[-1]
    assert "Traceback" not in doctor.log


async def test_a_table_that_takes_no_write_is_a_fault_and_the_trial_leaves_nothing(foursquare):
    await (await open_database("foursquare.db")).close()
    assert (await foursquare("doctor"))[0] == 0
    with closing(sqlite3.connect("foursquare.db")) as connection:
        assert connection.execute("SELECT * FROM facts").fetchall() == []
        connection.execute("CREATE TRIGGER no BEFORE INSERT ON facts BEGIN SELECT RAISE(FAIL, 'denied'); END")
    assert "(denied). Let this user write" in faults((await foursquare("doctor"))[1])["database"]


async def test_a_metrics_port_that_another_program_holds_is_a_fault(foursquare, discord, monkeypatch):
    monkeypatch.setenv("FOURSQUARE_METRICS_ADDRESS", urlsplit(discord.api_url).netloc)
    assert "a free port" in faults((await foursquare("doctor"))[1])["metrics"]


async def test_totals_that_differ_from_the_games_are_a_fault_until_they_are_recounted(foursquare):
    with closing(sqlite3.connect("foursquare.db")) as connection:
        connection.executescript((CHECKOUT / "tests/data/formats/0003.sql").read_text())
        assert "the next start migrates it" in (await foursquare("doctor"))[1]
        await (await open_database("foursquare.db")).close()
        with connection:
            assert connection.execute("DELETE FROM totals").rowcount
    assert "doctor --recount" in faults((await foursquare("doctor"))[1])["rankings"]
    assert "rebuilt from the games" in (await foursquare("doctor", "--recount"))[1]
    assert (await foursquare("doctor"))[0] == 0
