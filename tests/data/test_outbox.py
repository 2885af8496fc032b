"""Writes to one public message that cross each other."""

import asyncio
from datetime import UTC, datetime, timedelta

from sqlalchemy import select

from data import outbox, timers
from data.backends.statement import Statement
from data.outbox import DISCARDED, State, Topic, Urgency
from tests.process.marks import postgres_only

KEY = Topic("test", Urgency.TABLE).of(1)
NOW = datetime(2026, 3, 10, tzinfo=UTC)


async def test_of_answers_that_overlap_the_newest_stays_and_the_rest_are_deleted(database):
    async def answer(message_id):
        async with database.transaction() as session:
            await outbox.adopt(session, KEY, 5, message_id, guest=True, token=f"of {message_id}", until=NOW)

    await outbox.expect(database.writes, KEY, 5)
    await asyncio.gather(*map(answer, (11, 13, 12, 13)))
    assert (await outbox.get(database.reads, KEY)).token == "of 13"
    discarded = [await outbox.get(database.reads, DISCARDED.of(message_id)) for message_id in (11, 12, 13)]
    assert [message and message.token for message in discarded] == ["of 11", "of 12", None]


async def test_a_write_to_a_removed_message_leaves_the_keys_next_one_alone(database):
    async with database.transaction() as session:
        await outbox.post(session, KEY, 5)
        removed = await outbox.get(session, KEY)
        await outbox.remove(session, KEY)
        await outbox.post(session, KEY, 6)
        await outbox.change_state(session, removed, State.POSTED, 11)
        await outbox.settle(session, removed, NOW)
        await outbox.finish(session, removed)
    left = await outbox.get(database.reads, KEY)
    assert (left.state, left.outdated) == (State.UNSENT, True)


async def test_spent_tokens_go_and_so_do_old_rows_that_may_be_forgotten(database):
    kept, forgettable = Topic("kept", Urgency.TABLE), Topic("gone", Urgency.TABLE, forgettable=True)
    keys = [kept.of(1), forgettable.of(1), forgettable.of(2)]
    async with database.transaction() as session:
        for key in keys:
            await outbox.expect(session, key, 5)
            await outbox.adopt(session, key, 5, 11, guest=False, token="secret", until=NOW)
        await outbox.outdate(session, keys[2])

    async def after(days):
        await outbox.tidy(database.writes, [kept, forgettable], NOW + timedelta(days=days))
        found = [await outbox.get(database.reads, key) for key in keys]
        return [message.token if message else "forgotten" for message in found]

    assert await after(0) == ["secret"] * 3
    assert await after(45) == [None] * 3
    assert await after(46) == [None, "forgotten", None]


async def test_a_row_that_is_added_during_the_tidying_stays(database):
    topic = Topic("gone", Urgency.TABLE, forgettable=True)

    class Interrupted:
        """Adds a row before each statement."""

        added = 0

        async def run(self, statement, **values):
            self.added += 1
            await outbox.expect(database.writes, topic.of(self.added), 5)
            return await database.writes.run(statement, **values)

    session = Interrupted()
    await outbox.tidy(session, [topic], NOW)
    assert [bool(await outbox.get(database.reads, topic.of(n + 1))) for n in range(session.added)] == [True] * 3


@postgres_only
async def test_upkeep_of_many_rows_passes_over_those_that_a_click_holds(database):
    """If it waited for one while it held another, the two could deadlock."""
    topic, later = Topic("held", Urgency.TURN, forgettable=True), NOW + timedelta(days=100)
    key = topic.of(1)
    async with database.transaction() as session:
        await outbox.expect(session, key, 5)
        await outbox.adopt(session, key, 5, 6, guest=False, token="spent", until=NOW)
        timers.wake(session, key)
    await timers.claim(database.writes, topic, later, later, 1, woken=True)
    async with database.transaction() as click, database._transaction(()) as upkeep:
        for table in (outbox.outbox, timers.timers):
            await click.run(Statement(select(table).with_for_update()))
        await outbox.tidy(upkeep, [topic], later)
        await timers.bring_back(upkeep, topic, NOW)
    assert (await outbox.get(database.reads, key)).token == "spent"
