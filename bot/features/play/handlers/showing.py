"""Makes the screen for a turn. Every feature that shows a game uses this."""

from bot.chat.context import BoardNotDrawn, Context
from bot.chat.screens.parts import Screen
from bot.core.refusals import Refusal
from bot.core.turn import Turn
from bot.features.play.screens.board import board_screen
from bot.features.play.screens.ending import ending_screen
from bot.features.play.service.endings import Endings
from bot.features.play.service.naming import with_names
from bot.features.play.service.playing import Playing


async def turn_screen(ctx: Context, turn: Turn) -> Screen:
    try:
        turn = await with_names(ctx.services, turn)
        if turn.record.result is None:
            return board_screen(ctx.viewer, turn)
        return ending_screen(ctx.viewer, await ctx.services[Endings].of(ctx.actor, turn))
    except Refusal:
        raise
    except Exception as error:
        raise BoardNotDrawn(turn.record.id) from error


async def clicked_turn(ctx: Context, game_id: int, revision: int | None = None) -> Turn:
    return await ctx.services[Playing].clicked(ctx.actor, game_id, revision)
