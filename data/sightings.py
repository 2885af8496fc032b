"""The last board that is known to have reached each player."""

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


async def put(session: Session, user_id: int, place_id: int, sighting: Sighting) -> None:
    seen = {"game_id": sighting.game_id, "revision": sighting.revision, "sent_at": stored(sighting.sent_at)}
    await session.run(_PUT, user_id=user_id, place_id=place_id, **seen)
