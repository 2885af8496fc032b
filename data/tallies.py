"""Counts over a player's ranked games, at a cost that does not grow with their number.

The latest games are counted each time. The older ones are counted once, and that count is stored. It is only a copy,
so removing a row changes no figure.
"""

from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import BigInteger, Column, Integer, Table, bindparam, func, select

from data.backends.database import Database
from data.backends.session import Session
from data.backends.statement import Statement, insertion
from data.columns import EPOCH, ID, Moment, metadata
from data.dailies import dailies
from data.games import RANKED, Kind, games
from data.rankings.tables import strikes
from engine import BEST_SCORE

_COUNTED_AFRESH = 100
_FOR_EVER = datetime(9999, 1, 1, tzinfo=UTC)


class Tally(NamedTuple):
    games: int = 0
    wins: int = 0
    perfects: int = 0
    coach_wins: int = 0
    """The dailies in which the player scored more than the coach."""
    best: int | None = None

    def plus(self, other: "Tally") -> "Tally":
        return Tally(
            self.games + other.games,
            self.wins + other.wins,
            self.perfects + other.perfects,
            self.coach_wins + other.coach_wins,
            max((best for best in (self.best, other.best) if best is not None), default=None),
        )


tallies = Table(
    "tallies",
    metadata,
    Column("user_id", ID, primary_key=True, autoincrement=False),
    # The row counts the games that had ended by this time.
    Column("counted_until", Moment, nullable=False),
    Column("games", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("perfects", Integer, nullable=False),
    Column("coach_wins", Integer, nullable=False),
    Column("best", Integer),
)

_g = games.c
_OWN_SINCE = _g.user_id == bindparam("user_id"), _g.ended_at > bindparam("since")
_STRUCK_HERE = select(strikes.c.game_id).where(strikes.c.server_id == bindparam("venue_id", type_=BigInteger))
_GET = Statement(
    select(tallies).where(tallies.c.user_id == bindparam("user_id")),
    into=lambda user_id, counted_until, **counts: (counted_until, Tally(**counts)),
)
_PUT = insertion(tallies, update=tallies.columns.keys()[1:])
_COUNT = Statement(
    select(
        func.count().label("games"),
        func.count(_g.score).label("wins"),
        func.count().filter(_g.score == BEST_SCORE).label("perfects"),
        func.count().filter(_g.score > dailies.c.par).label("coach_wins"),
        func.max(_g.score).label("best"),
    )
    .select_from(games.outerjoin(dailies, dailies.c.day == _g.day))
    .where(*_OWN_SINCE, _g.ended_at <= bindparam("until"), RANKED, _g.id.not_in(_STRUCK_HERE)),
    into=Tally,
)
_NEWEST_OLD_GAME = Statement(
    select(_g.ended_at).where(*_OWN_SINCE).order_by(_g.ended_at.desc()).offset(bindparam("skip")).limit(1)
)
_PERFECT_DEALS = Statement(
    select(_g.code).where(
        *_OWN_SINCE, _g.score == BEST_SCORE, RANKED, _g.kind != Kind.DAILY, _g.id.not_in(_STRUCK_HERE)
    )
)


async def _stored(session: Session, user_id: int) -> tuple[datetime, Tally]:
    return await session.first(_GET, user_id=user_id) or (EPOCH, Tally())


async def count(
    session: Session, user_id: int, venue_id: int | None = None, since: datetime = EPOCH, until: datetime = _FOR_EVER
) -> Tally:
    """Count a player's games one by one, leaving out those that are struck in the venue."""
    [tally] = await session.run(_COUNT, user_id=user_id, venue_id=venue_id, since=since, until=until)
    return tally


async def of_player(database: Database, user_id: int) -> Tally:
    """Count all of a player's games, and add to the stored count those that are no longer among the latest."""
    since, earlier = await _stored(database.reads, user_id)
    if await database.reads.first(_NEWEST_OLD_GAME, user_id=user_id, since=since, skip=_COUNTED_AFRESH):
        async with database.transaction(user_id) as session:
            # Both are read again under the lock, so that nothing is stored for a player who has just been deleted.
            since, earlier = await _stored(session, user_id)
            if old := await session.first(_NEWEST_OLD_GAME, user_id=user_id, since=since, skip=_COUNTED_AFRESH):
                since, earlier = old.ended_at, earlier.plus(await count(session, user_id, None, since, old.ended_at))
                await session.run(_PUT, user_id=user_id, counted_until=since, **earlier._asdict())
    return earlier.plus(await count(database.reads, user_id, None, since))


async def perfect_deals(session: Session, user_id: int, venue_id: int | None, since: datetime) -> list[str]:
    """The codes of a player's perfect games since a time, apart from dailies and those struck in the venue."""
    return [row.code for row in await session.run(_PERFECT_DEALS, user_id=user_id, venue_id=venue_id, since=since)]
