"""Each player's settings, which hold everywhere."""

from dataclasses import asdict, dataclass

from sqlalchemy import bindparam, select

from data.database import Session
from data.statement import Statement, insertion
from data.tables import players


@dataclass(frozen=True, slots=True)
class Preferences:
    theme: str = "classic"
    text_only: bool = False
    preview: bool = False
    memory_aid: bool = False
    private: bool = False
    language: str | None = None


DEFAULTS = Preferences()

_GET = Statement(select(players).where(players.c.user_id == bindparam("user_id")))
_PUT = insertion(players, update=players.columns.keys()[1:])


async def get(session: Session, user_id: int) -> Preferences:
    row = await session.first(_GET, user_id=user_id)
    if row is None:
        return DEFAULTS
    return Preferences(row[1], bool(row[2]), bool(row[3]), bool(row[4]), bool(row[5]), row[6])


async def put(session: Session, user_id: int, preferences: Preferences) -> None:
    await session.run(_PUT, user_id=user_id, **asdict(preferences))
