"""Two copies of the bot that get the same interactions."""

import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock

import discord
import pytest
from sqlalchemy import select, text

from bot.chat import answering, handover
from bot.chat.admission import Admission
from bot.chat.delivery import Delivery
from bot.chat.handover import Handover
from data import DatabaseFault, claims
from data.backends.statement import Statement
from tests.process.marks import postgres_only

MINUTE = 60_000 << 22


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(handover, "_HEAD_START_SECONDS", 0)


@postgres_only
async def test_each_interaction_has_one_copy(database):
    ids = range(MINUTE, 3 * MINUTE, MINUTE // 20)
    old, new = Handover(database), Handover(database)
    answers = await asyncio.gather(*(asyncio.gather(old.claim(each), new.claim(each)) for each in ids))
    assert [sum(pair) for pair in answers] == [1] * len(ids)


@postgres_only
async def test_a_claim_is_kept_while_discord_takes_an_answer_and_no_longer(database):
    copy = Handover(database)
    for minute in (20, 22, 36):
        assert await copy.claim(minute * MINUTE)
    assert {row.id for row in await database.reads.run(Statement(select(claims.claims)))} == {22 * MINUTE, 36 * MINUTE}


@postgres_only
async def test_an_old_copy_claims_and_writes_nothing_once_the_database_is_migrated(database, database_target):
    await database.writes.run(Statement(text("UPDATE alembic_version SET version_num = '9999'")))
    assert not await Handover(database).claim(MINUTE)
    with pytest.raises(DatabaseFault, match="Stop this copy"):
        async with database.transaction():
            pass


@pytest.fixture
def copy(monkeypatch):
    """A copy that shares its database, and what it does with one interaction."""
    ctx = SimpleNamespace(actor=SimpleNamespace(user_id=1), refusal_screen=lambda refusal: refusal.reason.name)
    ctx.interaction = SimpleNamespace(id=1, message=None, response=SimpleNamespace(defer=AsyncMock()))
    ctx.delivery, ctx.done = Delivery(ctx.interaction), []
    database = SimpleNamespace(shared=True, writes=None)
    ctx.bot = SimpleNamespace(admission=Admission(discord.utils.utcnow), handover=Handover(database))
    monkeypatch.setattr(answering, "Context", lambda _: ctx)
    for step in ("_carry_out", "_show", "_apologise"):
        monkeypatch.setattr(answering, step, AsyncMock(side_effect=lambda *_, step=step: ctx.done.append(step)))
    return ctx


@pytest.mark.parametrize("stopping", [False, True])
@pytest.mark.parametrize("claimed", [False, True])
async def test_only_the_copy_with_the_claim_plays_or_refuses(copy, monkeypatch, stopping, claimed):
    monkeypatch.setattr(claims, "take", AsyncMock(return_value=claimed))
    if stopping:
        await copy.bot.admission.drain()
    await answering.answer(copy.interaction, "test", None)
    assert copy.done == ([] if not claimed else ["_show"] if stopping else ["_carry_out"])


@pytest.mark.parametrize("another_answered", [False, True])
async def test_without_the_database_a_copy_plays_nothing_and_only_the_first_apologises(
    copy, monkeypatch, another_answered
):
    monkeypatch.setattr(claims, "take", AsyncMock(side_effect=DatabaseFault))
    if another_answered:
        refused = discord.HTTPException(SimpleNamespace(status=400, reason=""), {"code": 40060})
        copy.interaction.response.defer.side_effect = refused
    await answering.answer(copy.interaction, "test", None)
    assert copy.done == ([] if another_answered else ["_apologise"])
