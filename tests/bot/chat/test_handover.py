"""Two copies of the bot on one shard."""

import asyncio
import random

import pytest
from discord.utils import time_snowflake, utcnow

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


async def test_an_interaction_that_comes_out_of_order_stays_with_the_copy_whose_lease_it_is_in(database):
    old, new = Handover(database), Handover(database)
    assert await old.is_ours(SECOND, 0, 1)
    assert await new.is_ours(4 * SECOND, 0, 1)
    assert not await old.is_ours(4 * SECOND, 0, 1)
    assert [await copy.is_ours(2 * SECOND, 0, 1) for copy in (old, new)] == [True, False]


@pytest.mark.parametrize("crashed", [False, True])
async def test_a_lease_is_waited_out_by_its_holder_or_else_by_the_next_copy(database, monkeypatch, crashed):
    monkeypatch.setattr(handover, "LEASE_SECONDS", 1)
    old, new = Handover(database), Handover(database)
    assert await old.is_ours(time_snowflake(utcnow()), 0, 1)
    await (new.arrive() if crashed else old.leave())
    assert await new.is_ours(time_snowflake(utcnow()) + SECOND // 100, 0, 1)
