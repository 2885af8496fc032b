"""The screen for a turn, wherever the turn came from."""

from dataclasses import replace

from bot.interaction.context import Context
from bot.scheduling.posts import update_duel_message
from bot.screens.board import board_screen
from bot.screens.ending import ending_screen
from bot.screens.parts import Screen
from bot.services.turn import Turn


async def turn_screen(ctx: Context, turn: Turn, replace_id: str = "") -> Screen:
    ctx.board_due = turn.record.id
    if turn.record.result is None:
        return board_screen(ctx.viewer, turn, replace_id)
    if turn.record.day:
        ctx.step_aside()
    if duel_id := turn.record.duel_id:
        ctx.afterwards = lambda: update_duel_message(ctx.interaction.client, ctx.services, duel_id)
    return ending_screen(ctx.viewer, await ctx.services.endings.of(ctx.actor, turn))


def apart(screen: Screen) -> Screen:
    """In a message of its own, so that the clicked one stays."""
    return replace(screen, apart=True)
