"""Stores results without playing them."""

from dataclasses import replace
from datetime import timedelta

from bot.core import calendar, lifecycle
from data import games
from data.games import Kind, Result
from data.rankings import entries, membership, participants

SKIPPED = "skipped"


async def store_dailies(database, at, first_day, scores):
    """One daily for each day from the first. None is a loss that was played out. Returns the games' IDs."""
    stored = []
    async with database.transaction() as session:
        if at.server_id:
            await membership.name_member(session, at.server_id, at.user_id, at.name)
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
