"""Stores results without playing them."""

from dataclasses import replace
from datetime import timedelta

from bot.core import calendar, lifecycle
from bot.core.services import Services
from bot.features import FEATURES
from data import games
from data.games import Kind, Result
from data.rankings import entries, participants

SKIPPED = "skipped"


async def store_dailies(database, at, first_day, scores):
    """One daily for each day from the first. None is a loss that was played out. Returns the games' IDs."""
    stored = []
    async with database.transaction() as session:
        await lifecycle.sign_in(Services(database, None, FEATURES), session, at)
        for day, score in enumerate(scores, first_day):
            if score != SKIPPED:
                noon = calendar.at(day, "UTC") + timedelta(hours=12)
                record = replace(lifecycle.new_game(at, Kind.DAILY, f"deal {day}", noon), day=day)
                await games.add(
                    session, lifecycle.ended(record, Result.STUCK if score is None else Result.WON, noon, score)
                )
                if at.server_id:
                    await entries.enter(session, record.id, at.server_id)
                    await participants.join(session, at.server_id, at.user_id, day, noon)
                await participants.refresh(session, at.user_id, noon)
                stored.append(record.id)
    return stored
