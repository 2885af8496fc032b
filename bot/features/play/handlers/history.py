"""A player's own games."""

from dataclasses import replace

from bot.chat.context import Context
from bot.chat.routing import slash
from bot.chat.screens.parts import Part, Screen
from bot.core.events import Event
from bot.features.play.handlers.showing import clicked_turn, turn_screen
from bot.features.play.screens.history import history_screen
from bot.features.play.service.history import Histories
from bot.locales import translatable

HISTORY_SECTIONS: Event[[Context], list[Part]] = Event()
"""Asks other features for their sections, which go below the first page of `/history`."""


@slash("history", translatable("Your games, to open again"))
async def history(ctx: Context) -> Screen:
    return await history_page(ctx, 0)


async def history_page(ctx: Context, number: int) -> Screen:
    found = await ctx.services[Histories].page(ctx.actor, number)
    return history_screen(
        ctx.viewer, found, [] if found.paging.number else await ctx.services.announce(HISTORY_SECTIONS, ctx)
    )


async def reopen(ctx: Context, game_id: int) -> Screen:
    """Show a game from the list in a private message, without changing the game's own privacy."""
    return replace(await turn_screen(ctx, await clicked_turn(ctx, game_id)), private=True, apart=True)
