"""PostgreSQL as providers hand it out: with options for other drivers, and behind PgBouncer."""

import asyncio
import os
from urllib.parse import unquote, urlsplit

import pytest
from sqlalchemy import inspect, text
from tqdm import tqdm

from data import DatabaseFault, UnusableDatabase, facts, open_database
from data.backends.statement import Statement, insertion
from data.backends.urls import read_url
from data.facts import facts as facts_table
from data.upkeep.checkup import check, formats
from data.upkeep.maintenance import maintenance
from data.upkeep.transfer import transfer
from tests.process.marks import postgres_only


def through_pgbouncer(target: str, mode: str) -> str:
    variable = f"FOURSQUARE_TEST_PGBOUNCER_{mode.upper()}"
    address = os.environ.get(variable) or pytest.skip(f"needs {variable}")
    url = urlsplit(target)
    return url._replace(netloc=f"{url.netloc.rpartition('@')[0]}@{address}").geturl()


@pytest.mark.parametrize(
    ("query", "for_libpq"),
    [
        ("sslmode=require&channel_binding=require", {"sslmode": "require", "channel_binding": "require"}),
        ("channel_binding=prefer&gssencmode=disable", {"channel_binding": "prefer", "gssencmode": "disable"}),
        ("require_auth=scram-sha-256", {"require_auth": "scram-sha-256"}),
        ("ssl=true", {"sslmode": "require"}),
        ("sslmode=verify-full&ssl=true", {"sslmode": "verify-full"}),
        ("sslrootcert=my%20ca", {"sslmode": "verify-ca", "sslrootcert": "my ca"}),
        ("sslmode=verify-full&sslrootcert=my%20ca", {"sslmode": "verify-full", "sslrootcert": "my ca"}),
        ("sslmode=require&supa=base-pooler.x", {"sslmode": "require"}),
        ("connect_timeout=10&pgbouncer=true&connection_limit=1&schema=public", {"connect_timeout": "10"}),
        ("schema=games&options=endpoint%3Dep-1", {"options": "endpoint=ep-1"}),
    ],
)
def test_libpq_gets_its_own_options_and_no_others(query, for_libpq, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my ca").touch()
    conninfo = pytest.importorskip("psycopg.conninfo")
    understood = conninfo.conninfo_to_dict(read_url(f"postgresql://ada:p%40ss@db/games?{query}").for_libpq)
    assert understood == {"user": "ada", "password": "p@ss", "host": "db", "dbname": "games"} | for_libpq


def test_options_for_the_bot_itself_are_read():
    assert read_url("postgresql://db/games?pgbouncer=true&schema=games")[1:] == ("games", True)
    assert read_url("postgresql://db/games?search_path=games&schema=public")[1:] == ("games", False)


@postgres_only
async def test_a_providers_url_connects(database_target):
    async def encrypted(query: str) -> bool:
        database = await open_database(f"{database_target}?{query}")
        try:
            return await database.reads.value(
                Statement(text("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"))
            )
        finally:
            await database.close()

    server_has_tls = await encrypted("connect_timeout=10&pgbouncer=true")
    for query in ("ssl=true", "sslmode=require&channel_binding=require&require_auth=scram-sha-256"):
        if server_has_tls:
            assert await encrypted(query)
        else:
            with pytest.raises(UnusableDatabase, match="does not support SSL"):
                await encrypted(query)
    # No authority has signed a test server's certificate.
    with pytest.raises(UnusableDatabase, match="certificate" if server_has_tls else "SSL"):
        await encrypted("sslmode=verify-full&sslrootcert=system")
    with pytest.raises(UnusableDatabase, match='invalid URI query parameter: "colour"'):
        await encrypted("colour=blue")


@postgres_only
@pytest.mark.parametrize("mode", ["session", "transaction"])
async def test_everything_works_through_pgbouncer(database_target, mode, tmp_path):
    target = through_pgbouncer(database_target, mode)
    first, second = await asyncio.gather(open_database(target), open_database(target))

    async def count(database, n: int) -> None:
        await facts.put(database.writes, f"single {n}", str(n))
        async with database.transaction(7) as session:
            await facts.put(session, "count", str(int(await facts.get(session, "count") or 0) + 1))
            await session.run_many(insertion(facts_table, update=["value"]), [{"name": "single 0", "value": "0"}] * 2)
        assert await facts.get(database.reads, f"single {n}") == str(n)

    try:
        await asyncio.gather(*(count((first, second)[n % 2], n) for n in range(40)))
        assert await facts.get(first.reports, "count") == "40"
        assert await first.writes.value(Statement(text("SHOW statement_timeout"))) == "8s"
        with pytest.raises(DatabaseFault):
            await first.writes.run(Statement(text("SELECT 1 / 0")))
        assert await facts.get(first.reads, "count") == "40"
    finally:
        await first.close()
        await second.close()

    assert (await check(target)).games == 0
    assert (await transfer(target, str(tmp_path / "copy.db"), tqdm(disable=True)))["facts"] == 41
    async with maintenance(target, write=False) as other_client:
        assert (await other_client.exec_driver_sql("SHOW statement_timeout")).scalar() == "0"


@postgres_only
@pytest.mark.parametrize("mode", [None, "session", "transaction"])
async def test_everything_stays_in_the_urls_schema(database_target, mode, tmp_path):
    plain = through_pgbouncer(database_target, mode) if mode else database_target
    target = f"{plain}?schema=cards"
    with pytest.raises(UnusableDatabase, match="no schema has been selected"):
        await open_database(target)
    async with maintenance(plain, write=True) as connection:
        await connection.exec_driver_sql("CREATE SCHEMA cards; CREATE TABLE public.facts (of_another_program TEXT)")

    database = await open_database(target)
    try:
        await facts.put(database.writes, "a", "1")
        async with database.transaction(1) as session:
            await facts.put(session, "b", "2")
        assert [await facts.get(database.reads, "a"), await facts.get(database.reports, "b")] == ["1", "2"]
    finally:
        await database.close()

    assert (await check(target)).format == formats()[-1]
    assert (await transfer(target, str(tmp_path / "copy.db"), tqdm(disable=True)))["facts"] == 2
    async with maintenance(plain, write=False) as other_client:
        assert await other_client.run_sync(lambda sync: inspect(sync).get_table_names()) == ["facts"]
        assert (await other_client.exec_driver_sql("SELECT count(*) FROM cards.facts")).scalar() == 2


@postgres_only
async def test_the_environment_fills_in_what_the_url_leaves_out_and_no_more(database_target, monkeypatch):
    url = urlsplit(database_target)
    variables = {"PGDATABASE": "another", "PGCLIENTENCODING": "LATIN1", "PGOPTIONS": "-c statement_timeout=0"}
    for name, value in (variables | {"PGPASSWORD": unquote(url.password or "")}).items():
        monkeypatch.setenv(name, value)
    database = await open_database(database_target.replace(f":{url.password}@", "@"))
    try:
        await facts.put(database.writes, "suit", "♠")
        assert await facts.get(database.reports, "suit") == "♠"
        limit = Statement(text("SHOW statement_timeout"))
        assert [await session.value(limit) for session in (database.reports, database.reads)] == ["48s", "8s"]
    finally:
        await database.close()


@postgres_only
async def test_pgbouncer_gets_no_request_to_cancel_which_could_crash_it(database_target, monkeypatch):
    requests = []
    monkeypatch.setattr("psycopg.AsyncConnection._cancel_gen", lambda *_, **__: requests.append("cancel"))
    with pytest.raises(UnusableDatabase, match="no answer in time"):
        async with maintenance(through_pgbouncer(database_target, "transaction"), write=False) as connection:
            await asyncio.wait_for(connection.exec_driver_sql("SELECT pg_sleep(1)"), 0.1)
    assert requests == []
