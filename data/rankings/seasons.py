"""Where each of a server's seasons begins."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import BigInteger, ColumnElement, bindparam, func, select

from data.backends.session import Session
from data.backends.statement import Statement, insertion, values_of
from data.rankings.tables import seasons


@dataclass(frozen=True, slots=True)
class Season:
    number: int
    started_at: datetime
    """Games other than dailies belong to the season if they begin at or after this time."""
    first_day: int
    """The season's first daily."""


_HERE = seasons.c.server_id == bindparam("server_id", type_=BigInteger)
_ADD = insertion(seasons)
_ALL = Statement(select(seasons).where(_HERE).order_by(seasons.c.number), into=Season)


def latest_where(begun: ColumnElement[bool]) -> ColumnElement[int]:
    """The number of the latest season that meets a condition, or else of the one before the first that is stored."""
    latest = select(func.max(seasons.c.number)).where(_HERE, begun).scalar_subquery()
    return func.coalesce(latest, select(func.min(seasons.c.number) - 1).where(_HERE).scalar_subquery(), 1)


async def add(session: Session, server_id: int, season: Season) -> None:
    await session.run(_ADD, server_id=server_id, **values_of(season))


async def of_server(session: Session, server_id: int) -> dict[int, Season]:
    """A server's seasons by number, oldest first. The first season has no stored start, and is left out."""
    return {season.number: season for season in await session.run(_ALL, server_id=server_id)}


async def get(session: Session, server_id: int, number: int) -> Season | None:
    return (await of_server(session, server_id)).get(number)
