"""A deletion holds after a restore that the bot had no part in, such as `pg_restore` or a provider's snapshot."""

import asyncio
from contextvars import Context
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from sqlalchemy import text

from bot.core.actor import Actor
from bot.core.erasure import Erasure
from bot.core.preferences import PlayerSettings
from bot.core.services import Services
from bot.features import FEATURES
from bot.hosting.backups import Backups
from bot.hosting.checks.storage import StorageChecks
from bot.hosting.settings import Settings
from data import EVERYTHING, DatabaseFault, facts, open_database, privacy
from data.backends.statement import Statement
from data.rankings import membership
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
    return [player for player in (ADA, BO) if await privacy.has_any(services.database.reads, player.user_id)]


@postgres_only
async def test_a_snapshot_at_a_new_address_loses_the_deleted_player_at_the_start_and_only_once(
    services, database, database_target
):
    await Backups.open(services, 7, None)
    name = urlsplit(database_target).path[1:]
    database._pool._close_idle()
    await on_server(f"CREATE DATABASE {name}_snapshot TEMPLATE {name}")
    await services[Erasure].delete(ADA.user_id)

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
    await services[Erasure].delete(ADA.user_id)
    clock.now += timedelta(days=3)
    await backups.tend()
    assert [file.read_text() for file in Path("backups").glob("*-deletion-*")] == ["101\n"]
    clock.now += timedelta(hours=2)
    await backups.tend()
    assert list(Path("backups").glob("*-deletion-*")) == []


@postgres_only
async def test_another_bot_in_the_same_folder_keeps_its_players(services, migrated_file, tmp_path):
    await Backups.open(services, 7, None)
    await services[Erasure].delete(ADA.user_id)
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
        await services[Erasure].delete(ADA.user_id)
    await Backups.open(services, 7, None)
    assert await stored(services) == [ADA, BO]


async def test_a_folder_that_cannot_be_written_stops_no_deletion_and_gets_its_record_later(services, caplog):
    Path("backups").touch()
    backups = await Backups.open(services, 7, None)
    await services[Erasure].delete(ADA.user_id)
    assert await stored(services) == [BO]
    assert "a restore would undo it" in caplog.text
    Path("backups").unlink()
    await backups.tend()
    assert [file.read_text() for file in Path("backups").glob("*-deletion-*")] == ["101\n"]


async def test_a_deletion_without_data_stores_nothing(services):
    await Backups.open(services, 7, None)
    for user_id in (ADA.user_id, ADA.user_id, 999):
        await services[Erasure].delete(user_id)
    receipts = await services.database.reads.run(Statement(text("SELECT 1 FROM facts WHERE name LIKE 'deletion%'")))
    assert (len(receipts), len(list(Path("backups").glob("*-deletion-*")))) == (1, 1)


@postgres_only
@pytest.mark.parametrize(("kind", "lasts"), [("ext4", True), ("overlay", False)])
async def test_the_record_is_promised_only_on_a_disk_that_lasts(services, database_target, mounts, kind, lasts):
    mounts.write_text(f"disk / {kind} rw 0 0")
    await Backups.open(services, 7, None)
    finding = await StorageChecks(Settings(FOURSQUARE_DATABASE=database_target)).backups()
    assert services[Erasure].retention == (7, lasts)
    assert ("for 7 days" in finding, "can bring deleted players back" in finding) == (lasts, not lasts)


def apart(work) -> asyncio.Task:
    """Start work as another click would, outside the test's open transaction."""
    return asyncio.create_task(work, context=Context())


async def transact(database, *locks):
    async with database.transaction(*locks):
        pass


@postgres_only
async def test_a_deletion_waits_only_for_what_the_player_shares(services, database):
    await membership.name_member(database.writes, 5, ADA.user_id, "Ada")
    async with database.transaction(5):
        ada = apart(services[Erasure].delete(ADA.user_id))
        await apart(services[Erasure].delete(BO.user_id))
        assert (await asyncio.wait([ada], timeout=0.3))[1]
        assert await stored(services) == [ADA]
    await ada
    assert await stored(services) == []


@postgres_only
async def test_a_deletion_also_locks_what_the_player_joined_while_it_waited(services, database):
    async with database.transaction(5):

        async def join():
            async with database.transaction(ADA.user_id) as session:
                deletion = apart(services[Erasure].delete(ADA.user_id))
                await asyncio.wait([deletion], timeout=0.3)
                await membership.name_member(session, 5, ADA.user_id, "Ada")
            return deletion

        deletion = await apart(join())
        assert (await asyncio.wait([deletion], timeout=0.3))[1]
    await deletion


@postgres_only
@pytest.mark.parametrize("locks", [[EVERYTHING], range(1, 20_000)])
async def test_work_that_waits_for_a_hung_transaction_holds_up_no_other(database, locks):
    async with database.transaction(1):
        rare = apart(transact(database, *locks))
        await asyncio.wait([rare], timeout=0.2)
        await apart(transact(database, 2))
        assert not rare.done()
    await rare
