"""Where each of a server's seasons begins."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import BigInteger, ColumnElement, bindparam, func, select

from data.backends.session import Session
from data.backends.statement import Statement, insertion
from data.tables.rankings import seasons
from data.times import moment, stored


@dataclass(frozen=True, slots=True)
class Season:
    number: int
    started_at: datetime
    """Games that begin from here on are in it."""
    first_day: int
    """So are the dailies from this one on."""


_HERE = seasons.c.server_id == bindparam("server_id", type_=BigInteger)
_ADD = insertion(seasons)
_ALL = Statement(select(seasons).where(_HERE).order_by(seasons.c.number))


def latest_where(begun: ColumnElement[bool]) -> ColumnElement[int]:
    """The number of the server's latest season that meets a condition, or else of the one before all that are kept."""
    latest = select(func.max(seasons.c.number)).where(_HERE, begun).scalar_subquery()
    return func.coalesce(latest, select(func.min(seasons.c.number) - 1).where(_HERE).scalar_subquery(), 1)


async def add(session: Session, server_id: int, season: Season) -> None:
    await session.run(
        _ADD,
        server_id=server_id,
        number=season.number,
        started_at=stored(season.started_at),
        first_day=season.first_day,
    )


async def of_server(session: Session, server_id: int) -> dict[int, Season]:
    """By number, oldest first. The earliest season has no start, and so is not among them."""
    rows = await session.run(_ALL, server_id=server_id)
    return {row.number: Season(row.number, moment(row.started_at), row.first_day) for row in rows}


async def get(session: Session, server_id: int, number: int) -> Season | None:
    return (await of_server(session, server_id)).get(number)
