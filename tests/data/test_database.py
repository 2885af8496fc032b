"""Opening a database, and writing to it from many clicks at once."""

import asyncio
import shutil
import sqlite3
import sys
from contextlib import closing, suppress
from urllib.parse import urlsplit

import pytest
from aiosqlite import Cursor
from sqlalchemy import text

from data import UnusableDatabase, facts, open_database
from data.backends.database import DatabaseFault
from data.backends.statement import Statement, insertion
from data.facts import facts as facts_table
from data.upkeep.maintenance import maintenance
from tests.process.marks import linux_only, postgres_only

ADD_FACT = insertion(facts_table)
sqlite_only = pytest.mark.parametrize("database_target", ["sqlite"], indirect=True)


async def execute(target: str, *statements: str) -> None:
    async with maintenance(target, write=True) as connection:
        for statement in statements:
            await connection.exec_driver_sql(statement)


async def refusal(target: object) -> str:
    with pytest.raises(UnusableDatabase) as caught:
        await (await open_database(str(target))).close()
    assert "\n" not in str(caught.value)
    return str(caught.value)


async def assert_refused_untouched(path, reason: str) -> None:
    before = path.read_bytes()
    assert reason in await refusal(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("content", [b"x", b"my notes\n", b"name,score\n" * 500])
async def test_a_file_that_is_no_database_is_refused_untouched(tmp_path, content):
    path = tmp_path / "notes.txt"
    path.write_bytes(content)
    await assert_refused_untouched(path, "file is not a database")


@pytest.mark.parametrize(
    "schema",
    [
        "CREATE TABLE games (title)",
        "CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('0001')",
        "CREATE TABLE games (title); CREATE TABLE alembic_version AS SELECT 'ae1027a6acf' AS version_num",
    ],
)
async def test_another_programs_database_is_refused_untouched(tmp_path, schema):
    path = tmp_path / "other.db"
    with closing(sqlite3.connect(path)) as other:
        other.executescript(schema)
    await assert_refused_untouched(path, "belongs to another program")


async def test_a_new_file_that_litestream_has_seen_first_is_still_ours(tmp_path):
    await execute(path := str(tmp_path / "new.db"), "CREATE TABLE _litestream_seq (id INTEGER, seq INTEGER)")
    await (await open_database(path)).close()


async def test_a_database_from_a_newer_version_is_refused_untouched(database_target, tmp_path):
    await (await open_database(database_target)).close()
    await execute(database_target, "UPDATE alembic_version SET version_num = '9999'")
    assert "newer version (format 9999). Upgrade the bot." in await refusal(database_target)
    for path in tmp_path.glob("*.db"):
        await assert_refused_untouched(path, "newer version")


async def test_a_read_only_file_is_refused(tmp_path):
    path = tmp_path / "games.db"
    await (await open_database(str(path))).close()
    # A write version that SQLite does not know makes a file read-only, also for root.
    content = bytearray(path.read_bytes())
    content[18:20] = 3, 1
    path.write_bytes(content)
    await assert_refused_untouched(path, "Let this user write to the file")


async def test_a_path_that_cannot_be_a_database_is_explained(tmp_path):
    assert "is a folder" in await refusal(tmp_path)
    assert "does not exist" in await refusal(tmp_path / "missing" / "games.db")
    assert "Cannot use the database" in await refusal(tmp_path / ("x" * 300))


@postgres_only
async def test_postgres_is_refused_with_advice_and_without_the_password(database_target):
    url = urlsplit(database_target)
    stranger = url._replace(netloc=f"nobody:hush-hush@{url.netloc.rpartition('@')[2]}").geturl()
    message = await refusal(stranger)
    assert "Check the URL" in message
    assert "hush-hush" not in message
    assert '"no_such_database" does not exist' in await refusal(url._replace(path="/no_such_database").geturl())
    assert "invalid sslmode value" in await refusal(url._replace(query="sslmode=perhaps").geturl())
    await (await open_database(url._replace(query="sslmode=prefer").geturl())).close()


@sqlite_only
async def test_sqlite_is_set_up_to_lose_nothing(database, tmp_path):
    for pragma, value in {"journal_mode": "wal", "synchronous": 2, "foreign_keys": 1}.items():
        assert await database.writes.value(Statement(text(f"PRAGMA {pragma}"))) == value
    if sys.platform != "win32":
        assert {file.stat().st_mode & 0o777 for file in tmp_path.iterdir()} == {0o600}


@linux_only
@pytest.mark.parametrize(("before", "after"), [(0o644, 0o600), (0o666, 0o600), (0o640, 0o640)])
async def test_files_that_all_users_can_read_are_closed_to_them(migrated_file, tmp_path, before, after):
    path = shutil.copy(migrated_file, tmp_path / "games.db")
    path.chmod(before)
    with closing(sqlite3.connect(path)) as other_program:
        other_program.executescript("PRAGMA journal_mode=WAL; INSERT INTO facts VALUES ('a', 'b')")
        await (await open_database(str(path))).close()
        assert [file.stat().st_mode & 0o777 for file in tmp_path.iterdir()] == [after] * 3


async def test_a_transaction_that_fails_or_is_cancelled_leaves_nothing(database):
    written = asyncio.Event()

    async def write(ending):
        async with database.transaction(1) as session:
            await facts.put(session, "half", "done")
            written.set()
            await ending(session)

    with pytest.raises(DatabaseFault):
        await write(lambda session: session.run(ADD_FACT, name="half", value="again"))
    written.clear()
    stuck = asyncio.create_task(write(lambda _: asyncio.Event().wait()))
    await written.wait()
    assert await facts.get(database.reads, "half") is None
    stuck.cancel()
    async with database.transaction(1) as session:
        assert await facts.get(session, "half") is None


async def test_many_rows_are_written_at_once_or_not_at_all(database):
    async def write(names: str) -> None:
        async with database.transaction() as session:
            await session.run_many(ADD_FACT, ({"name": name, "value": name.upper()} for name in names))

    await write("")
    await write("ab")
    with pytest.raises(DatabaseFault):
        await write("cb")
    assert [await facts.get(database.reads, name) for name in "abc"] == ["A", "B", None]


async def test_a_closed_database_lets_go_of_its_file_before_any_garbage_is_collected(tmp_path, monkeypatch):
    path, garbage = tmp_path / "games.db", []
    database = await open_database(str(path))
    monkeypatch.setattr("aiosqlite.core.Cursor", lambda *parts: garbage.append(Cursor(*parts)) or garbage[-1])
    async with database.transaction() as session:
        await session.run_many(ADD_FACT, [{"name": "a", "value": ""}])
    await database.close()
    assert garbage
    assert list(tmp_path.iterdir()) == [path]


async def test_many_writers_in_two_processes_all_get_their_turn(database, database_target):
    other_process = await open_database(database_target)

    async def count(on):
        async with on.transaction(7) as session:
            await facts.put(session, "count", str(int(await facts.get(session, "count") or 0) + 1))

    try:
        both = [database, other_process]
        singles = [facts.put(both[n % 2].writes, f"single {n}", "") for n in range(300)]
        await asyncio.gather(*singles, *(count(both[n % 2]) for n in range(20)))
    finally:
        await other_process.close()
    assert await facts.get(database.reads, "count") == "20"
    assert await database.reports.value(Statement(text("SELECT count(*) FROM facts"))) == 301


@sqlite_only
async def test_waiting_writes_share_one_commit(database, tmp_path):
    log = tmp_path / "foursquare.db-wal"
    await facts.put(database.writes, "first", "")
    before = log.stat().st_size
    await asyncio.gather(*(facts.put(database.writes, str(n), "") for n in range(100)))
    # Each commit adds at least one page to the log.
    assert 0 < log.stat().st_size - before < 10 * 4096


async def test_a_write_that_fails_takes_no_other_with_it_and_quotes_no_value(database):
    names = ["a", "sealed", "sealed", "b", None]
    writes = [database.writes.run(ADD_FACT, name=name, value=name and "sealed deal") for name in names]
    faults = [result for result in await asyncio.gather(*writes, return_exceptions=True) if result]
    assert [type(fault) for fault in faults] == [DatabaseFault] * 2
    assert not any("sealed" in str(fault) for fault in faults)
    assert await database.reads.value(Statement(text("SELECT count(*) FROM facts"))) == 3


@postgres_only
@pytest.mark.parametrize("value", ["sealed deal", "sealed\0deal", "sealed\ud800deal"])
async def test_a_value_that_does_not_fit_is_not_quoted(database, value):
    with pytest.raises(DatabaseFault, match=r"^\w+: a value does not fit$"):
        await database.reads.run(Statement(text("SELECT CAST(:value AS INTEGER)")), value=value)


@sqlite_only
@pytest.mark.parametrize(
    ("fault", "mend", "reason"),
    [("query_only=ON", "query_only=OFF", "readonly"), ("max_page_count=1", "max_page_count=99999", "disk is full")],
)
async def test_writes_fail_while_sqlite_is_read_only_or_full_and_then_go_on(database, fault, mend, reason):
    async def write_three():
        writes = (facts.put(database.writes, name, "x" * 100_000) for name in "abc")
        return await asyncio.gather(*writes, return_exceptions=True)

    async with database.transaction() as writer:
        pass
    await writer.run(Statement(text(f"PRAGMA {fault}")))
    assert all(reason in str(result) for result in await write_three())
    assert await facts.get(database.reads, "a") is None
    await writer.run(Statement(text(f"PRAGMA {mend}")))
    assert await write_three() == [None] * 3


@postgres_only
async def test_a_write_that_waits_too_long_for_a_lock_fails_and_never_lands(database_target, monkeypatch):
    monkeypatch.setattr("data.backends.postgres.CLICK_SECONDS", 1.0)
    database = await open_database(database_target)
    try:
        async with maintenance(database_target, write=True) as other_program:
            await other_program.exec_driver_sql("LOCK TABLE facts")
            with pytest.raises(DatabaseFault):
                await facts.put(database.writes, "late", "")
        assert await facts.get(database.reads, "late") is None
    finally:
        await database.close()


@postgres_only
async def test_a_connection_that_is_lost_inside_a_transaction_is_a_fault_like_any_other(database):
    with pytest.raises(DatabaseFault):
        async with database.transaction() as session:
            with suppress(DatabaseFault):
                await session.run(Statement(text("SELECT pg_terminate_backend(pg_backend_pid())")))
            await asyncio.sleep(0.05)
            await facts.put(session, "half", "done")
    assert await facts.get(database.reads, "half") is None


async def test_closing_waits_for_the_writes_in_hand(database_target):
    database = await open_database(database_target)
    await facts.get(database.reads, "opens a connection")
    write = asyncio.create_task(facts.put(database.writes, "last", "words"))
    await asyncio.sleep(0)
    await database.close()
    await write
    async with maintenance(database_target, write=False) as connection:
        assert (await connection.exec_driver_sql("SELECT value FROM facts")).scalar() == "words"
