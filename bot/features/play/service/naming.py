"""Every game on a board says which it is: the one that is played, and the one that it asks about or leads to."""

from dataclasses import replace

from bot.core.mode import mode_of, named
from bot.core.turn import Turn
from data import Session, games, replacements
from data.games import Kind


async def with_names(session: Session, turn: Turn) -> Turn:
    """Practice gets an `other_game`: the one that would replace it, or else the free game that waits behind it."""
    record, other = await named(session, turn.record), turn.other_game
    if turn.replacement_id:
        offer = await replacements.get(session, turn.replacement_id)
        other = replace(turn.record, code=offer.code, moves=offer.moves) if offer else None
    elif record.result is None and not mode_of(record).ranked:
        other = (await games.casual(session, record.user_id, record.place_id)).get(Kind.FREE)
    if record is turn.record and other is turn.other_game is None:
        return turn
    return replace(turn, record=record, other_game=other and await named(session, other))
