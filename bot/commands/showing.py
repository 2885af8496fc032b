"""The screen for a turn, wherever the turn came from."""

from dataclasses import replace

from bot.interaction.context import BoardNotDrawn, Context
from bot.screens.board import board_screen
from bot.screens.ending import ending_screen
from bot.screens.parts import Screen
from bot.services.naming import with_names
from bot.services.refusals import Refusal
from bot.services.turn import Turn


async def turn_screen(ctx: Context, turn: Turn) -> Screen:
    try:
        turn = await with_names(ctx.services.database.reads, turn)
        if turn.record.result is None:
            return board_screen(ctx.viewer, turn)
        return ending_screen(ctx.viewer, await ctx.services.endings.of(ctx.actor, turn))
    except Refusal:
        raise
    except Exception as error:
        raise BoardNotDrawn(turn.record.id) from error


async def clicked_turn(ctx: Context, game_id: int, revision: int | None = None) -> Turn:
    return await ctx.services.playing.clicked(ctx.actor, game_id, revision)


def apart(screen: Screen) -> Screen:
    """In a message of its own, so that the clicked one stays."""
    return replace(screen, apart=True)
