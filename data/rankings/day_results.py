"""One daily in one server: its results, who is still playing it, and the server's streak up to it."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import BigInteger, ColumnElement, Integer, bindparam, case, func, or_, select

from data.backends.session import Session
from data.backends.statement import Statement
from data.periods import Period, Span
from data.rankings import boards
from data.rankings.averages import beats
from data.rankings.boards import RankingRow
from data.rankings.membership import is_listed, name_of
from data.rankings.streaks import MILESTONES
from data.rankings.tables import entries, short_days


@dataclass(frozen=True, slots=True)
class Player:
    user_id: int
    name: str | None
    streak: int
    """Its length after this daily, or 0 until that is played out."""


@dataclass(frozen=True, slots=True)
class DayResults:
    finished: list[RankingRow]
    """Best first."""
    playing: list[Player]
    at_milestones: list[Player]
    """Those whose streak reached a round number with this daily, longest first."""

    @property
    def spread(self) -> Counter[int | None]:
        """How many finished with each score. None is a loss."""
        return Counter(row.score for row in self.finished)

    @property
    def beat_their_marks(self) -> list[RankingRow]:
        """Those who were furthest above their average come first."""
        found = (row for row in self.finished if beats(row.score, row.mark))
        return sorted(found, key=lambda row: 0 if row.mark is None else row.mark - 10 * row.points)


_e = entries.c
_SERVER, _DAY = bindparam("server_id", type_=BigInteger), bindparam("day", type_=Integer)
_HERE = _e.server_id == _SERVER
_OF_DAILY = _HERE, _e.counts_on == _DAY, _e.day.is_not(None), is_listed(_e.user_id)
_PLAYERS = select(_e.user_id, name_of(_e.user_id), _e.streak).where(*_OF_DAILY).order_by(_e.streak.desc(), _e.user_id)
_PLAYING = Statement(_PLAYERS.where(_e.ended_at.is_(None), _e.closes_at > bindparam("now")), into=Player)
_AT_MILESTONES = Statement(_PLAYERS.where(or_(*(_e.streak == length for length in MILESTONES))), into=Player)
_BEST_GAME = Statement(
    select(_e.game_id, name_of(_e.user_id))
    .where(*_OF_DAILY, _e.score.is_not(None))
    .order_by(_e.score.desc(), _e.ended_at)
    .limit(1)
)


def _server_streak() -> Statement:
    """Counts the server's streak backwards. It skips a player's whole run at once, as all those days were played."""

    def leap(day: ColumnElement[int]) -> ColumnElement[int]:
        # A player's run passes over a short day that another may have played, so a leap stops short of one.
        short = select(func.max(short_days.c.day)).where(short_days.c.server_id == _SERVER, short_days.c.day < day)
        room = day - func.coalesce(short.correlate_except(short_days).scalar_subquery(), 0)
        length = case((_e.run < room, _e.run), else_=room)
        one = select(length).where(_HERE, _e.counts_on == day, _e.streak > 0, is_listed(_e.user_id)).limit(1)
        return func.coalesce(one.correlate_except(entries).scalar_subquery(), 0)

    short_ones = select(short_days.c.day).where(short_days.c.server_id == _SERVER)
    leaps = select(_DAY.label("day"), leap(_DAY).label("length")).cte("leaps", recursive=True)
    played = leaps.c.length > 0
    before = leaps.c.day - case((played, leaps.c.length), else_=1)
    leaps = leaps.union_all(select(before, leap(before)).where(or_(played, leaps.c.day.in_(short_ones))))
    return Statement(select(func.sum(leaps.c.length)))


SERVER_STREAK = _server_streak()


async def get(session: Session, server_id: int, day: int, now: datetime) -> DayResults:
    return DayResults(
        (await boards.daily(session, server_id, Span(Period.TODAY, day), boards.EVERYONE)).standings,
        list(await session.run(_PLAYING, server_id=server_id, day=day, now=now)),
        list(await session.run(_AT_MILESTONES, server_id=server_id, day=day)),
    )


async def best_game(session: Session, server_id: int, day: int) -> tuple[int, str | None] | None:
    """The ID of the first game to end with a daily's highest score, and its player's name."""
    return await session.first(_BEST_GAME, server_id=server_id, day=day)


async def server_streak(session: Session, server_id: int, day: int) -> int:
    """The number of days in a row, up to this one, on which someone who is listed played the daily out here."""
    return int(await session.value(SERVER_STREAK, server_id=server_id, day=day))
