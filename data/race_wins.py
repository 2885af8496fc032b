"""Who won each finished race and each season. The rows follow from the games, and spare `/stats` the sums."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Boolean, Column, ForeignKey, Index, Table, bindparam, delete, func, select

from data.backends.session import Session
from data.backends.statement import Statement, insertion
from data.columns import ID, metadata
from data.timers import Timer

WINNERS = Timer("race winners")
"""Stores a finished race's winners, and does so again after a hide, a strike or a deletion."""


class Wins(NamedTuple):
    races: int
    seasons: int


race_wins = Table(
    "race_wins",
    metadata,
    Column("race_id", ID, ForeignKey("races.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", ID, primary_key=True),
    Column("of_season", Boolean, primary_key=True),
    Index("race_wins_by_player", "user_id", "of_season"),
)

_w = race_wins.c
_ADD = insertion(race_wins)
_CLEAR = Statement(delete(race_wins).where(_w.race_id == bindparam("race_id")))
_CHAMPIONS = Statement(select(_w.user_id).where(_w.race_id == bindparam("race_id"), _w.of_season))
_COUNT = Statement(
    select(func.count().filter(~_w.of_season).label("races"), func.count().filter(_w.of_season).label("seasons")).where(
        _w.user_id == bindparam("user_id")
    ),
    into=Wins,
)


async def put(session: Session, race_id: int, winner_ids: Iterable[int], champion_ids: Iterable[int]) -> None:
    """Replace a race's winners and its season's champions. Hold the race's lock."""
    await session.run(_CLEAR, race_id=race_id)
    for of_season, user_ids in ((False, winner_ids), (True, champion_ids)):
        for user_id in user_ids:
            await session.run(_ADD, race_id=race_id, user_id=user_id, of_season=of_season)


async def champions(session: Session, race_id: int) -> set[int]:
    """The IDs of the champions that are stored for a season's final."""
    return {row.user_id for row in await session.run(_CHAMPIONS, race_id=race_id)}


async def of_player(session: Session, user_id: int) -> Wins:
    [wins] = await session.run(_COUNT, user_id=user_id)
    return wins
