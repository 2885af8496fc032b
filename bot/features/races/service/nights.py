"""When a race at a set time starts, and the table of a repeating race's nights."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from data import Session, race_rounds
from data.races import Race, RaceStage

MAX_AHEAD = timedelta(days=30)
MAX_QUIET = 3
NIGHTS_KEPT = 10


def next_start(race: Race, after: datetime) -> datetime:
    """A repeating race's first start after a moment. A time that summer time skips comes an hour later."""
    assert race.repeat
    assert race.first_at
    first, period = race.first_at.astimezone(ZoneInfo(race.zone)), race.repeat.period
    # Adding days to a local time keeps the time that the clocks show.
    starts = ((first + ((after - first) // period + more) * period).astimezone(UTC) for more in range(3))
    return next(start for start in starts if start > after)


def repeats_on(race: Race) -> bool:
    """Whether another night follows this one, which has ended."""
    return race.repeat is not None and race.stage is not RaceStage.CALLED_OFF and race.quiet < MAX_QUIET


class TableRow(NamedTuple):
    place: int
    user_id: int
    name: str
    points: int
    by_night: list[int | None]
    """Oldest first, with None for a night that the racer missed."""


@dataclass(frozen=True, slots=True)
class NightsTable:
    nights: int
    counted: int
    """How many of each racer's best nights add up to their points."""
    rows: list[TableRow]


async def table_of(session: Session, series_id: int, left_out: Collection[int]) -> NightsTable:
    """From the second night on, a racer's worst night is dropped, and from the sixth the worst two."""
    results = await race_rounds.night_points(session, series_id, NIGHTS_KEPT)
    nights = list(dict.fromkeys(result.race_id for result in results))
    counted = max(1, len(nights) * 4 // 5)
    names = {result.user_id: result.name for result in results if result.user_id not in left_out}
    points = {(result.user_id, result.race_id): result.points for result in results}
    by_night = {user_id: [points.get((user_id, night)) for night in nights] for user_id in names}
    totals = {user_id: sum(sorted(filter(None, own))[-counted:]) for user_id, own in by_night.items()}
    best_first = sorted(totals.values(), reverse=True)
    rows = [TableRow(best_first.index(n) + 1, who, names[who], n, by_night[who]) for who, n in totals.items()]
    return NightsTable(len(nights), counted, sorted(rows))
