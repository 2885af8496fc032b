"""The last board that is known to have reached each player."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import (
    ClauseElement,
    Column,
    ForeignKey,
    Index,
    Integer,
    Table,
    bindparam,
    exists,
    or_,
    select,
)
from sqlalchemy.engine import Dialect

from data.backends.session import Session
from data.backends.statement import Statement, for_dialect, values_of
from data.columns import ID, Moment, metadata
from data.games import games


@dataclass(frozen=True, slots=True)
class Sighting:
    game_id: int | None
    """The game that was shown, or None for a position that takes no typed move, such as a lesson's or a review's."""
    revision: int
    sent_at: datetime


# The last board that Discord confirmed to a player in a venue.
sightings = Table(
    "sightings",
    metadata,
    Column("user_id", ID, primary_key=True),
    Column("venue_id", ID, primary_key=True),
    Column("game_id", ID, ForeignKey("games.id", ondelete="CASCADE")),
    Column("revision", Integer, nullable=False),
    Column("sent_at", Moment, nullable=False),
    Index("sightings_by_game", "game_id"),
)


def _put(dialect: Dialect) -> ClauseElement:
    values = {c.name: bindparam(c.name, type_=c.type) for c in sightings.c}
    # The player may have deleted the game since they saw it.
    still_stored = or_(values["game_id"].is_(None), exists().where(games.c.id == values["game_id"]))
    insert = for_dialect(dialect, sightings).from_select(list(values), select(*values.values()).where(still_stored))
    changes = {name: insert.excluded[name] for name in ("game_id", "revision", "sent_at")}
    return insert.on_conflict_do_update(index_elements=list(sightings.primary_key), set_=changes)


_PUT = Statement(_put)
_GET = Statement(
    select(sightings).where(sightings.c.user_id == bindparam("user_id"), sightings.c.venue_id == bindparam("venue_id")),
    into=Sighting,
)


async def get(session: Session, user_id: int, venue_id: int) -> Sighting | None:
    return await session.first(_GET, user_id=user_id, venue_id=venue_id)


async def put(session: Session, seen: Mapping[tuple[int, int], Sighting]) -> None:
    """Store sightings, keyed by user and venue. They are written in order, so that transactions cannot deadlock."""
    rows = ({"user_id": user, "venue_id": venue, **values_of(s)} for (user, venue), s in sorted(seen.items()))
    await session.run_many(_PUT, rows)
