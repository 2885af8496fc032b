"""Handles one interaction, from its arrival to its answer. Whatever goes wrong, the player is told."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import TypeVar

import discord

from bot.chat.context import BoardNotDrawn, Context, Handler, Reply
from bot.chat.delivery import UNDELIVERED, Sent, beyond_answer, why_undelivered
from bot.chat.presenter import UPLOADS_LIMITED
from bot.chat.screens.parts import Form, Screen, Tracked, small
from bot.chat.screens.refusals import fault_screen, no_uploads_screen
from bot.core.preferences import PlayerSettings
from bot.core.refusals import Reason, Refusal
from data import DatabaseFault, outbox
from data.backends.reports import ASKER, Asker

log = logging.getLogger(__name__)

T = TypeVar("T")

_REPLY_SECONDS = 20


async def served(ctx: Context, work: Callable[[Context], Awaitable[T]]) -> T:
    """Do some work for an interaction when its turn comes, with the player's settings."""
    await ctx.slot.take()
    try:
        ASKER.set(Asker(ctx.actor.venue_id, ctx.slot.free))
        ctx.adopt(await ctx.services[PlayerSettings].of(ctx.actor.user_id))
        return await work(ctx)
    finally:
        ctx.slot.free()


def _token_expiry(ctx: Context) -> datetime:
    return (ctx.actor.asked_at or ctx.services.clock()) + outbox.TOKEN_LASTS


async def _record_in_outbox(ctx: Context, tracked: Tracked, sent: Sent, in_place: bool, final: bool) -> None:
    """Record in the outbox which message, and which version of it, this answer has put in the channel."""
    stored, clicked, now = tracked.message, ctx.interaction.message, ctx.services.clock()
    message_id = clicked.id if clicked and in_place else sent.message_id
    if message_id is None or (in_place and stored.message_id not in (None, message_id)):
        return
    token, until = ctx.interaction.token if sent.is_original else None, _token_expiry(ctx)
    async with ctx.services.database.transaction() as session:
        await outbox.adopt(
            session, stored.key, ctx.actor.channel_id, message_id, guest=ctx.actor.guest, token=token, until=until
        )
        await outbox.record_write(session, stored, now + tracked.topic.gap, final=final)


async def _show(ctx: Context, screen: Screen) -> None:
    services, in_place = ctx.services, ctx.delivery.replaces_clicked(screen)
    if not screen.private and not in_place and (why := await ctx.why_not_public()):
        screen = replace(screen, parts=[small(why), *screen.parts], private=True, for_channel=False)
    if screen.shows_another_position:
        await services.sightings.look_away(ctx.actor)
    tracked = None if screen.private or (in_place and ctx.private) else screen.tracked
    sent_at, announced = services.clock(), screen.needs_announcing and not in_place and not screen.private
    try:
        async with asyncio.timeout(_REPLY_SECONDS):
            sent = await ctx.bot.presenter.send(screen.as_ordinary() if announced else screen, ctx.delivery.send)
    except UNDELIVERED:
        if tracked and in_place:
            # The edit may have arrived in spite of the error, and may have overwritten a newer one.
            async with services.database.transaction() as session:
                await outbox.outdate(session, tracked.message.key)
        raise
    if announced:
        # The ordinary message has the same text and buttons, so it will do until its next edit.
        with suppress(*UNDELIVERED):
            async with asyncio.timeout(_REPLY_SECONDS):
                await ctx.bot.presenter.send(screen, ctx.delivery.edit_latest)
    if screen.game:
        services.sightings.confirm(ctx.actor, *screen.game, sent_at)
    if tracked:
        await _quietly(lambda: _record_in_outbox(ctx, tracked, sent, in_place and sent.is_original, screen.final))


async def _quietly(work: Callable[[], Awaitable[object]] | None) -> None:
    """Do work that follows an answer. The player has had theirs, so a fault is only logged."""
    try:
        if work:
            await work()
    except Exception:
        log.exception("Could not follow up on an answer.")


