"""Duels."""

from dataclasses import replace

import discord

from bot.commands.showing import apart, turn_screen
from bot.interaction.context import Context
from bot.interaction.routing import on_click, slash
from bot.locales import language_of, translatable, words
from bot.scheduling.posts import update_duel_message
from bot.screens.actions import Action
from bot.screens.duel import duel_screen
from bot.screens.parts import Screen, note
from bot.services.duelling import Match
from bot.services.refusals import Reason, Refusal
from data.duels import Stage


async def _challenge(ctx: Context, opponent: tuple[int, str] | None) -> Screen | None:
    services, interaction = ctx.services, ctx.interaction
    if interaction.context.dm_channel:
        raise Refusal(Reason.DUEL_ALONE)
    if why := await ctx.why_not_public():
        return note(why)
    server_locale = interaction.guild_locale and interaction.guild_locale.value
    language = language_of((await services.admin.server(ctx.actor)).language, server_locale, ctx.t.language)
    match, new = await services.duelling.challenge(ctx.actor, opponent, language)
    if not new:
        return apart(duel_screen(ctx.t, match, private=True))
    screen = replace(duel_screen(words(language), match), apart=True, for_channel=True, ping=match.duel.opponent_id)
    try:
        message_id = await ctx.show(screen)
    except Exception:
        await services.duelling.call_off(ctx.actor, match.duel.id)
        raise
    if message_id:
        await services.duelling.posted(match.duel.id, message_id)
    return None


async def _update(ctx: Context, match: Match) -> Screen:
    """The duel for the clicked message. If that is a private copy, the public one follows afterwards."""
    duel, message = match.duel, ctx.interaction.message
    if not ctx.private and message and message.id != duel.message_id:
        await ctx.services.duelling.posted(duel.id, message.id)
    ctx.afterwards = lambda: update_duel_message(
        ctx.interaction.client, ctx.services, duel.id, None if ctx.private else match
    )
    return duel_screen(ctx.t if ctx.private else words(duel.language), match, private=ctx.private)


async def _with_board(ctx: Context, match: Match) -> Screen:
    if match.duel.stage is not Stage.ACCEPTED:
        return await _update(ctx, match)
    turn = await ctx.services.duelling.board(ctx.actor, match)
    await ctx.show(await _update(ctx, match))
    return apart(await turn_screen(ctx, turn))


@slash(
    "duel",
    translatable("Challenge someone to the same deal"),
    opponent=translatable("Whom to challenge; anyone if left out"),
)
async def duel(ctx: Context, opponent: discord.User | None = None) -> Screen | None:
    if opponent and opponent.bot:
        raise Refusal(Reason.DUEL_BOT)
    return await _challenge(ctx, (opponent.id, opponent.display_name) if opponent else None)


@on_click(Action.REMATCH)
async def rematch(ctx: Context, duel_id: int) -> Screen | None:
    return await _challenge(ctx, await ctx.services.duelling.rival(ctx.actor, duel_id))


@on_click(Action.DUEL_ACCEPT)
async def accept(ctx: Context, duel_id: int) -> Screen:
    return await _with_board(ctx, await ctx.services.duelling.accept(ctx.actor, duel_id))


@on_click(Action.DUEL_PLAY)
async def play(ctx: Context, duel_id: int) -> Screen:
    match = await ctx.services.duelling.match(duel_id)
    if match.over:
        return await _update(ctx, match)
    return apart(await turn_screen(ctx, await ctx.services.duelling.board(ctx.actor, match)))


@on_click(Action.DUEL_CALL_OFF)
async def call_off(ctx: Context, duel_id: int) -> Screen:
    return await _update(ctx, await ctx.services.duelling.call_off(ctx.actor, duel_id))


@on_click(Action.DUEL)
async def result(ctx: Context, duel_id: int) -> Screen:
    return await _update(ctx, await ctx.services.duelling.match(duel_id))
