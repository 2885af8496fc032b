"""What the three sessions and a transaction promise to the code that uses them."""

import asyncio
from contextvars import Context

import pytest
from sqlalchemy import bindparam, select, text

from data import EVERYTHING, DatabaseFault, facts
from data.backends.reports import ASKER, REPORT_CONNECTIONS, Asker, Reports
from data.backends.statement import Statement, insertion
from data.facts import facts as table
from tests.loopback import eventually
from tests.process.marks import postgres_only


async def test_a_write_beside_a_transaction_raises_instead_of_hanging(database):
    async with database.transaction():
        with pytest.raises(RuntimeError, match="Inside a transaction"):
            await facts.put(database.writes, "a", "")
        with pytest.raises(RuntimeError, match="Inside a transaction"):
            await database.transaction().__aenter__()
    await facts.put(database.writes, "a", "after")


async def test_a_statement_takes_lists_and_names_its_columns(database):
    for name in "abc":
        await facts.put(database.writes, name, name.upper())
    given = table.c.name.in_(bindparam("names", expanding=True))
    statement = Statement(select(table).where(given, table.c.value.in_(["A", "B"]), table.c.name != bindparam("but")))
    for names, but, found in [(["a", "b", "c"], "", "AB"), (["b", "a"], "a", "B"), ([], "", "")]:
        assert sorted(row.value for row in await database.reads.run(statement, names=names, but=but)) == list(found)


async def test_one_venues_slow_reports_leave_connections_for_the_others():
    connections, freed = asyncio.Semaphore(REPORT_CONNECTIONS), []

    class Pool:
        async def run(self, _, slow):
            async with connections:
                return await asyncio.Event().wait() if slow else ["rows"]

    reports = Reports(Pool())

    async def ask(venue, slow):
        ASKER.set(Asker(venue, lambda: freed.append(venue)))
        return await reports.run(None, slow=slow)

    crowd = [asyncio.create_task(ask(1, True)) for _ in range(20)]
    assert await asyncio.wait_for(asyncio.create_task(ask(2, False)), 30) == ["rows"]
    assert freed == [1] * 20 + [2]
    for task in crowd:
        task.cancel()


async def test_noted_writes_run_last_once_each_and_in_one_order(database):
    told, add = [], insertion(table)
    database.on_commit = told.append
    async with database.transaction() as session:
        for name, value in ["b1", "a2", "b1"]:
            session.at_commit(add, name=name, value=value)
        assert (await facts.get(session, "a"), told) == (None, [])
    assert told == [{"name": "a", "value": "2"}, {"name": "b", "value": "1"}]
    assert await facts.get(database.reads, "a") == "2"
    for outside in (session, database.writes, database.reads):
        with pytest.raises(RuntimeError):
            outside.at_commit(add, name="c", value="")


async def test_a_noted_write_that_fails_undoes_the_transaction(database):
    told = []
    database.on_commit = told.append
    with pytest.raises(DatabaseFault):
        async with database.transaction() as session:
            session.at_commit(insertion(table), name="a", value="again")
            await facts.put(session, "a", "")
    assert (await facts.get(database.reads, "a"), told) == (None, [])


@postgres_only
@pytest.mark.parametrize(("first", "second"), [((EVERYTHING,), ()), ((), (EVERYTHING, 7))])
async def test_a_transaction_that_locks_everything_runs_alone(database, first, second):
    waiting = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'"

    async def read():
        async with database.transaction(*second) as session:
            return await facts.get(session, "a")

    async with database.transaction(*first) as session:
        other = asyncio.create_task(read(), context=Context())
        await eventually(lambda: other.done() or database.reads.run(Statement(text(waiting))))
        await facts.put(session, "a", "first")
    assert await other == "first"
