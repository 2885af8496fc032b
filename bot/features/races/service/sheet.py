"""A race with all its results: who is waited for, who leads, and which game was best."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import auto

from bot.core.refusals import BaseReason, Refusal
from bot.features.races.service.nights import NightsTable, table_of
from data import Session, race_rounds, races
from data.games import Result
from data.race_rounds import Round, Run
from data.races import Race, Racer, RaceStage
from data.rankings import membership

_WATCHING = timedelta(minutes=1)
"""A racer is taken to be looking at the channel for this long after their last move."""


class RaceReason(BaseReason):
    RACE_GONE = auto()
    RACE_ENDED = auto()
    RACE_LIMITS = auto()
    CHANNEL_FULL_OF_RACES = auto()
    TOO_MANY_RACES = auto()
    TOO_MANY_HERE = auto()
    RACE_FULL = auto()
    RACE_ELSEWHERE = auto()
    ALREADY_RACING = auto()
    NOT_THE_MAKER = auto()
    RIVAL_HAS_WON = auto()
    RACE_STARTED = auto()
    TOO_FEW_RACERS = auto()
    RACE_NOT_STARTED = auto()
    ROUND_SPENT = auto()
    NO_BEST_GAME = auto()
    NOT_YOUR_RACE = auto()
    CANNOT_ANNOUNCE = auto()
    TIME_NEEDS_SERVER = auto()
    NIGHTS_OVERLAP = auto()
    NO_NEXT_NIGHT = auto()


@dataclass(frozen=True, slots=True)
class RacerTotal:
    rank: int
    """The racer's rank. Racers who are level in points, wins and time share a rank."""
    racer: Racer
    runs: tuple[Run | None, ...]
    """The racer's game of each round, or None where they have none that counts."""
    points: int
    wins: int
    time: timedelta
    """The total time of the racer's wins. A loss adds none, or resigning quickly would pay."""

    @property
    def played(self) -> bool:
        return any(self.runs)


@dataclass(frozen=True, slots=True)
class Sheet:
    race: Race
    rounds: list[Round]
    racers: list[Racer]
    runs: dict[tuple[int, int], Run]
    """Each game, by its round's number and its player's ID."""
    hidden: frozenset[int]
    """The racers whom the server leaves out of its rankings. They play, and are waited for, but are never listed."""
    table: NightsTable | None
    """The season's table of a repeating race. It is not read while a round is open."""
    latest: Race
    """The open night of a repeating race, or else its last night. For any other race, the race itself."""

    @property
    def listed(self) -> list[Racer]:
        return [racer for racer in self.racers if racer.user_id not in self.hidden]

    @property
    def rounds_closed(self) -> int:
        return self.race.round - (self.race.stage is RaceStage.RUNNING)

    def run(self, racer: Racer, number: int | None = None) -> Run | None:
        """A racer's game of a round, by default the latest."""
        return self.runs.get((self.race.round if number is None else number, racer.user_id))

    @property
    def awaited(self) -> list[Racer]:
        """The racers whom the round waits for. Someone who skipped the last round is left out, unless everybody did."""
        before = self.race.round - 1
        expected = [racer for racer in self.racers if racer.joined_in >= before or self.run(racer, before)]
        absent = {racer.user_id for racer in expected or self.racers if not self.run(racer)}
        return [r for r in self.racers if r.user_id in absent or ((run := self.run(r)) and run.result is None)]

    def to_ping(self, now: datetime) -> list[Racer]:
        """The racers who may not know that the round is open, or that their race at a set time has fallen through."""
        if self.race.stage is not RaceStage.RUNNING:
            return self.racers if self.race.fell_through and self.race.starts_at and not self.race.round else []

        def watching(before: Run | None) -> bool:
            ended_at = before.ended_at if before and before.result is not Result.EXPIRED else None
            return ended_at is not None and now - ended_at < _WATCHING

        return [r for r in self.racers if not self.run(r) and not watching(self.run(r, self.race.round - 1))]

    def standings(self, first: int, last: int) -> list[RacerTotal]:
        """The racers by their points in these rounds, then wins, then time. Those with no finished game come last."""
        rows = []
        for racer in self.listed:
            runs = [self.run(racer, number) for number in range(first, last + 1)]
            finished = tuple(run if run and run.counts else None for run in runs)
            scores = [run.score for run in finished if run and run.score is not None]
            time = sum((run.time for run in finished if run and run.score is not None), timedelta())
            rows.append(((not any(finished), -sum(scores), -len(scores), time), racer, finished))
        rows.sort(key=lambda row: row[0])
        merits = [merit for merit, *_ in rows]
        return [
            RacerTotal(merits.index(merit) + 1, racer, runs, -merit[1], -merit[2], merit[3])
            for merit, racer, runs in rows
        ]

    @property
    def winners(self) -> list[Racer]:
        """The racers who lead the standings and have won a game."""
        return [total.racer for total in self.standings(1, self.race.round) if total.rank == 1 and total.wins]

    def best(self, number: int) -> tuple[Racer, Run] | None:
        """The round's highest win, the quicker of equals; or if nobody won, the game that lasted the most moves."""
        played = [(r, run) for r in self.listed if (run := self.run(r, number)) and run.counts and run.moves]
        return max(
            played, key=lambda p: (-1 if p[1].score is None else p[1].score, len(p[1].moves), -p[1].time), default=None
        )


async def stored_race(session: Session, race_id: int) -> Race:
    race = await races.get(session, race_id)
    if race is None:
        raise Refusal(RaceReason.RACE_GONE)
    return race


async def sheet_of(session: Session, race: Race) -> Sheet:
    hidden = frozenset(await membership.hidden(session, race.server_id) if race.server_id else ())
    return Sheet(
        race,
        await race_rounds.of_race(session, race.id),
        await races.racers_of(session, race.id),
        {(run.round, run.user_id): run for run in await race_rounds.runs(session, race.id)},
        hidden,
        None if race.stage is RaceStage.RUNNING else await table_of(session, race),
        race if race.is_open or not race.series_id else await races.latest_night(session, race.series_id),
    )
