"""A deletion holds after a restore that the bot had no part in, such as `pg_restore` or a provider's snapshot."""

from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from bot.core.actor import Actor
from bot.core.preferences import PlayerSettings
from bot.core.services import Services
from bot.features import FEATURES
from bot.features.account.service.accounts import Accounts
from bot.hosting.backups import Backups
from data import DatabaseFault, facts, open_database
from tests.conftest import on_server
from tests.process.marks import postgres_only

ADA, BO = Actor(101, "Ada", 11), Actor(102, "Bo", 12)


@pytest.fixture
def clock():
    return SimpleNamespace(now=datetime(2026, 3, 1, 12, 59, tzinfo=UTC))


@pytest.fixture
async def services(database, clock):
    made = Services(database, lambda: clock.now, FEATURES)
    for player in (ADA, BO):
        await made[PlayerSettings].change(player, text_only=True)
    return made


async def stored(services) -> list[Actor]:
    return [player for player in (ADA, BO) if await services[Accounts].has_data(player)]


@postgres_only
async def test_a_snapshot_at_a_new_address_loses_the_deleted_player_at_the_start_and_only_once(
    services, database, database_target
):
    await Backups.open(services, 7, None)
    name = urlsplit(database_target).path[1:]
    database._pool._close_idle()
    await on_server(f"CREATE DATABASE {name}_snapshot TEMPLATE {name}")
    await services[Accounts].delete(ADA)

    restored = Services(await open_database(f"{database_target}_snapshot"), services.clock, FEATURES)
    try:
        assert await stored(restored) == [ADA, BO]
        await Backups.open(restored, 7, None)
        assert await stored(restored) == [BO]
        await restored[PlayerSettings].change(ADA, text_only=True)
        await Backups.open(restored, 7, None)
        assert await stored(restored) == [ADA, BO]
    finally:
        await restored.database.close()
        await on_server(f"DROP DATABASE {name}_snapshot WITH (FORCE)")


@postgres_only
async def test_an_id_stays_on_record_for_the_days_that_the_hosts_backups_last(services, clock):
    backups = await Backups.open(services, 3, None)
    await services[Accounts].delete(ADA)
    clock.now += timedelta(days=3)
    await backups.tend()
    assert [file.read_text() for file in Path("backups").iterdir()] == ["101\n"]
    clock.now += timedelta(hours=2)
    await backups.tend()
    assert list(Path("backups").iterdir()) == []


@postgres_only
async def test_another_bot_in_the_same_folder_keeps_its_players(services, migrated_file, tmp_path):
    await Backups.open(services, 7, None)
    await services[Accounts].delete(ADA)
    (path := tmp_path / "other.db").write_bytes(migrated_file.read_bytes())
    other = Services(await open_database(str(path)), services.clock, FEATURES)
    await other[PlayerSettings].change(ADA, text_only=True)
    await Backups.open(other, 7, None)
    kept = await stored(other)
    await other.database.close()
    assert kept == [ADA]


async def test_a_deletion_that_failed_is_not_made_at_the_next_start(services, monkeypatch):
    async def fail(*_):
        raise DatabaseFault("the disk is full")

    await Backups.open(services, 7, None)
    with monkeypatch.context() as patch, pytest.raises(DatabaseFault):
        patch.setattr(facts, "put", fail)
        await services[Accounts].delete(ADA)
    await Backups.open(services, 7, None)
    assert await stored(services) == [ADA, BO]


async def test_a_folder_that_cannot_be_written_stops_no_deletion(services, caplog):
    Path("backups").touch()
    await Backups.open(services, 7, None)
    await services[Accounts].delete(ADA)
    assert await stored(services) == [BO]
    assert "a restore would undo it" in caplog.text
