"""Each player's settings, which hold everywhere."""

from dataclasses import dataclass

from sqlalchemy import Boolean, Column, Table, Text, bindparam, false, select

from data.backends.session import Session
from data.backends.statement import Statement, insertion, values_of
from data.columns import ID, metadata


@dataclass(frozen=True, slots=True)
class Preferences:
    theme: str = "classic"
    text_only: bool = False
    preview: bool = False
    memory_aid: bool = False
    private: bool = False
    language: str | None = None
    named_buttons: bool = False
    zone: str | None = None
    """The time zone that the player chose, if any. It sets their day in a DM and their reminder's hour."""


DEFAULTS = Preferences()

players = Table(
    "players",
    metadata,
    Column("user_id", ID, primary_key=True, autoincrement=False),
    Column("theme", Text, nullable=False),
    Column("text_only", Boolean, nullable=False),
    Column("preview", Boolean, nullable=False),
    Column("memory_aid", Boolean, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("language", Text),
    Column("named_buttons", Boolean, nullable=False, server_default=false()),
    Column("zone", Text),
)

_GET = Statement(select(players).where(players.c.user_id == bindparam("user_id")), into=Preferences)
_PUT = insertion(players, update=players.columns.keys()[1:])


async def get(session: Session, user_id: int) -> Preferences:
    return await session.first(_GET, user_id=user_id) or DEFAULTS


async def put(session: Session, user_id: int, preferences: Preferences) -> None:
    await session.run(_PUT, user_id=user_id, **values_of(preferences))
