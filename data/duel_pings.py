"""The challenges of the last day that a player has not accepted, which decide whether another may ping them."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Boolean, Column, Index, Table, bindparam, delete, func, or_, select, update

from data.backends.session import Session
from data.backends.statement import Statement, insertion
from data.columns import ID, Moment, metadata
from data.duels import Duel
from data.timers import Timer

OLD_PINGS = Timer("old pings")


@dataclass(frozen=True, slots=True)
class Ping:
    challenger_id: int | None
    """The player who sent the challenge, or None once they have deleted their data."""
    declined: bool
    expires_at: datetime


# A row belongs to the challenged player, so a challenger cannot reset the limit by deleting their own data.
duel_pings = Table(
    "duel_pings",
    metadata,
    Column("duel_id", ID, primary_key=True, autoincrement=False),
    Column("user_id", ID, nullable=False),
    Column("challenger_id", ID),
    Column("declined", Boolean, nullable=False),
    Column("expires_at", Moment, nullable=False),
    # The challenge's server or chat. Once its challenger has deleted their data, the ping counts for everyone there.
    Column("venue_id", ID),
    Index("duel_pings_by_player", "user_id"),
    Index("duel_pings_by_challenger", "challenger_id"),
    Index("duel_pings_expiring", "expires_at"),
    info={"players": {"challenger_id": None}},
)

_p = duel_pings.c
_IS_DUEL, _TO_PLAYER = _p.duel_id == bindparam("of_duel"), _p.user_id == bindparam("user_id")
_ADD = insertion(duel_pings)
_IN_FORCE = Statement(select(duel_pings).where(_TO_PLAYER, _p.expires_at > bindparam("now")), into=Ping)
_BY_THEM = or_(
    _p.challenger_id == bindparam("challenger_id"), _p.challenger_id.is_(None) & (_p.venue_id == bindparam("venue_id"))
)
_PINGED = Statement(select(func.count(_p.user_id.distinct())).where(_BY_THEM, _p.expires_at > bindparam("after")))
_DECLINE = Statement(update(duel_pings).where(_IS_DUEL).values(declined=True, expires_at=bindparam("until")))
_REMOVE = Statement(delete(duel_pings).where(_IS_DUEL))
_CLEAR = Statement(delete(duel_pings).where(_TO_PLAYER, _p.challenger_id == bindparam("challenger_id")))
_NEXT_EXPIRY = Statement(select(func.min(_p.expires_at)))
_EXPIRE = Statement(delete(duel_pings).where(_p.expires_at <= bindparam("now")))


async def add(session: Session, duel: Duel, until: datetime) -> None:
    who = {"user_id": duel.opponent_id, "challenger_id": duel.challenger_id, "venue_id": duel.venue_id}
    await session.run(_ADD, duel_id=duel.id, **who, declined=False, expires_at=until)


async def people_pinged(session: Session, challenger_id: int, venue_id: int, after: datetime) -> int:
    """How many people have a ping from this challenger that expires after a moment."""
    return int(await session.value(_PINGED, challenger_id=challenger_id, venue_id=venue_id, after=after))


async def in_force(session: Session, user_id: int, now: datetime) -> list[Ping]:
    return list(await session.run(_IN_FORCE, user_id=user_id, now=now))


async def decline(session: Session, duel_id: int, until: datetime) -> None:
    await session.run(_DECLINE, of_duel=duel_id, until=until)


async def remove(session: Session, duel_id: int) -> None:
    await session.run(_REMOVE, of_duel=duel_id)


async def clear(session: Session, challenger_id: int, user_id: int) -> None:
    await session.run(_CLEAR, user_id=user_id, challenger_id=challenger_id)


async def next_expiry(session: Session) -> datetime | None:
    when: datetime | None = await session.value(_NEXT_EXPIRY)
    return when


async def expire(session: Session, now: datetime) -> None:
    await session.run(_EXPIRE, now=now)
