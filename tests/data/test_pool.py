"""PostgreSQL's connections when the server gives few, drops them, falls silent or hands over to another."""

import asyncio
import uuid
from contextlib import suppress
from urllib.parse import urlsplit

import pytest
from sqlalchemy import text

from data import DatabaseFault, facts, open_database
from data.backends.database import DatabaseNotReady
from data.backends.statement import Statement
from tests.conftest import on_server
from tests.loopback import eventually
from tests.process.marks import postgres_only

ONE = Statement(text("SELECT 1"))


class Relay:
    """Stands between the bot and the server, as a provider's proxy does."""

    def __init__(self, target):
        self.url = urlsplit(target)
        self.links = set()
        self.silenced = set()
        self.silent = False
        self.empty = asyncio.Event()

    async def serve(self, reader, writer):
        async def carry(source, sink):
            with suppress(OSError):
                while data := await source.read(65536):
                    if not self.silent and writer not in self.silenced:
                        sink.write(data)
            sink.close()

        from_server, to_server = await asyncio.open_connection(self.url.hostname, self.url.port)
        self.links.add(writer)
        self.empty.clear()
        await asyncio.gather(carry(reader, to_server), carry(from_server, writer))
        self.links.remove(writer)
        if not self.links:
            self.empty.set()


@pytest.fixture
async def relay(database_target):
    relay = Relay(database_target)
    async with await asyncio.start_server(relay.serve, "127.0.0.1", 0) as server:
        relay.address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        relay.target = database_target.replace(relay.url.netloc.rpartition("@")[2], relay.address)
        yield relay
        await asyncio.wait_for(relay.empty.wait(), 10)


@pytest.fixture
async def relayed(relay):
    """A database behind the relay, with several idle connections."""
    database = await open_database(relay.target)
    async with database.transaction():
        await asyncio.gather(*(database.reads.run(Statement(text("SELECT pg_sleep(0.05)"))) for _ in range(4)))
    # A connection that is still being opened is not an idle one.
    await eventually(lambda: database._pool._opening is None)
    yield database
    await database.close()


@postgres_only
@pytest.mark.parametrize("limit", [2, 4])
async def test_thirty_players_and_their_reports_share_what_a_limited_role_gets(database, database_target, limit):
    url, role = urlsplit(database_target), f"role_{uuid.uuid4().hex}"
    await on_server(
        f"CREATE ROLE {role} LOGIN PASSWORD 'few' CONNECTION LIMIT {limit} IN ROLE pg_read_all_data, pg_write_all_data"
    )
    limited = await open_database(url._replace(netloc=f"{role}:few@{url.netloc.rpartition('@')[2]}").geturl())

    async def play(player):
        async with limited.transaction(player) as session:
            await facts.put(session, str(player), "board")
            assert await limited.reads.value(ONE) == await limited.reports.value(ONE) == 1
        return await facts.get(limited.reads, str(player))

    try:
        assert await asyncio.gather(*map(play, range(30))) == ["board"] * 30
        slow = [asyncio.create_task(limited.reports.run(Statement(text("SELECT pg_sleep(30)")))) for _ in range(8)]
        await asyncio.gather(*(facts.put(limited.writes, str(player), "move") for player in range(30)))
        assert [report.cancel() for report in slow] == [True] * 8
    finally:
        await limited.close()
        await on_server(f"DROP ROLE {role}")


@postgres_only
async def test_idle_connections_are_closed_and_the_next_click_opens_one(relay, monkeypatch):
    monkeypatch.setattr("data.backends.postgres_pool.IDLE_SECONDS", 0.05)
    database = await open_database(relay.target)
    for _ in range(2):
        assert await database.reads.value(ONE) == 1
        await asyncio.wait_for(relay.empty.wait(), 10)
    await database.close()


@postgres_only
async def test_the_first_click_works_after_the_server_has_dropped_idle_connections(relay, relayed, monkeypatch):
    monkeypatch.setattr("data.backends.postgres_pool.PING_AFTER_SECONDS", 60)
    name = relay.url.path[1:]
    await on_server(f"SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity WHERE datname = '{name}'")
    async with relayed.transaction(1) as session:
        assert await session.value(ONE) == 1


@postgres_only
async def test_the_first_click_works_after_the_network_has_forgotten_idle_connections(relay, relayed, monkeypatch):
    monkeypatch.setattr("data.backends.postgres_pool.PING_AFTER_SECONDS", 0)
    monkeypatch.setattr("data.backends.postgres_connection.PING_SECONDS", 0.5)
    relay.silenced |= relay.links
    assert await relayed.writes.value(ONE) == 1


@postgres_only
async def test_a_silent_server_is_given_up_on_and_found_again(relay, relayed, monkeypatch):
    with monkeypatch.context() as impatient:
        impatient.setattr("data.backends.postgres.CLICK_SECONDS", 0.5)
        with pytest.raises(DatabaseFault, match="no answer in time"):
            async with relayed.transaction(1) as session:
                relay.silenced |= relay.links
                await session.run(ONE)
    assert await relayed.reads.value(ONE) == 1
    relay.silent = True
    with pytest.raises(DatabaseNotReady, match="timeout expired"):
        await open_database(f"{relay.target}?connect_timeout=2")


@postgres_only
async def test_of_several_hosts_the_one_that_answers_is_used(relay):
    gone = await asyncio.start_server(relay.serve, "127.0.0.1", 0)
    hosts = f"127.0.0.1:{gone.sockets[0].getsockname()[1]},{relay.address}"
    gone.close()
    database = await open_database(relay.target.replace(relay.address, hosts))
    assert await database.writes.value(ONE) == 1
    await database.close()


@postgres_only
async def test_a_server_that_has_become_a_standby_is_left_at_the_first_refused_write(database):
    await asyncio.gather(*(database.reads.run(Statement(text("SELECT pg_sleep(0.05)"))) for _ in range(4)))
    await database.writes.run(Statement(text("SET default_transaction_read_only = on")))
    with pytest.raises(DatabaseFault, match="read-only"):
        await facts.put(database.writes, "a", "refused")
    await facts.put(database.writes, "a", "saved")
