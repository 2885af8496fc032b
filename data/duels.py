"""Challenges and duels. A duel's deal and its result are in its two games."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Index,
    Table,
    Text,
    bindparam,
    case,
    delete,
    exists,
    false,
    func,
    or_,
    select,
    true,
    update,
)

from data.backends.session import Session
from data.backends.statement import Statement, insertion, values_of
from data.columns import ID, Choice, Moment, metadata
from data.games import games
from data.outbox import Topic, Urgency
from data.timers import Timer

DUEL_MESSAGE = Topic("duel", Urgency.TURN, forgettable=True)
DUEL_NOTICE = Topic("duel notice", Urgency.POST)
"""The note that tells a player that their duel is accepted or decided. Its key's part is the player's ID."""
LAPSE = Timer("duel lapse")


class DuelStage(StrEnum):
    OPEN = "open"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"


@dataclass(frozen=True, slots=True, kw_only=True)
class Duel:
    """A challenge or a duel. A side lacks an ID and a name if anyone may take it, or its player deleted their data."""

    id: int
    server_id: int | None
    channel_id: int
    language: str
    challenger_id: int | None
    challenger_name: str | None
    opponent_id: int | None
    opponent_name: str | None
    stage: DuelStage = DuelStage.OPEN
    expires_at: datetime
    challenger_opened: bool = False
    opponent_opened: bool = False

    @property
    def venue_id(self) -> int:
        return self.server_id or self.channel_id

    def opened_by(self, user_id: int) -> bool:
        return self.challenger_opened if user_id == self.challenger_id else self.opponent_opened

    def rival_of(self, user_id: int) -> tuple[int | None, str | None]:
        """The ID and name of this player's opponent."""
        if user_id == self.challenger_id:
            return self.opponent_id, self.opponent_name
        return self.challenger_id, self.challenger_name


@dataclass(frozen=True, slots=True)
class Rivalry:
    user_id: int
    name: str
    wins: int
    draws: int
    losses: int


duels = Table(
    "duels",
    metadata,
    Column("id", ID, primary_key=True, autoincrement=False),
    Column("server_id", ID),
    Column("channel_id", ID, nullable=False),
    Column("language", Text, nullable=False),
    Column("challenger_id", ID),
    Column("challenger_name", Text),
    Column("opponent_id", ID),
    Column("opponent_name", Text),
    Column("stage", Choice(DuelStage), nullable=False),
    Column("expires_at", Moment, nullable=False),
    Column("challenger_opened", Boolean, nullable=False, server_default=false()),
    Column("opponent_opened", Boolean, nullable=False, server_default=false()),
    Index("duels_by_challenger", "challenger_id"),
    Index("duels_by_opponent", "opponent_id"),
    Index("duels_by_stage", "stage", "expires_at"),
    info={"players": {"challenger_id": "challenger_name", "opponent_id": "opponent_name"}},
)

_d = duels.c
_IS_DUEL = _d.id == bindparam("duel_id")
_USER = bindparam("user_id", type_=BigInteger)
_GET = Statement(select(duels).where(_IS_DUEL), into=Duel)
_PUT = insertion(duels, update=["stage", "opponent_id", "opponent_name", "expires_at"])
_INVOLVES = or_(_d.challenger_id == _USER, _d.opponent_id == _USER)
_REMOVE_UNSHARED = Statement(
    delete(duels)
    .where(_INVOLVES, or_(_d.stage != DuelStage.ACCEPTED, _d.challenger_id.is_(None), _d.opponent_id.is_(None)))
    .returning(_d.id)
)
_GOING = exists().where(games.c.duel_id == _d.id, games.c.result.is_(None))
_UNDECIDED = Statement(select(duels).where(_INVOLVES, or_(_d.stage == DuelStage.OPEN, _GOING)), into=Duel)
_ACCEPTED = Statement(select(_d.id).where(_INVOLVES, _d.stage == DuelStage.ACCEPTED))
_SET_OPENED = Statement(
    update(duels)
    .where(_d.id == select(games.c.duel_id).where(games.c.id == bindparam("game_id")).scalar_subquery())
    .values(
        challenger_opened=case((_d.challenger_id == _USER, true()), else_=_d.challenger_opened),
        opponent_opened=case((_d.opponent_id == _USER, true()), else_=_d.opponent_opened),
    )
)


def _rivalries() -> Statement[Rivalry]:
    own, other = games.alias("own"), games.alias("other")
    lead = func.coalesce(own.c.score, -1) - func.coalesce(other.c.score, -1)
    name = case((_d.challenger_id == other.c.user_id, _d.challenger_name), else_=_d.opponent_name)
    rival = case((_d.challenger_id == _USER, _d.opponent_id), else_=_d.challenger_id)
    anyone = bindparam("rival_id", type_=BigInteger).is_(None)
    outcomes = {"wins": lead > 0, "draws": lead == 0, "losses": lead < 0}
    counts = (func.count().filter(condition).label(outcome) for outcome, condition in outcomes.items())
    return Statement(
        select(other.c.user_id, func.max(name).label("name"), *counts)
        .select_from(own.join(duels, _d.id == own.c.duel_id).join(other, other.c.duel_id == own.c.duel_id))
        # The query reaches the player's games only through their duels, so that it never reads their other games.
        .where(_INVOLVES, other.c.user_id == rival, own.c.user_id != other.c.user_id)
        .where(own.c.result.is_not(None), other.c.result.is_not(None))
        .where(or_(anyone, (other.c.user_id == bindparam("rival_id")) & (own.c.venue_id == bindparam("venue_id"))))
        .group_by(other.c.user_id)
        .order_by(func.count().desc(), other.c.user_id)
        .limit(5),
        into=Rivalry,
    )


RIVALRIES = _rivalries()


async def get(session: Session, duel_id: int) -> Duel | None:
    return await session.first(_GET, duel_id=duel_id)


async def put(session: Session, duel: Duel) -> None:
    """Store a challenge or a duel. To change one, read it first in a transaction that locks its ID."""
    await session.run(_PUT, **values_of(duel))


async def set_opened(session: Session, game_id: int, user_id: int) -> None:
    """Note that a game's board has reached its player. Nothing happens if it belongs to no duel."""
    await session.run(_SET_OPENED, game_id=game_id, user_id=user_id)


async def remove_unshared(session: Session, user_id: int) -> list[int]:
    """Remove a player's duels, except accepted ones that the other player still has. Returns their IDs."""
    return [row.id for row in await session.run(_REMOVE_UNSHARED, user_id=user_id)]


async def undecided(session: Session, user_id: int) -> list[Duel]:
    """A player's unanswered challenges, and their duels in which either side has yet to finish."""
    return list(await session.run(_UNDECIDED, user_id=user_id))


async def accepted(session: Session, user_id: int) -> set[int]:
    """The IDs of a player's duels, finished or not."""
    return {row.id for row in await session.run(_ACCEPTED, user_id=user_id)}


async def rivalries(session: Session, user_id: int, rival_id: int | None = None, venue_id: int = 0) -> list[Rivalry]:
    """A player's records against their most frequent opponents, or against one opponent in one venue."""
    return list(await session.run(RIVALRIES, user_id=user_id, rival_id=rival_id, venue_id=venue_id))
