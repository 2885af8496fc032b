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
        await outbox.record_write(session, removed, NOW)
        await outbox.finish(session, removed)
    left = await outbox.get(database.reads, KEY)
    assert (left.state, left.outdated) == (State.UNSENT, True)


async def test_spent_tokens_go_and_so_do_forgettable_messages_that_the_bot_cannot_edit(database):
    kept, forgettable = Topic("kept", Urgency.TABLE), Topic("gone", Urgency.TABLE, forgettable=True)
    keys = kept.of(1), *map(forgettable.of, range(5))
    other_topic, posted, as_guest, deleted, awaited, unsent = keys
    async with database.transaction() as session:
        for key in (other_topic, posted, as_guest, deleted):
            await outbox.expect(session, key, 5)
            await outbox.adopt(session, key, 5, 11, guest=key in (other_topic, as_guest), token="secret", until=NOW)
        await outbox.change_state(session, await outbox.get(session, deleted), State.DELETED, None)
        await outbox.expect(session, awaited, 5, guest=True)
        await outbox.post(session, unsent, 5)

    async def after(days):
        await outbox.tidy(database.writes, [kept, forgettable], NOW + timedelta(days=days))
        return {key: message.token for key in keys if (message := await outbox.get(database.reads, key))}

    assert await after(0) == dict.fromkeys((other_topic, posted, as_guest), "secret") | {awaited: None, unsent: None}
    assert await after(400) == dict.fromkeys((other_topic, posted, awaited, unsent))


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
