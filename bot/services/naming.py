"""Every game on a board says which it is: the one that is played, and the one that a question is about."""

from dataclasses import replace

from bot.services.modes import named
from bot.services.turn import Turn
from data import Session, replacements


async def with_names(session: Session, turn: Turn) -> Turn:
    """The question whether to replace a game gets the practice that would take its place as its `other_game`."""
    record, other = await named(session, turn.record), turn.other_game
    if turn.replacement_id:
        offer = await replacements.get(session, turn.replacement_id)
        other = replace(turn.record, code=offer.code, moves=offer.moves) if offer else None
    if record is turn.record and other is turn.other_game is None:
        return turn
    return replace(turn, record=record, other_game=other and await named(session, other))