async def _apologise(ctx: Context, kind: str, error: BaseException, game_id: int | None) -> None:
    if isinstance(error, UNDELIVERED):
        log.warning("Could not deliver the answer to %s (%s).", kind, why_undelivered(error))
    else:
        log.error("Could not answer %s.", kind, exc_info=error)
    refused_file = isinstance(error, discord.HTTPException) and error.code == UPLOADS_LIMITED
    # If the apology fails too, its cause is the fault that has just been logged.
    if not beyond_answer(error):
        with suppress(*UNDELIVERED):
            await _show(ctx, no_uploads_screen(ctx.t) if refused_file else fault_screen(ctx.t, game_id))


async def _carry_out(ctx: Context, kind: str, handler: Handler) -> str:
    """Run the handler and send its answer. Returns the outcome for the metrics."""
    outcome, reply = "ok", Reply()
    try:
        try:
            result = await served(ctx, handler)
        except Refusal as refusal:
            outcome, result = refusal.reason.name.lower(), ctx.refusal_screen(refusal)
        if isinstance(result, Form):
            if await ctx.delivery.ask(result):
                return outcome
            outcome, result = Reason.BUSY.name.lower(), ctx.refusal_screen(Refusal(Reason.BUSY))
        reply = result if isinstance(result, Reply) else Reply([result])
        if not reply.screens or reply.leaves_to_writer:
            await ctx.acknowledge()
        if reply.leaves_to_writer and (clicked := ctx.interaction.message):
            key, token, now = reply.leaves_to_writer, ctx.interaction.token, ctx.services.clock()
            async with ctx.services.database.transaction() as session:
                await outbox.expect(session, key, ctx.actor.channel_id, guest=ctx.actor.guest)
                await outbox.lend_token(session, key, clicked.id, token, now, _token_expiry(ctx))
        for screen in reply.screens:
            await _show(ctx, screen)
    except BoardNotDrawn as failed:
        await _apologise(ctx, kind, failed.__cause__ or failed, failed.game_id)
        return "error"
    except Exception as error:
        await _quietly(reply.if_undelivered)
        await _apologise(ctx, kind, error, next((s.game.game_id for s in reply.screens if s.game), None))
        return "error"
    await _quietly(reply.afterwards)
    return outcome


_deferrals: set[asyncio.Task[None]] = set()


def _running_late(ctx: Context) -> None:
    async def defer() -> None:
        # If this fails, the reply fails too, and that failure is logged.
        with suppress(*UNDELIVERED):
            await ctx.delivery.defer()

    task = asyncio.create_task(defer())
    _deferrals.add(task)
    task.add_done_callback(_deferrals.discard)


async def _serve(ctx: Context, kind: str, handler: Handler) -> str | None:
    """Answer or refuse an interaction. Returns the outcome, or None if another copy of the bot has claimed it."""
    handover, interaction_id = ctx.bot.handover, ctx.interaction.id
    try:
        with ctx.bot.admission.admit(ctx.actor.user_id):
            return await _carry_out(ctx, kind, handler) if await handover.claim(interaction_id) else None
    except Refusal as refusal:
        # This copy may be stopping or overloaded while another is not.
        await handover.step_back()
        if not await handover.claim(interaction_id):
            return None
        with suppress(*UNDELIVERED):
            await _show(ctx, ctx.refusal_screen(refusal))
            return refusal.reason.name.lower()
    return "error"


async def answer(interaction: discord.Interaction, kind: str, handler: Handler) -> None:
    loop, ctx = asyncio.get_running_loop(), Context(interaction)
    arrived = loop.time()
    timer = loop.call_at(arrived + ctx.bot.admission.patience(), _running_late, ctx)
    outcome: str | None = "error"
    try:
        outcome = await _serve(ctx, kind, handler)
    except DatabaseFault as fault:
        # Discord takes only one first answer, so the deferral shows whether another copy has made the claim.
        with suppress(*UNDELIVERED):
            await ctx.delivery.defer()
        if not ctx.delivery.answered_elsewhere:
            await _apologise(ctx, kind, fault, None)
    finally:
        timer.cancel()
        if outcome:
            for observer in ctx.bot.admission.observers:
                observer(kind, loop.time() - arrived, outcome)
