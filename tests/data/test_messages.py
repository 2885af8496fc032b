"""Writes to one public message that cross each other."""

import asyncio
from datetime import UTC, datetime

from data import messages
from data.messages import DISCARDED, State, Topic, Urgency

KEY = Topic("test", Urgency.TABLE).of(1)
NOW = datetime(2026, 3, 10, tzinfo=UTC)


async def test_of_answers_that_overlap_the_newest_stays_and_the_rest_are_deleted(database):
    async def answer(message_id):
        async with database.transaction() as session:
            await messages.adopt(session, KEY, 5, message_id, guest=True, token=f"of {message_id}", until=NOW)

    await messages.expect(database.writes, KEY, 5)
    await asyncio.gather(*map(answer, (11, 13, 12, 13)))
    assert (await messages.get(database.reads, KEY)).token == "of 13"
    discarded = [await messages.get(database.reads, DISCARDED.of(message_id)) for message_id in (11, 12, 13)]
    assert [message and message.token for message in discarded] == ["of 11", "of 12", None]


async def test_a_write_to_a_removed_message_leaves_the_keys_next_one_alone(database):
    await messages.post(database.writes, KEY, 5, Urgency.POST)
    removed = await messages.get(database.reads, KEY)
    await messages.remove(database.writes, KEY)
    await messages.post(database.writes, KEY, 6, Urgency.POST)
    assert not await messages.change_state(database.writes, removed, State.POSTED, 11)
    await messages.settle(database.writes, KEY, removed.version, Urgency.TABLE, NOW)
    assert (await messages.get(database.reads, KEY)).due_at
