"""The command and the buttons of duels."""

from dataclasses import replace

import discord

from bot.chat.context import Answer, Context, Reply
from bot.chat.outbox.topics import public_screen
from bot.chat.routing import member_menu, slash
from bot.chat.screens.parts import Part, Screen, apart, note
from bot.chat.screens.refusals import read_only_note
from bot.core.refusals import Refusal
from bot.features.duels.screens import challenges_menu, duel_screen, unpinged_line
from bot.features.duels.service.duelling import Announce, Duelling
from bot.features.duels.service.match import DuelReason, Match
from bot.features.play.handlers.showing import turn_screen
from bot.locales import translatable, words
from data.duels import DUEL_MESSAGE, DuelStage


async def _challenge(ctx: Context, opponent: tuple[int, str] | None, *, repost: bool) -> Answer:
    """Challenge someone. With `repost`, the player's own open challenge is posted again, and its older message goes."""
    duelling = ctx.services[Duelling]
    if why := await ctx.why_no_group_game():
        return note(why)
    match, announce = await duelling.challenge(ctx.actor, opponent, await ctx.channel_language())
    if announce is Announce.AGAIN and not (repost and match.duel.challenger_id == ctx.actor.user_id):
        return apart(duel_screen(ctx.t, match, ctx.actor))
    screen = apart(await public_screen(ctx, DUEL_MESSAGE.of(match.duel.id)))
    if announce is Announce.AGAIN:
        return screen
    if opponent and announce is Announce.WITH_PING:
        screen = replace(screen, pings=(opponent[0],))
    elif opponent:
        screen = replace(screen, parts=[*screen.parts, unpinged_line(words(match.duel.language))])
    return Reply([screen], if_undelivered=lambda: duelling.take_back(match.duel.id))


async def _challenge_user(ctx: Context, opponent: discord.User | None) -> Answer:
    if opponent and opponent.bot:
        raise Refusal(DuelReason.NO_OPPONENT)
    return await _challenge(ctx, (opponent.id, opponent.display_name) if opponent else None, repost=True)


async def _update(ctx: Context, match: Match) -> Screen:
    """The duel for the clicked message, which is the public one or a private copy."""
    if ctx.private:
        return duel_screen(ctx.t, match, ctx.actor)
    return await public_screen(ctx, DUEL_MESSAGE.of(match.duel.id))


async def _board(ctx: Context, match: Match) -> Screen:
    return apart(await turn_screen(ctx, await ctx.services[Duelling].board(ctx.actor, match)))


@slash(
    "duel",
    translatable("Challenge someone to the same deal"),
    opponent=translatable("Whom to challenge (default: anyone)"),
)
async def duel(ctx: Context, opponent: discord.User | None = None) -> Answer:
    return await _challenge_user(ctx, opponent)


@member_menu(translatable("Duel"))
async def duel_member(ctx: Context, member: discord.User) -> Answer:
    return await _challenge_user(ctx, member)


async def rematch(ctx: Context, duel_id: int) -> Answer:
    return await _challenge(ctx, await ctx.services[Duelling].rival(ctx.actor, duel_id), repost=False)


async def accept(ctx: Context, duel_id: int) -> Answer:
    """Accept a challenge. That posts a note for the challenger, so it takes the right to write in the channel."""
    if not ctx.actor.may_write:
        return note(read_only_note(ctx.t))
    match = await ctx.services[Duelling].accept(ctx.actor, duel_id)
    if match.duel.stage is not DuelStage.ACCEPTED or match.over:
        return await _update(ctx, match)
    return Reply([await _update(ctx, match), await _board(ctx, match)])


async def show(ctx: Context, duel_id: int) -> Screen:
    return apart(duel_screen(ctx.t, await ctx.services[Duelling].match(duel_id), ctx.actor))


async def play(ctx: Context, duel_id: int) -> Screen:
    match = await ctx.services[Duelling].match(duel_id)
    if match.duel.stage is not DuelStage.ACCEPTED or match.over:
        return apart(duel_screen(ctx.t, match, ctx.actor))
    return await _board(ctx, match)


async def call_off(ctx: Context, duel_id: int, may_decline: bool) -> Screen:
    return await _update(ctx, await ctx.services[Duelling].call_off(ctx.actor, duel_id, may_decline=may_decline))


async def result(ctx: Context, duel_id: int) -> Screen:
    return await _update(ctx, await ctx.services[Duelling].match(duel_id))


async def in_history(ctx: Context) -> list[Part]:
    return [challenges_menu(ctx.t, await ctx.services[Duelling].open_challenges(ctx.actor), ctx.actor.user_id)]
