"""When a race at a set time starts, and the table of a repeating race's season."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from data import Session, race_rounds, race_wins
from data.races import Race, RaceStage
from data.rankings import membership

MAX_AHEAD = timedelta(days=30)
MAX_QUIET = 3
MISSES_ALLOWED = 2
_NOTICE = timedelta(minutes=15)


def next_start(race: Race, after: datetime) -> datetime:
    """A repeating race's first start after a moment. A time that summer time skips comes an hour later."""
    assert race.repeat
    assert race.first_at
    first, period = race.first_at.astimezone(ZoneInfo(race.zone)), race.repeat.period
    # Adding days to a local time keeps the time that the clocks show.
    starts = ((first + ((after - first) // period + more) * period).astimezone(UTC) for more in range(3))
    return next(start for start in starts if start > after)


def repeats_on(race: Race) -> bool:
    """Whether another night follows this one."""
    return race.repeat is not None and not race.stopped and race.quiet < MAX_QUIET


def is_twin(race: Race, other: Race) -> bool:
    """Whether an open race duplicates a new one: it repeats at the same times, or is a lobby with the same options."""
    if race.repeat and race.starts_at:
        same_times = other.repeat is race.repeat and next_start(other, race.starts_at - _NOTICE) == race.starts_at
        return same_times and repeats_on(other)
    terms = ((each.stage, each.rounds, each.minutes, each.starts_at, each.repeat) for each in (race, other))
    return len(set(terms)) == 1


def next_post(race: Race, now: datetime) -> datetime | None:
    """When to post a lobby again: shortly before its start, or never if that is too soon after now."""
    if race.stage is RaceStage.LOBBY and race.starts_at and race.starts_at - now > 2 * _NOTICE:
        return race.starts_at - _NOTICE
    return None


class TableRow(NamedTuple):
    rank: int
    user_id: int
    name: str
    points: int
    by_night: list[int | None]
    """The points of each night, oldest first, with None for a night that the racer missed."""


@dataclass(frozen=True, slots=True)
class NightsTable:
    nights: int
    counted: int
    """How many of each racer's best nights add up to their points."""
    rows: list[TableRow]

    @property
    def leaders(self) -> list[TableRow]:
        """The racers with the most points, if anyone has any. After the final they are the champions."""
        return [row for row in self.rows if row.rank == 1 and row.points]


async def table_of(session: Session, race: Race) -> NightsTable | None:
    """The table of a night's season, with that night once it is over. None if the race is in no season.

    From the second night on, a racer's worst night is dropped, and from the sixth the worst two.
    """
    if not (race.night and race.server_id):
        return None
    results = await race_rounds.night_points(session, race, race.night - (race.stage is not RaceStage.OVER))
    # Whoever played this night, or was named champion after it, keeps their row if they leave the server later.
    staying = {r.user_id for r in results if r.race_id == race.id} | await race_wins.champions(session, race.id)
    gone = await membership.gone(session, race.server_id) - staying
    left_out = {*gone, *await membership.hidden(session, race.server_id)}
    nights = list(dict.fromkeys(result.race_id for result in results))
    counted = max(1, len(nights) * 4 // 5)
    names = {result.user_id: result.name for result in results if result.user_id not in left_out}
    points = {(result.user_id, result.race_id): result.points for result in results}
    by_night = {user_id: [points.get((user_id, night)) for night in nights] for user_id in names}
    totals = {user_id: sum(sorted(filter(None, own))[-counted:]) for user_id, own in by_night.items()}
    best_first = sorted(totals.values(), reverse=True)
    rows = [TableRow(best_first.index(n) + 1, who, names[who], n, by_night[who]) for who, n in totals.items()]
    return NightsTable(len(nights), counted, sorted(rows))
