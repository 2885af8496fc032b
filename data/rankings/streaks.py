"""A player's one streak of dailies that were played to their end, and its rest days. It is reckoned from the games."""

from dataclasses import dataclass
from datetime import datetime
from itertools import count
from typing import Any, NamedTuple

from sqlalchemy import Text, bindparam, cast, select
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import GenericFunction

from data import facts, periods
from data.backends.session import Session
from data.backends.statement import Statement
from data.columns import EPOCH
from data.games import PLAYED_OUT, Kind, games
from data.rankings import calendars, excused

DAYS_FOR_A_REST = 7
MOST_RESTS = 2
FIRST_REST_DAY = "first rest day"
"""The key in `facts` of the first day that a rest day may cover. Only a database from before rest days has it."""


class Streak(NamedTuple):
    """A streak as it stands after some day."""

    length: int = 0
    """The dailies in the streak. A rest day adds none."""
    run: int = 0
    """The dailies since the last missed day."""
    rests: int = 0
    """The rest days that the player has saved up."""
    spent: int = 0
    """The rest days spent since the last daily."""
    lost: int = 0
    """The length of the streak that has ended since the last daily."""

    def played(self, dailies: int) -> "Streak":
        """The streak after some more dailies in a row."""
        run = self.run + dailies
        earned = run // DAYS_FOR_A_REST - self.run // DAYS_FOR_A_REST
        return Streak(self.length + dailies, run, min(self.rests + earned, MOST_RESTS))

    def missed(self, may_rest: bool) -> "Streak":
        """The streak after a missed day, which spends a rest day or else ends the streak."""
        if self.rests and may_rest:
            return Streak(self.length, 0, self.rests - 1, self.spent + 1)
        return Streak(lost=self.length)


class Step(NamedTuple):
    """A step in a streak's history is either some dailies on days in a row, or one missed day."""

    first: int
    last: int
    before: Streak
    after: Streak


@dataclass(frozen=True, slots=True)
class Streaks:
    """The history of one player's streak."""

    steps: list[Step]
    ends_at: datetime | None
    """The time at which the present streak ends unless the player plays, or None without a streak."""
    changes_at: datetime | None
    """The next close of a daily that the player skipped to play a later one. The streak may get shorter then."""

    @property
    def current(self) -> Streak:
        return self.steps[-1].after if self.steps else Streak()

    @property
    def longest(self) -> int:
        return max((step.after.length for step in self.steps), default=0)

    @property
    def rest_days(self) -> set[int]:
        return {step.first for step in self.steps if step.after.spent}

    def on(self, day: int) -> Streak:
        """The streak as a day left it."""
        for step in reversed(self.steps):
            if step.first <= day:
                return step.after if step.last <= day else step.before.played(day - step.first + 1)
        return Streak()


class _Listed(GenericFunction[str]):
    """Joins a group's texts with spaces. SQLAlchemy's `aggregate_strings` cannot be compiled ahead."""

    inherit_cache = True


@compiles(_Listed)
def _compile_listed(element: _Listed, compiler: SQLCompiler, **options: Any) -> str:
    name = "group_concat" if compiler.dialect.name == "sqlite" else "string_agg"
    return f"{name}({compiler.process(element.clauses, **options)}, ' ')"


_g = games.c
_OWN = _g.user_id == bindparam("user")
# The days come as one row of text. With a row for each, the driver would take the GIL from the event loop each time.
_PLAYED_OUT = Statement(select(_Listed(cast(_g.day, Text))).where(_OWN, _g.kind == Kind.DAILY, PLAYED_OUT))
_OPENED = Statement(select(_g.day, _g.result, _g.expires_at).where(_OWN, _g.day >= bindparam("first")))


async def of_player(session: Session, user_id: int, now: datetime) -> Streaks:
    """Reckon a player's streak from their dailies, one run of days at a time."""
    first_open, calendar = periods.sealed_days(now).start, await calendars.of_player(session, user_id)
    played = set(map(int, (await session.value(_PLAYED_OUT, user=user_id) or "").split()))
    opened = {game.day: game for game in await session.run(_OPENED, user=user_id, first=first_open)}
    spared = (await excused.of_player(session, user_id)).keys()
    first_rest_day = int(await facts.get(session, FIRST_REST_DAY) or 0)

    def missed_at(day: int) -> datetime:
        """The time from which an unfinished day counts as missed. A daily that was given up is missed at once."""
        if day < first_open or (day in opened and opened[day].result):
            return EPOCH
        if day in opened:
            return max(opened[day].expires_at or EPOCH, calendar.deadline(day))
        return calendar.last_start(day)

    firsts = sorted(day for day in played if day - 1 not in played)
    lasts = sorted(day for day in played if day + 1 not in played)
    streak, steps, last_played = Streak(), [], max(lasts, default=0)
    for first, last, next_first in zip(firsts, lasts, [*firsts[1:], periods.sealed_days(now).stop], strict=False):
        steps.append(Step(first, last, streak, streak := streak.played(last - first + 1)))
        for day in range(last + 1, next_first):
            if day not in spared and missed_at(day) <= now:
                steps.append(Step(day, day, streak, streak := streak.missed(day >= first_rest_day)))
            if not streak.length:
                break

    def is_open(day: int) -> bool:
        return day not in played and day not in spared and missed_at(day) > now

    ends_at, coming = None, filter(is_open, count(max(first_open, last_played)))
    while streak.length:
        day = next(coming)
        streak, ends_at = streak.missed(day >= first_rest_day), missed_at(day)
    passed_over = map(missed_at, filter(is_open, range(first_open, last_played)))
    return Streaks(steps, ends_at, min(passed_over, default=None))
