"""Checks the rankings' stored results, streaks and totals against the games, and rebuilds them.

The bot may be running meanwhile.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from sqlalchemy import Select, and_, bindparam, delete, except_, or_, select, union, update
from sqlalchemy.ext.asyncio import AsyncConnection

from data.backends.database import EVERYTHING
from data.backends.targets import is_postgres
from data.facts import facts
from data.games import games
from data.rankings.entries import RESULT
from data.rankings.streaks import FIRST_REST_DAY, Rules, Streak
from data.rankings.tables import entries, short_days, totals
from data.rankings.totals import sums
from data.upkeep.maintenance import maintenance

_ROWS_AT_ONCE = 5_000
_e, _g = entries.c, games.c
_WRONG_RESULT = and_(_e.game_id == _g.id, or_(*(_e[name].is_distinct_from(true) for name, true in RESULT.items())))


async def _wrong_streaks(connection: AsyncConnection, server_id: int) -> list[dict[str, int]]:
    """The right values for each of a server's entries whose stored streak is wrong."""
    short = await connection.scalars(select(short_days.c.day).where(short_days.c.server_id == server_id))
    first_rest_day = await connection.scalar(select(facts.c.value).where(facts.c.name == FIRST_REST_DAY))
    rules, latest, wrong = Rules(frozenset(short), int(first_rest_day or 0)), defaultdict[int, Streak](Streak), []
    dailies = select(_e.game_id, _e.user_id, _e.day, _e.played_out, _e.streak, _e.run, _e.rests)
    rows = await connection.stream(dailies.where(_e.server_id == server_id, _e.day.is_not(None)).order_by(_e.counts_on))
    async for some in rows.partitions(_ROWS_AT_ONCE):
        for game_id, user_id, day, played_out, *stored in some:
            true = Streak()
            if played_out:
                true = latest[user_id] = rules.after(latest[user_id], day)
            if stored != [true.length, true.run, true.rests]:
                wrong.append({"game": game_id, "streak": true.length, "run": true.run, "rests": true.rests})
    return wrong


def _differences(server_id: int) -> list[Select[Any]]:
    here = _e.server_id == server_id
    true = sums(here).subquery().select()
    kept = select(totals).where(totals.c.server_id == server_id)
    return [
        select(_e.game_id).where(here, _WRONG_RESULT),
        except_(true, kept).subquery().select(),
        except_(kept, true).subquery().select(),
    ]


async def miscounted(target: str) -> list[int]:
    """The IDs of the servers whose rankings differ from their games. It changes nothing."""
    wrong = []
    async with maintenance(target, write=False) as connection:
        for server_id in (await connection.scalars(union(select(_e.server_id), select(totals.c.server_id)))).all():
            found = [(await connection.execute(query.limit(1))).first() for query in _differences(server_id)]
            if any(found) or await _wrong_streaks(connection, server_id):
                wrong.append(server_id)
    return sorted(wrong)


async def recount(target: str, server_ids: Iterable[int]) -> None:
    """Rebuild some servers' rankings from their games, each in a transaction of its own."""
    for server_id in server_ids:
        here = _e.server_id == server_id
        async with maintenance(target, write=True) as connection:
            if is_postgres(target):
                # A game that ends meanwhile waits, and then adds itself to the new totals.
                await connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({EVERYTHING})")
            for statement in (
                update(entries).where(here, _WRONG_RESULT).values(RESULT),
                delete(totals).where(totals.c.server_id == server_id),
                totals.insert().from_select(totals.c.keys(), sums(here)),
            ):
                await connection.execute(statement)
            if streaks := await _wrong_streaks(connection, server_id):
                await connection.execute(update(entries).where(here, _e.game_id == bindparam("game")), streaks)
