"""Duels."""

from dataclasses import replace

import discord

from bot.commands.exchange import Exchange
from bot.commands.routing import on_click, slash
from bot.commands.showing import apart, turn_screen
from bot.locales import language_of, later, words
from bot.posts import update_duel_message
from bot.screens.actions import Action
from bot.screens.duel import duel_screen
from bot.screens.parts import Screen, note
from bot.services.duelling import Match
from bot.services.refusals import Reason, Refusal
from data.duels import Stage


async def _challenge(x: Exchange, opponent: tuple[int, str] | None) -> Screen | None:
    services, interaction = x.services, x.interaction
    if interaction.context.dm_channel:
        raise Refusal(Reason.DUEL_ALONE)
    if why := await x.why_not_public():
        return note(why)
    server_locale = interaction.guild_locale and interaction.guild_locale.value
    language = language_of((await services.admin.server(x.seat)).language, server_locale, x.t.language)
    match, new = await services.duelling.challenge(x.seat, opponent, language)
    if not new:
        return apart(duel_screen(x.t, match, private=True))
    screen = replace(duel_screen(words(language), match), apart=True, for_channel=True, ping=match.duel.opponent_id)
    try:
        message_id = await x.show(screen)
    except Exception:
        await services.duelling.call_off(x.seat, match.duel.id)
        raise
    if message_id:
        await services.duelling.posted(match.duel.id, message_id)
    return None


async def _update(x: Exchange, match: Match) -> Screen:
    """The duel for the clicked message. If that is a private copy, the public one follows afterwards."""
    duel, message = match.duel, x.interaction.message
    if not x.private and message and message.id != duel.message_id:
        await x.services.duelling.posted(duel.id, message.id)
    x.afterwards = lambda: update_duel_message(x.interaction.client, x.services, duel.id, None if x.private else match)
    return duel_screen(x.t if x.private else words(duel.language), match, private=x.private)


async def _with_board(x: Exchange, match: Match) -> Screen:
    if match.duel.stage is not Stage.ACCEPTED:
        return await _update(x, match)
    turn = await x.services.duelling.board(x.seat, match)
    await x.show(await _update(x, match))
    return apart(await turn_screen(x, turn))


@slash("duel", later("Challenge someone to the same deal"), opponent=later("Whom to challenge; anyone if left out"))
async def duel(x: Exchange, opponent: discord.User | None = None) -> Screen | None:
    if opponent and opponent.bot:
        raise Refusal(Reason.DUEL_BOT)
    return await _challenge(x, (opponent.id, opponent.display_name) if opponent else None)


@on_click(Action.REMATCH)
async def rematch(x: Exchange, duel_id: int) -> Screen | None:
    return await _challenge(x, await x.services.duelling.rival(x.seat, duel_id))


@on_click(Action.DUEL_ACCEPT)
async def accept(x: Exchange, duel_id: int) -> Screen:
    return await _with_board(x, await x.services.duelling.accept(x.seat, duel_id))


@on_click(Action.DUEL_PLAY)
async def play(x: Exchange, duel_id: int) -> Screen:
    match = await x.services.duelling.match(duel_id)
    if match.over:
        return await _update(x, match)
    return apart(await turn_screen(x, await x.services.duelling.board(x.seat, match)))


@on_click(Action.DUEL_CALL_OFF)
async def call_off(x: Exchange, duel_id: int) -> Screen:
    return await _update(x, await x.services.duelling.call_off(x.seat, duel_id))


@on_click(Action.DUEL)
async def result(x: Exchange, duel_id: int) -> Screen:
    return await _update(x, await x.services.duelling.match(duel_id))
