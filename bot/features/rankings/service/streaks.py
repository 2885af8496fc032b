"""The reminders' way to a player's streak."""

from datetime import datetime

from data import Session
from data.rankings import streaks


async def everywhere(session: Session, user_id: int, now: datetime, *_: int | None) -> streaks.Streaks:
    return await streaks.of_player(session, user_id, now)
