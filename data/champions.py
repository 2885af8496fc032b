"""The winners of weeks, months and seasons, and the players to whom the bot gave the champion role."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from sqlalchemy import Boolean, Column, ColumnElement, Index, Integer, Table, and_, bindparam, delete, select, update

from data.backends.session import Row, Session
from data.backends.statement import Statement, insertion, values_of
from data.columns import ID, Choice, metadata
from data.outbox import State, Topic, Urgency, outbox
from data.periods import Period, Span
from data.rankings.tables import members, totals
from data.timers import Timer

SEASON_MESSAGE = Topic("season", Urgency.TABLE, timedelta(seconds=5))
SEASON_TIMER = Timer("season end")
ROLE_TIMER = Timer("champion role")
PASS_ON_TIMER = Timer("titles of a player")
"""Awards a server's titles again after an admin has changed which of one player's results count."""


class Honour(StrEnum):
    CHAMPION = "champion"
    IMPROVED = "improved"
    """This title goes to the player with the most points above their own average. Only a week has it."""


@dataclass(frozen=True, slots=True)
class Champion:
    user_id: int
    name: str | None
    points: int
    """A champion's points are their sum. The most improved player's are the tenths above their average, in all."""
    dailies: int
    honour: Honour = Honour.CHAMPION


@dataclass(frozen=True, slots=True)
class Title:
    span: Span
    day: int | None
    """The day of the table that announces the title."""
    winners: list[Champion]
    """The winners, without any who have since been hidden or have deleted their data."""

    def of(self, honour: Honour) -> list[Champion]:
        return [winner for winner in self.winners if winner.honour is honour]


@dataclass(frozen=True, slots=True)
class Holder:
    server_id: int
    user_id: int
    role_id: int
    erased: bool = False
    """Whether the player deleted their data, and this is kept only to take the role back."""


# A week, month or season whose winners have been chosen. It stays if they delete their data, so nobody replaces them.
titles = Table(
    "titles",
    metadata,
    Column("server_id", ID, primary_key=True),
    Column("period", Choice(Period), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("day", Integer),
    Index("titles_by_day", "server_id", "day"),
)

champions = Table(
    "champions",
    metadata,
    Column("server_id", ID, primary_key=True),
    Column("period", Choice(Period), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("user_id", ID, primary_key=True),
    Column("honour", Choice(Honour), primary_key=True),
    Column("points", Integer, nullable=False),
    Column("dailies", Integer, nullable=False, server_default="1"),
    Index("champions_by_player", "user_id"),
)

role_holders = Table(
    "role_holders",
    metadata,
    Column("server_id", ID, primary_key=True),
    Column("user_id", ID, primary_key=True),
    Column("role_id", ID, primary_key=True),
    Column("erased", Boolean, nullable=False),
    Index("role_holders_by_player", "user_id"),
    info={"outlives_deletion": True, "on_discord": True},
)


def _is_title(table: Table) -> ColumnElement[bool]:
    c = table.c
    return and_(c.server_id == bindparam("server"), c.period == bindparam("of_period"), c.number == bindparam("span"))


_c, _h = champions.c, role_holders.c
_ADD_TITLE = insertion(titles, update=[])
_ADD_CHAMPION = insertion(champions)
_TITLE = Statement(select(titles).where(_is_title(titles)))
_OF_SERVER = Statement(select(titles).where(titles.c.server_id == bindparam("server")))
_NAME_ON = Statement(update(titles).where(_is_title(titles)).values(day=bindparam("on_day")))
_NAMED_ON = Statement(select(titles).where(titles.c.server_id == bindparam("server"), titles.c.day == bindparam("day")))
_CHAMPIONS = Statement(
    select(_c.user_id, members.c.name, _c.points, _c.dailies, _c.honour)
    .outerjoin(members, and_(members.c.user_id == _c.user_id, members.c.server_id == _c.server_id))
    .where(_is_title(champions), members.c.hidden.is_not(True))
    .order_by(_c.user_id),
    into=Champion,
)
_UNSEAT = Statement(delete(champions).where(_is_title(champions), _c.honour == bindparam("of_honour")))
_WON_BY = Statement(select(champions).where(_c.user_id == bindparam("user_id")))
_RIVAL = select(totals).where(
    *(totals.c[name] == _c[name] for name in ("server_id", "period", "number")),
    totals.c.user_id != _c.user_id,
    totals.c.dailies > 0,
)
_CONTESTED = Statement(select(_c.honour).where(_c.user_id == bindparam("user_id"), _RIVAL.exists()))
_RESERVED = Statement(
    select(outbox.c.subject_id, outbox.c.part).where(
        outbox.c.topic == SEASON_MESSAGE.kind, outbox.c.state == State.AWAITED.value
    )
)
_HOLD = insertion(role_holders, update=["erased"])
_HOLDERS = Statement(select(role_holders).where(_h.server_id == bindparam("server_id")), into=Holder)
_HELD = Statement(select(role_holders).where(_h.user_id == bindparam("user_id")), into=Holder)
_RELEASE = Statement(
    delete(role_holders).where(*(column == bindparam(column.name) for column in role_holders.primary_key))
)


def _at(server_id: int, span: Span) -> dict[str, object]:
    return {"server": server_id, "of_period": span.period, "span": span.number}


async def _title(session: Session, row: Row) -> Title:
    span = Span(row.period, row.number)
    found = await session.run(_CHAMPIONS, **_at(row.server_id, span))
    return Title(span, row.day, list(found))


async def title(session: Session, server_id: int, span: Span) -> Title | None:
    row = await session.first(_TITLE, **_at(server_id, span))
    return None if row is None else await _title(session, row)


async def named_on(session: Session, server_id: int, day: int) -> list[Title]:
    return [await _title(session, row) for row in await session.run(_NAMED_ON, server=server_id, day=day)]


async def of_server(session: Session, server_id: int) -> list[Title]:
    return [await _title(session, row) for row in await session.run(_OF_SERVER, server=server_id)]


async def add(session: Session, server_id: int, span: Span, winners: Iterable[Champion]) -> None:
    key = {"server_id": server_id, "period": span.period, "number": span.number}
    await session.run(_ADD_TITLE, **key, day=None)
    for winner in winners:
        await session.run(_ADD_CHAMPION, **key, **values_of(winner))


async def unseat(session: Session, server_id: int, span: Span, honour: Honour) -> None:
    await session.run(_UNSEAT, **_at(server_id, span), of_honour=honour)


async def name_on(session: Session, server_id: int, span: Span, day: int) -> None:
    await session.run(_NAME_ON, **_at(server_id, span), on_day=day)


async def won_by(session: Session, user_id: int) -> set[tuple[int, Span, Honour]]:
    """What a player has won, each with the server's ID. Servers that hide the player are included."""
    rows = await session.run(_WON_BY, user_id=user_id)
    return {(row.server_id, Span(row.period, row.number), row.honour) for row in rows}


async def count_contested(session: Session, user_id: int) -> int:
    """How many titles a player has won in a period in which someone else also played a daily in that server."""
    return len(await session.run(_CONTESTED, user_id=user_id))


async def seasons_to_name(session: Session) -> list[tuple[int, int]]:
    """The server's ID and the number of each season whose winners are still to be named."""
    return [(row.subject_id, row.part) for row in await session.run(_RESERVED)]


async def holders(session: Session, server_id: int) -> list[Holder]:
    return list(await session.run(_HOLDERS, server_id=server_id))


async def held_by(session: Session, user_id: int) -> list[Holder]:
    return list(await session.run(_HELD, user_id=user_id))


async def hold(session: Session, holder: Holder) -> None:
    await session.run(_HOLD, **values_of(holder))


async def release(session: Session, holder: Holder) -> None:
    await session.run(_RELEASE, **values_of(holder))
