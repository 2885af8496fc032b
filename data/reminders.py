"""Each player's reminder of the daily, and when it is next looked at."""

from dataclasses import asdict, dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy import bindparam, func, select

from data.backends.session import Row, Session
from data.backends.statement import Statement, insertion
from data.tables.games import games
from data.tables.reminders import reminders
from data.times import moment, stored

SOURCE = "reminders"


class Stopped(StrEnum):
    """Why a reminder turned itself off."""

    CLOSED = "closed"
    IGNORED = "ignored"


@dataclass(frozen=True, slots=True, kw_only=True)
class Reminder:
    user_id: int
    zone: str
    hour: int | None = None
    """By the clock in `zone`. None while it is off."""
    language: str
    """As last seen, because Discord tells a player's language only in an interaction."""
    server_id: int | None = None
    """The server whose date it goes by. With none, that is UTC's."""
    channel_id: int | None = None
    """Where in that server it was asked for."""
    direct_id: int | None = None
    """The channel of the DM, so that it is opened only once."""
    due_at: datetime | None = None
    sent_day: int | None = None
    """The daily of the last one sent."""
    ignored: int = 0
    """How many have been sent since the player was last known to have played."""
    stopped: Stopped | None = None


_r = reminders.c
_GET = Statement(select(reminders).where(_r.user_id == bindparam("user_id")))
_PUT = insertion(reminders, update=reminders.columns.keys()[1:], wakes=SOURCE)
_ON = select(reminders).where(_r.due_at.is_not(None)).limit(1)
_SOONEST, _FURTHEST = Statement(_ON.order_by(_r.due_at)), Statement(_ON.order_by(_r.due_at.desc()))
_LATEST_DAILY = Statement(
    select(func.max(games.c.day)).where(games.c.user_id == bindparam("user_id"), games.c.day.is_not(None))
)


def _reminder(row: Row | None) -> Reminder | None:
    if row is None:
        return None
    return Reminder(**row._asdict() | {"due_at": moment(row.due_at), "stopped": row.stopped and Stopped(row.stopped)})


async def get(session: Session, user_id: int) -> Reminder | None:
    return _reminder(await session.first(_GET, user_id=user_id))


async def put(session: Session, reminder: Reminder) -> None:
    converted = {"due_at": stored(reminder.due_at), "stopped": reminder.stopped and reminder.stopped.value}
    await session.run(_PUT, **asdict(reminder) | converted)


async def soonest(session: Session) -> Reminder | None:
    return _reminder(await session.first(_SOONEST))


async def furthest(session: Session) -> Reminder | None:
    return _reminder(await session.first(_FURTHEST))


async def latest_daily(session: Session, user_id: int) -> int:
    """The highest daily that a player has opened, or 0."""
    return await session.value(_LATEST_DAILY, user_id=user_id) or 0
