"""Checks the rankings' stored results, streaks and totals against the games, and rebuilds them.

The bot may be running meanwhile.
"""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import ColumnElement, Select, Subquery, and_, case, delete, except_, func, or_, select, union, update

from data.backends.targets import is_postgres
from data.games import games
from data.rankings.entries import PLAYED_OUT
from data.rankings.tables import entries, short_days, totals
from data.rankings.totals import sums
from data.upkeep.maintenance import maintenance

_e, _g = entries.c, games.c
_WRONG_RESULT = and_(
    _e.game_id == _g.id,
    or_(_e.ended_at.is_distinct_from(_g.ended_at), _e.score.is_distinct_from(_g.score), _e.played_out != PLAYED_OUT),
)


def _true_streaks(here: ColumnElement[bool]) -> Subquery:
    """Two dailies are in one streak if the player had missed as many full days before the one as before the other."""
    short = select(func.count()).where(short_days.c.server_id == _e.server_id)
    full_days = _e.day - short.where(short_days.c.day <= _e.day).scalar_subquery()
    played = case((_e.played_out, 1 - short.where(short_days.c.day == _e.day).scalar_subquery()), else_=0)
    missed = full_days - func.sum(played).over(partition_by=_e.user_id, order_by=_e.day)
    days = (
        select(_e.game_id, _e.user_id, _e.day, _e.played_out, _e.streak, missed.label("missed"))
        .where(here, _e.day.is_not(None))
        .subquery()
        .c
    )
    length = func.count().filter(days.played_out).over(partition_by=(days.user_id, days.missed), order_by=days.day)
    true = case((days.played_out, length), else_=0)
    return select(days.game_id, days.streak.label("stored"), true.label("streak")).subquery()


def _differences(server_id: int) -> list[Select[Any]]:
    here = _e.server_id == server_id
    streaks, true = _true_streaks(here), sums(here).subquery().select()
    kept = select(totals).where(totals.c.server_id == server_id)
    return [
        select(_e.game_id).where(here, _WRONG_RESULT),
        select(streaks.c.game_id).where(streaks.c.stored != streaks.c.streak),
        except_(true, kept).subquery().select(),
        except_(kept, true).subquery().select(),
    ]


async def miscounted(target: str) -> list[int]:
    """The IDs of the servers whose rankings differ from their games. It changes nothing."""
    wrong = []
    async with maintenance(target, write=False) as connection:
        for server_id in (await connection.scalars(union(select(_e.server_id), select(totals.c.server_id)))).all():
            if any([(await connection.execute(query.limit(1))).first() for query in _differences(server_id)]):
                wrong.append(server_id)
    return sorted(wrong)


async def recount(target: str, server_ids: Iterable[int]) -> None:
    """Rebuild some servers' rankings from their games, each in a transaction of its own."""
    for server_id in server_ids:
        here = _e.server_id == server_id
        streaks = _true_streaks(here)
        async with maintenance(target, write=True) as connection:
            if is_postgres(target):
                # A game that ends meanwhile waits, and then adds itself to the new totals.
                await connection.exec_driver_sql("LOCK TABLE entries IN EXCLUSIVE MODE")
            for statement in (
                update(entries)
                .where(here, _WRONG_RESULT)
                .values(ended_at=_g.ended_at, score=_g.score, played_out=PLAYED_OUT),
                update(entries)
                .where(here, _e.game_id == streaks.c.game_id, streaks.c.stored != streaks.c.streak)
                .values(streak=streaks.c.streak),
                delete(totals).where(totals.c.server_id == server_id),
                totals.insert().from_select(totals.c.keys(), sums(here)),
            ):
                await connection.execute(statement)
