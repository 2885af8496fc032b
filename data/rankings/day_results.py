"""One daily in one venue: its results, who is still playing it, and the venue's streak up to it.

Each query reads a few rows, however many people play.
"""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Integer,
    Select,
    bindparam,
    case,
    func,
    literal,
    or_,
    select,
    text,
    union_all,
)

from data.backends.session import Row, Session
from data.backends.statement import Statement
from data.rankings import excused
from data.rankings.averages import average
from data.rankings.boards import Page, RankingRow, Viewpoint
from data.rankings.day_scores import LOST, SCORE
from data.rankings.membership import UNLISTED_MEMBERS, is_listed, name_of
from data.rankings.tables import AT_MILESTONE, day_scores, entries, members

MOST_NAMES = 30
"""The lists of players in `DayResults` stop at this length."""


@dataclass(frozen=True, slots=True)
class Player:
    user_id: int
    name: str | None
    streak: int = 0


@dataclass(frozen=True, slots=True)
class DayResults:
    finished: list[RankingRow]
    """The first rows of the day's ranking."""
    spread: Counter[int | None]
    """How many players finished with each score. None is a loss."""
    playing: list[Player]
    at_milestones: list[Player]
    """The players whose streak reached a round number with this daily, longest first."""


_e, _d = entries.c, day_scores.c
_SERVER, _DAY = bindparam("server_id", type_=BigInteger), bindparam("day", type_=Integer)
_HERE, _LISTED = _e.server_id == _SERVER, is_listed(_e.user_id)
_FINISHED = _HERE, _e.day == _DAY, _e.ended_at.is_not(None)


def _results(chosen: Select[Any, Any]) -> Statement:
    c = (rows := chosen.subquery("chosen")).c
    return Statement(select(rows, name_of(c.user_id), average(c.user_id, _DAY).label("mark")).order_by(c.user_id))


_OF_MEMBER = select(SCORE).where(*_FINISHED, _e.user_id == members.c.user_id).scalar_subquery()
_counts = union_all(
    select(_d.score, _d.players).where(_d.server_id == _SERVER, _d.day == _DAY),
    UNLISTED_MEMBERS.with_only_columns(_OF_MEMBER, literal(-1), maintain_column_froms=True),
).subquery("counts")
_SPREAD = Statement(
    select(_counts.c.score, func.sum(_counts.c.players)).group_by(_counts.c.score).order_by(_counts.c.score.desc())
)
_RESULTS = select(_e.user_id, _e.score).where(*_FINISHED, _LISTED)
_SOME = _RESULTS.order_by(_e.user_id).limit(bindparam("count")).offset(bindparam("skip"))
_WITH_SCORE, _LOSSES = _results(_SOME.where(_e.score == bindparam("score"))), _results(_SOME.where(_e.score.is_(None)))
_OWN = _results(_RESULTS.where(_e.user_id == bindparam("user_id")))
_PLAYERS = select(_e.user_id, name_of(_e.user_id)).where(_HERE, _e.counts_on == _DAY, _LISTED).limit(MOST_NAMES)
_PLAYING = Statement(
    _PLAYERS.where(_e.ended_at.is_(None), or_(_e.closes_at.is_(None), _e.closes_at > bindparam("now"))).order_by(
        _e.user_id
    ),
    into=Player,
)
_AT_MILESTONES = Statement(
    _PLAYERS.add_columns(_e.streak).where(text(AT_MILESTONE)).order_by(_e.streak.desc(), _e.user_id.desc()), into=Player
)
_BEST_GAME = Statement(
    select(_e.game_id, name_of(_e.user_id))
    .where(*_FINISHED, _LISTED, _e.score == bindparam("score"))
    .order_by(_e.ended_at)
    .limit(1)
)


def _venue_streak() -> Statement:
    """Counts a venue's streak backwards. It skips a player's whole run at once, since all those days were played."""

    def leap(day: ColumnElement[int]) -> ColumnElement[int]:
        run = select(_e.run).where(_HERE, _e.counts_on == day, _e.run > 0, _LISTED).limit(1)
        return func.coalesce(run.correlate_except(entries).scalar_subquery(), 0)

    leaps = select(_DAY.label("day"), leap(_DAY).label("length")).cte("leaps", recursive=True)
    played = leaps.c.length > 0
    before = leaps.c.day - case((played, leaps.c.length), else_=1)
    leaps = leaps.union_all(select(before, leap(before)).where(or_(played, leaps.c.day.in_(excused.IN_VENUE))))
    return Statement(select(func.sum(leaps.c.length)))


_VENUE_STREAK = _venue_streak()


async def spread(session: Session, venue_id: int, day: int) -> Counter[int | None]:
    """How many listed players finished with each score, best first. None is a loss."""
    rows = await session.run(_SPREAD, server_id=venue_id, day=day)
    return Counter({None if score == LOST else score: int(players) for score, players in rows if players > 0})


def _row(rank: int, found: Row) -> RankingRow:
    return RankingRow(rank, found.user_id, found.name, found.score or 0, int(found.score is not None), 1, found.mark)


async def _page(session: Session, venue_id: int, day: int, view: Viewpoint, counts: Counter[int | None]) -> Page:
    rows, ranks, above, at = list[RankingRow](), {}, 0, {"server_id": venue_id, "day": day}
    for score, players in counts.items():
        ranks[score], skip = above + 1, max(0, view.skip - above)
        if skip < players and (count := view.count - len(rows)):
            found = await session.run(
                _LOSSES if score is None else _WITH_SCORE, **at, score=score, skip=skip, count=count
            )
            rows += [_row(above + 1, each) for each in found]
        above += players
    own = await session.first(_OWN, **at, user_id=view.user_id) if view.user_id else None
    return Page(rows, _row(ranks[own.score], own) if own and own.score in ranks else None, above)


async def page(session: Session, venue_id: int, day: int, view: Viewpoint) -> Page:
    """A page of the day's ranking."""
    return await _page(session, venue_id, day, view, await spread(session, venue_id, day))


async def get(session: Session, venue_id: int, day: int, now: datetime, rows: int = 5) -> DayResults:
    counts = await spread(session, venue_id, day)
    return DayResults(
        (await _page(session, venue_id, day, Viewpoint(count=rows), counts)).standings,
        counts,
        list(await session.run(_PLAYING, server_id=venue_id, day=day, now=now)),
        list(await session.run(_AT_MILESTONES, server_id=venue_id, day=day)),
    )


async def best_game(session: Session, venue_id: int, day: int) -> tuple[int, str | None] | None:
    """The ID of the first game to end with a daily's highest score, and its player's name."""
    best = next(iter(await spread(session, venue_id, day)), None)
    return await session.first(_BEST_GAME, server_id=venue_id, day=day, score=best)


async def venue_streak(session: Session, venue_id: int, day: int, *, is_open: bool = False) -> int:
    """The number of days in a row, up to this one, on which a listed player's daily was played out and counted here.

    A day that is still open has not broken the streak.
    """
    length = int(await session.value(_VENUE_STREAK, server_id=venue_id, day=day))
    return await venue_streak(session, venue_id, day - 1) if is_open and not length else length
