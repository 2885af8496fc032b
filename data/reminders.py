"""Each player's reminder of the daily, and the time at which it is next due."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy import Column, Integer, Table, Text, bindparam, func, select

from data.backends.session import Session
from data.backends.statement import Statement, insertion, values_of
from data.columns import ID, Choice, Moment, metadata
from data.games import games
from data.outbox import Topic, Urgency
from data.timers import Timer

REMINDER_TIMER = Timer("reminder")
REMINDER_NOTE = Topic("reminder note", Urgency.REMINDER)
"""The subject of this note is the player, and its part is the player's day."""


class Stopped(StrEnum):
    """Why a reminder turned itself off."""

    CLOSED = "closed"
    IGNORED = "ignored"


@dataclass(frozen=True, slots=True, kw_only=True)
class Reminder:
    user_id: int
    hour: int | None = None
    """The hour to send at, by the clock in the player's own zone. None while the reminder is off."""
    language: str
    """The player's language when last seen, because Discord tells a player's language only in an interaction."""
    direct_id: int | None = None
    """The channel of the DM, so that it is opened only once."""
    due_at: datetime | None = None
    sent_day: int | None = None
    """The player's day on which the latest reminder was sent."""
    ignored: int = 0
    """How many reminders have been sent since the player was last known to have played."""
    stopped: Stopped | None = None


reminders = Table(
    "reminders",
    metadata,
    Column("user_id", ID, primary_key=True, autoincrement=False),
    Column("hour", Integer),
    Column("language", Text, nullable=False),
    Column("direct_id", ID),
    Column("due_at", Moment),
    Column("sent_day", Integer),
    Column("ignored", Integer, nullable=False),
    Column("stopped", Choice(Stopped)),
)

_r = reminders.c
_GET = Statement(select(reminders).where(_r.user_id == bindparam("user_id")), into=Reminder)
_PUT = insertion(reminders, update=reminders.columns.keys()[1:])
_DUE_BY = Statement(select(reminders).where(_r.due_at <= bindparam("moment")), into=Reminder)
_LATEST_DAILY = Statement(
    select(func.max(games.c.day)).where(games.c.user_id == bindparam("user_id"), games.c.day.is_not(None))
)


async def get(session: Session, user_id: int) -> Reminder | None:
    return await session.first(_GET, user_id=user_id)


async def put(session: Session, reminder: Reminder) -> None:
    await session.run(_PUT, **values_of(reminder))


async def due_by(session: Session, moment: datetime) -> list[Reminder]:
    return list(await session.run(_DUE_BY, moment=moment))


async def latest_daily(session: Session, user_id: int) -> int:
    """The highest daily that a player has opened, or 0."""
    return await session.value(_LATEST_DAILY, user_id=user_id) or 0
