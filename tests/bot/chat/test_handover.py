"""Two copies of the bot on one shard."""

import asyncio
import random

from bot.chat import handover
from bot.chat.handover import Handover
from data import DatabaseFault, shard_leases

SECOND = 1000 << 22


async def test_each_interaction_has_one_copy_however_late_either_hears_of_it(database):
    chance, copies = random.Random(1), [Handover(database), Handover(database)]
    ids, answered = range(SECOND, 30 * SECOND, SECOND // 3), ([], [])
    waiting = [list(ids), list(ids)]
    while any(waiting):
        which = chance.choice([each for each in (0, 1) if waiting[each]])
        for _ in range(min(chance.randint(1, 9), len(waiting[which]))):
            if await copies[which].is_ours(interaction := waiting[which].pop(0), 0, 1):
                answered[which].append(interaction)
    assert sorted(answered[0] + answered[1]) == list(ids)
    assert all(answered)


async def test_a_dead_copy_holds_only_its_own_shard_and_for_two_seconds(database):
    dead, other = Handover(database), Handover(database)
    assert await dead.is_ours(SECOND, 0, 2)
    assert await other.is_ours(SECOND + 1, 1, 2)
    assert [await other.is_ours(each, 0, 2) for each in (3 * SECOND - 1, 3 * SECOND)] == [False, True]


async def test_a_leaving_copy_lets_the_other_ask_first(database, monkeypatch):
    monkeypatch.setattr(handover, "_YIELD_SECONDS", 0.3)
    old, new = Handover(database), Handover(database)
    await shard_leases.ask_for(database.writes, 0, 1, shard_leases.Lease(1, 0, 1))
    await old.leave()
    assert await asyncio.gather(old.is_ours(SECOND, 0, 1), new.is_ours(SECOND, 0, 1)) == [False, True]


async def test_without_the_database_the_last_copy_to_answer_goes_on(database, monkeypatch):
    async def down(*_):
        raise DatabaseFault

    old, new = Handover(database), Handover(database)
    for interaction in (SECOND, 9 * SECOND):
        assert [await copy.is_ours(interaction, 0, 1) for copy in (old, new)] == [True, False]
        monkeypatch.setattr(shard_leases, "ask_for", down)
