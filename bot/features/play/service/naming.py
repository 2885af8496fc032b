"""What a game's screen needs to know besides the game: its name, its player's experience, and the game that waits."""

from dataclasses import replace

from bot.core.mode import named
from bot.core.services import Services
from bot.core.turn import Turn
from data import games
from data.games import Kind


async def with_names(services: Services, turn: Turn) -> Turn:
    """Add the game's name and its player's experience to a turn. For practice, also add any unfinished free game."""
    session = services.database.reads
    record, other = await named(services, session, turn.record), turn.other_game
    if record.result is None and record.experience is None:
        record = replace(record, experience=await games.experience(session, record.user_id))
    if record.result is None and not record.kind.ranked:
        other = (await games.casual(session, record.user_id, record.venue_id)).get(Kind.FREE)
    return replace(turn, record=record, other_game=other)
