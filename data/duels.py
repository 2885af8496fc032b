"""Challenges and duels. A duel's deal and its result are in its two games."""

from dataclasses import asdict, dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy import BigInteger, bindparam, case, func, literal, or_, select, update

from data.backends.session import Row, Session
from data.backends.statement import Statement, insertion
from data.games import Kind
from data.tables.duels import duels
from data.tables.games import games
from data.times import moment, stored


class Stage(StrEnum):
    OPEN = "open"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"


@dataclass(frozen=True, slots=True, kw_only=True)
class Duel:
    """A player who deletes their data leaves None for their ID and name. So does the opponent of an open challenge."""

    id: int
    server_id: int | None
    channel_id: int
    message_id: int | None = None
    language: str
    challenger_id: int | None
    challenger_name: str | None
    opponent_id: int | None
    opponent_name: str | None
    stage: Stage = Stage.OPEN
    expires_at: datetime
    outdated: bool = False
    """Whether its public message needs an edit."""


@dataclass(frozen=True, slots=True)
class Rivalry:
    user_id: int
    name: str
    wins: int
    draws: int
    losses: int


_d = duels.c
_IS_DUEL = _d.id == bindparam("duel_id")
_USER = bindparam("user_id", type_=BigInteger)
_GET = Statement(select(duels).where(_IS_DUEL))
_PUT = insertion(duels, update=["opponent_id", "opponent_name", "stage", "expires_at", "outdated"])
_SET_MESSAGE = Statement(update(duels).where(_IS_DUEL).values(message_id=bindparam("message_id")))
_SET_OUTDATED = Statement(
    update(duels)
    .where(_IS_DUEL, _d.outdated != bindparam("now_is"))
    .values(outdated=bindparam("now_is"))
    .returning(_d.id)
)
_OPEN = select(duels).where(_d.stage == Stage.OPEN.value)
_OPEN_WITH = Statement(_OPEN.where(or_(_d.challenger_id == _USER, _d.opponent_id == _USER)))
_NEXT_TO_LAPSE = Statement(_OPEN.order_by(_d.expires_at).limit(1))
_ANY_OUTDATED = Statement(select(_d.id).where(_d.outdated == literal(True)).limit(1))


def _rivalries() -> Statement:
    own, other = games.alias("own"), games.alias("other")
    lead = func.coalesce(own.c.score, -1) - func.coalesce(other.c.score, -1)
    name = case((_d.challenger_id == other.c.user_id, _d.challenger_name), else_=_d.opponent_name)
    anyone = bindparam("rival_id", type_=BigInteger).is_(None)
    return Statement(
        select(other.c.user_id, func.max(name), *(func.count().filter(c) for c in (lead > 0, lead == 0, lead < 0)))
        .select_from(own.join(duels, _d.id == own.c.duel_id).join(other, other.c.duel_id == own.c.duel_id))
        .where(own.c.user_id == _USER, own.c.kind == Kind.DUEL.value, own.c.ended_at.is_not(None))
        .where(other.c.user_id != own.c.user_id, other.c.result.is_not(None))
        .where(or_(anyone, (other.c.user_id == bindparam("rival_id")) & (own.c.place_id == bindparam("place_id"))))
        .group_by(other.c.user_id)
        .order_by(func.count().desc(), other.c.user_id)
        .limit(5)
    )


RIVALRIES = _rivalries()


def duel_of(row: Row) -> Duel:
    values = row._asdict()
    values["stage"] = Stage(values["stage"])
    values["expires_at"] = moment(values["expires_at"])
    values["outdated"] = bool(values["outdated"])
    return Duel(**values)


async def get(session: Session, duel_id: int) -> Duel | None:
    row = await session.first(_GET, duel_id=duel_id)
    return None if row is None else duel_of(row)


async def put(session: Session, duel: Duel) -> None:
    await session.run(_PUT, **asdict(duel) | {"stage": duel.stage.value, "expires_at": stored(duel.expires_at)})


async def set_message(session: Session, duel_id: int, message_id: int) -> None:
    await session.run(_SET_MESSAGE, duel_id=duel_id, message_id=message_id)


async def set_outdated(session: Session, duel_id: int, outdated: bool) -> bool:
    """Whether this changed it, which tells the one caller who is to make the edit."""
    return bool(await session.run(_SET_OUTDATED, duel_id=duel_id, now_is=outdated))


async def any_outdated(session: Session) -> int | None:
    duel_id: int | None = await session.value(_ANY_OUTDATED)
    return duel_id


async def open_with(session: Session, user_id: int) -> list[Duel]:
    """The unanswered challenges from and to a player."""
    return [duel_of(row) for row in await session.run(_OPEN_WITH, user_id=user_id)]


async def next_to_lapse(session: Session) -> Duel | None:
    row = await session.first(_NEXT_TO_LAPSE)
    return None if row is None else duel_of(row)


async def rivalries(session: Session, user_id: int, rival_id: int | None = None, place_id: int = 0) -> list[Rivalry]:
    """A player's records against their most frequent opponents, or against one opponent in one place."""
    return [
        Rivalry(*row) for row in await session.run(RIVALRIES, user_id=user_id, rival_id=rival_id, place_id=place_id)
    ]
