"""The copy of the bot that is left after a rolling deployment."""

from bot.chat.handover import Handover
from data import DatabaseFault, shard_leases
from tests.bot.chat.test_handover import SECOND


async def test_it_answers_while_the_database_wakes_although_the_old_copy_had_the_last_lease(database, monkeypatch):
    async def asleep(*_):
        raise DatabaseFault

    old, new = Handover(database), Handover(database)
    assert [await copy.is_ours(SECOND, 0, 1) for copy in (old, new)] == [True, False]
    monkeypatch.setattr(shard_leases, "ask_for", asleep)
    assert await new.is_ours(600 * SECOND, 0, 1)
