"""Each player's settings, which hold everywhere."""

from dataclasses import asdict, dataclass

from sqlalchemy import bindparam, select

from data.backends.session import Session
from data.backends.statement import Statement, insertion
from data.tables.players import players


@dataclass(frozen=True, slots=True)
class Preferences:
    theme: str = "classic"
    text_only: bool = False
    preview: bool = False
    memory_aid: bool = False
    private: bool = False
    language: str | None = None
    named_buttons: bool = False


DEFAULTS = Preferences()

_GET = Statement(select(players).where(players.c.user_id == bindparam("user_id")))
_PUT = insertion(players, update=players.columns.keys()[1:])


async def get(session: Session, user_id: int) -> Preferences:
    row = await session.first(_GET, user_id=user_id)
    if row is None:
        return DEFAULTS
    return Preferences(
        theme=row.theme,
        text_only=bool(row.text_only),
        preview=bool(row.preview),
        memory_aid=bool(row.memory_aid),
        private=bool(row.private),
        language=row.language,
        named_buttons=bool(row.named_buttons),
    )


async def put(session: Session, user_id: int, preferences: Preferences) -> None:
    await session.run(_PUT, user_id=user_id, **asdict(preferences))
