"""PostgreSQL as providers hand it out: with options for other drivers, and behind PgBouncer."""

import asyncio
import os
from urllib.parse import parse_qsl, urlsplit

import pytest
from sqlalchemy import text

from data import DatabaseFault, UnusableDatabase, facts, open_database
from data.backends.statement import Statement, insertion
from data.backends.urls import read_url
from data.facts import facts as facts_table
from data.upkeep.checkup import check
from data.upkeep.maintenance import maintenance
from data.upkeep.transfer import transfer
from tests.process.marks import postgres_only


def through_pgbouncer(target: str, mode: str) -> str:
    variable = f"FOURSQUARE_TEST_PGBOUNCER_{mode.upper()}"
    address = os.environ.get(variable) or pytest.skip(f"needs {variable}")
    url = urlsplit(target)
    return url._replace(netloc=f"{url.netloc.rpartition('@')[0]}@{address}").geturl()


@pytest.mark.parametrize(
    ("query", "passed_on", "unmet"),
    [
        ("sslmode=require&channel_binding=require", {"sslmode": "require"}, ("channel_binding",)),
        ("channel_binding=require", {"sslmode": "require"}, ("channel_binding",)),
        ("channel_binding=prefer&gssencmode=disable", {}, ()),
        ("require_auth=scram-sha-256", {}, ("require_auth",)),
        ("ssl=true", {"sslmode": "require"}, ()),
        ("ssl=true&sslmode=verify-ca&sslrootcert=/my%20ca", {"sslmode": "verify-ca", "sslrootcert": "/my ca"}, ()),
        ("ssl=True&sslmode=prefer", {"sslmode": "require"}, ()),
        ("ssl=false", {"sslmode": "disable"}, ()),
        ("connect_timeout=10&pgbouncer=true&connection_limit=1&schema=public", {}, ()),
        ("schema=games&options=endpoint%3Dep-1", {"search_path": "games", "options": "endpoint=ep-1"}, ()),
    ],
)
def test_options_are_translated_and_no_safeguard_goes_in_silence(query, passed_on, unmet):
    url = read_url(f"postgresql://ada:p%40ss@db/games?{query}")
    address, _, options = url.dsn.partition("?")
    assert address == "postgresql://ada:p%40ss@db/games"
    assert (dict(parse_qsl(options)), url.unmet) == (passed_on | {"application_name": "foursquare"}, unmet)


def test_options_for_the_driver_itself_are_read():
    url = read_url("postgresql://db/games?connect_timeout=30&pgbouncer=true&sslmode=verify-full&sslrootcert=system")
    assert (url.connect_seconds, url.pooled, url.system_roots) == (30, True, True)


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
    for query in ("ssl=true", "sslmode=require&channel_binding=require"):
        if server_has_tls:
            assert await encrypted(query)
        else:
            with pytest.raises(UnusableDatabase, match="The URL asks for TLS"):
                await encrypted(query)
    # No authority has signed a test server's certificate.
    with pytest.raises(UnusableDatabase, match="provider.s own certificate" if server_has_tls else "TLS"):
        await encrypted("sslmode=verify-full&sslrootcert=system")
    with pytest.raises(UnusableDatabase, match=r'"colour".*Remove that option'):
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
    assert (await transfer(target, str(tmp_path / "copy.db"), lambda *_: None))["facts"] == 41
    async with maintenance(target, write=False) as other_client:
        assert (await other_client.exec_driver_sql("SHOW statement_timeout")).scalar() == "0"


@postgres_only
async def test_pgbouncer_gets_no_request_to_cancel_which_could_crash_it(database_target, monkeypatch):
    async def send_request(**_):
        requests.append("cancel")

    requests = []
    monkeypatch.setattr("asyncpg.connect_utils._cancel", send_request)
    with pytest.raises(UnusableDatabase, match="no answer in time"):
        async with maintenance(through_pgbouncer(database_target, "transaction"), write=False) as connection:
            await asyncio.wait_for(connection.exec_driver_sql("SELECT pg_sleep(1)"), 0.1)
    assert requests == []
