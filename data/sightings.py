"""The last board that is known to have reached each player."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import BigInteger, ClauseElement, Integer, bindparam, exists, or_, select
from sqlalchemy.engine import Dialect

from data.backends.session import Session
from data.backends.statement import Statement, for_dialect
from data.tables.games import games, sightings
from data.times import moment, stored


@dataclass(frozen=True, slots=True)
class Sighting:
    game_id: int | None
    """None for a board that takes only buttons, such as a lesson's."""
    revision: int
    sent_at: datetime


def _put(dialect: Dialect) -> ClauseElement:
    values = {c.name: bindparam(c.name, type_=Integer if c.name == "revision" else BigInteger) for c in sightings.c}
    # The player may have deleted the game since they saw it.
    still_stored = or_(values["game_id"].is_(None), exists().where(games.c.id == values["game_id"]))
    insert = for_dialect(dialect, sightings).from_select(list(values), select(*values.values()).where(still_stored))
    changes = {name: insert.excluded[name] for name in ("game_id", "revision", "sent_at")}
    return insert.on_conflict_do_update(index_elements=list(sightings.primary_key), set_=changes)


_PUT = Statement(_put)
_GET = Statement(
    select(sightings).where(sightings.c.user_id == bindparam("user_id"), sightings.c.place_id == bindparam("place_id"))
)


async def get(session: Session, user_id: int, place_id: int) -> Sighting | None:
    row = await session.first(_GET, user_id=user_id, place_id=place_id)
    return None if row is None else Sighting(row.game_id, row.revision, moment(row.sent_at))


async def put(session: Session, seen: Mapping[tuple[int, int], Sighting]) -> None:
    """By user and place, in one order, so that two transactions never wait for each other."""
    rows = (
        {"user_id": user, "place_id": place, "game_id": s.game_id, "revision": s.revision, "sent_at": stored(s.sent_at)}
        for (user, place), s in sorted(seen.items())
    )
    await session.run_many(_PUT, rows)
