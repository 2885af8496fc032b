"""Checks what the rankings have stored against the games, and rebuilds it. The bot may be running meanwhile."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import Select, SelectBase, Table, and_, case, delete, except_, func, or_, select, union, update

from data.games import games
from data.rankings import day_scores, forms, tables, totals
from data.rankings.entries import LONGEST_RUN, RESULT
from data.rankings.participants import AVERAGE
from data.rankings.tables import entries, participants, past_streaks
from data.upkeep.maintenance import maintenance

_e, _g, _p = entries.c, games.c, participants.c
_WRONG_RESULT = and_(_e.game_id == _g.id, or_(*(_e[name].is_distinct_from(true) for name, true in RESULT.items())))
_IN_A_RUN = _e.day.is_not(None) & _e.played_out
_WRONG_RUN = case((_IN_A_RUN, ~_e.run.between(1, LONGEST_RUN)), else_=_e.run != 0)


def _sums(server_id: int) -> dict[Table, SelectBase]:
    """Each table that only adds up a venue's entries, with the rows that it should have."""
    here = _e.server_id == server_id
    newest = func.row_number().over(partition_by=_e.user_id, order_by=_e.ended_at.desc()).label("number")
    free = forms.FREE_GAMES.add_columns(newest).where(here).subquery()
    return {
        tables.totals: totals.sums(here),
        tables.day_scores: day_scores.counts(here),
        tables.forms: forms.stretches(select(free).where(free.c.number <= forms.FORM_GAMES).subquery()),
    }


def _differences(server_id: int) -> list[Select[Any]]:
    found = [
        select(_e.game_id).where(_e.server_id == server_id, _WRONG_RESULT),
        select(_e.game_id).where(_e.server_id == server_id, _WRONG_RUN),
        select(_p.user_id).where(_p.server_id == server_id, _p.average.is_distinct_from(AVERAGE)),
    ]
    for table, rows in _sums(server_id).items():
        true, kept = rows.subquery().select(), select(table).where(table.c.server_id == server_id)
        found += [except_(true, kept).subquery().select(), except_(kept, true).subquery().select()]
    return found


async def miscounted(target: str) -> list[int]:
    """The IDs of the venues whose rankings differ from their games. This changes nothing."""
    wrong = []
    venues = union(*(select(table.c.server_id) for table in (entries, tables.totals, tables.day_scores)))
    async with maintenance(target, write=False) as connection:
        for server_id in (await connection.scalars(venues)).all():
            if any([(await connection.execute(query.limit(1))).first() for query in _differences(server_id)]):
                wrong.append(server_id)
    return sorted(wrong)


async def recount(target: str, server_ids: Iterable[int]) -> None:
    """Rebuild some venues' rankings from their games, each in a transaction of its own.

    A streak depends on the time, so each is only put in doubt, and the bot then copies it again.
    """
    for server_id in server_ids:
        here = _e.server_id == server_id
        async with maintenance(target, write=True) as connection:
            await connection.execute(update(entries).where(here, _WRONG_RESULT).values(RESULT))
            if await connection.scalar(select(_e.game_id).where(here, _WRONG_RUN).limit(1)):
                await connection.execute(update(entries).where(here).values(run=case((_IN_A_RUN, 1), else_=0)))
            players = select(_p.user_id).where(_p.server_id == server_id)
            await connection.execute(delete(past_streaks).where(past_streaks.c.user_id.in_(players)))
            await connection.execute(
                update(participants).where(_p.server_id == server_id).values(average=AVERAGE, recheck_at=0)
            )
            for table, rows in _sums(server_id).items():
                await connection.execute(delete(table).where(table.c.server_id == server_id))
                await connection.execute(table.insert().from_select(table.c.keys(), rows))
