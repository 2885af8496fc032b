"""Streaks of dailies that were played to their end, and their rest days. `Rules.after` is the only copy of the rule."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import BigInteger, bindparam, select, update

from data import facts
from data.backends.session import Session
from data.backends.statement import Statement
from data.rankings import zone_changes
from data.rankings.tables import entries

DAYS_FOR_A_REST = 7
MOST_RESTS = 2
MILESTONES = 7, 30, 100, 365
FIRST_REST_DAY = "first rest day"
"""The name of a fact, which only a database from before rest days has."""


class Streak(NamedTuple):
    """A streak as it stood after a daily."""

    day: int = 0
    length: int = 0
    """The dailies in it. A rest day adds none."""
    run: int = 0
    """The dailies since the last missed day."""
    rests: int = 0
    """The rest days in hand."""
    spent: int = 0
    """The rest days that were spent just before this daily."""


@dataclass(frozen=True, slots=True)
class Rules:
    short: frozenset[int]
    """Days that a change of zone cut short. Nobody misses one."""
    first_rest_day: int
    """No rest day covers an earlier day, so that the streaks which ended before there were any stay ended."""

    def after(self, streak: Streak, day: int) -> Streak:
        """The streak once a later daily is played out."""
        if missed := day - streak.day - 1:
            missed -= sum(streak.day < short < day for short in self.short)
        if missed > streak.rests:
            streak, missed = Streak(), 0
        run = 1 if missed else streak.run + 1
        # The second term pays for the days in a row that were played before there were rest days.
        rests = max(streak.rests - missed + (run % DAYS_FOR_A_REST == 0), run // DAYS_FOR_A_REST)
        held = min(rests, MOST_RESTS) if day + 1 >= self.first_rest_day else 0
        return Streak(day, streak.length + 1, run, held, missed)


_e = entries.c
_OWN = _e.server_id == bindparam("server", type_=BigInteger), _e.user_id == bindparam("user")
_BEFORE = Statement(
    select(_e.day, _e.streak.label("length"), _e.run, _e.rests)
    .where(*_OWN, _e.day < bindparam("first"), _e.played_out)
    .order_by(_e.day.desc())
    .limit(1),
    into=Streak,
)
_PLAYED_FROM = Statement(select(_e.day).where(*_OWN, _e.day >= bindparam("first"), _e.played_out).order_by(_e.day))
_STORE = Statement(
    update(entries)
    .where(*_OWN, _e.day == bindparam("of_day"))
    .values(streak=bindparam("length"), run=bindparam("run"), rests=bindparam("rests"))
)


async def rules(session: Session, short: frozenset[int]) -> Rules:
    return Rules(short, int(await facts.get(session, FIRST_REST_DAY) or 0))


async def renumber(session: Session, server_id: int, user_id: int, first: int) -> None:
    """Store a player's streak with each of their dailies in a server, from a day on."""
    here = await rules(session, await zone_changes.short_in_server(session, server_id))
    streak = await session.first(_BEFORE, server=server_id, user=user_id, first=first) or Streak()
    changes = []
    for row in await session.run(_PLAYED_FROM, server=server_id, user=user_id, first=first):
        streak = here.after(streak, row.day)
        changes.append({"server": server_id, "user": user_id, "of_day": row.day} | streak._asdict())
    await session.run_many(_STORE, changes)
