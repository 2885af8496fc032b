"""The screen for a turn, wherever the turn came from."""

from dataclasses import replace

from bot.commands.exchange import Exchange
from bot.posts import update_duel_message
from bot.screens.board import board_screen
from bot.screens.ending import ending_screen
from bot.screens.parts import Screen
from bot.services.turn import Turn


async def turn_screen(x: Exchange, turn: Turn, replace_id: str = "") -> Screen:
    x.board_due = turn.record.id
    if turn.record.result is None:
        return board_screen(x.viewer, turn, replace_id)
    if turn.record.day:
        x.step_aside()
    if duel_id := turn.record.duel_id:
        x.afterwards = lambda: update_duel_message(x.interaction.client, x.services, duel_id)
    return ending_screen(x.viewer, await x.services.endings.of(x.seat, turn))


def apart(screen: Screen) -> Screen:
    """In a message of its own, so that the clicked one stays."""
    return replace(screen, apart=True)
