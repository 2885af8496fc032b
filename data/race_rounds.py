"""The rounds of races. A racer's result of a round is their game, which is stored when they tap Play."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Column, ForeignKey, Index, Integer, Table, Text, and_, bindparam, func, select

from data.backends.session import Session
from data.backends.statement import Statement, insertion, values_of
from data.columns import ID, Moment, game_key, metadata, partial_index
from data.games import GameRecord, Result, games
from data.races import Race, RaceStage, racers, races
from data.rankings.tables import strikes
from engine import Cell


@dataclass(frozen=True, slots=True)
class Round:
    race_id: int
    number: int
    code: str = field(repr=False)
    closed_at: datetime | None = None
    part: int | None = None
    """The number of the public message that shows this round's result."""
    spent: str = ""
    """The digests of the racers who saw the deal and then deleted their data. They are kept while the round is open."""


@dataclass(frozen=True, slots=True)
class Run:
    """One racer's game of one round, without its deal."""

    game_id: int
    user_id: int
    round: int
    result: Result | None
    score: int | None
    moves: tuple[Cell, ...]
    started_at: datetime
    ended_at: datetime | None
    struck: bool

    @property
    def counts(self) -> bool:
        """Whether the game has a result that no admin has struck."""
        return self.result is not None and not self.struck

    @property
    def time(self) -> timedelta:
        """The time from Play to the game's end, or zero while the game is unfinished."""
        return max(timedelta(), (self.ended_at or self.started_at) - self.started_at)


class NightPoints(NamedTuple):
    race_id: int
    user_id: int
    name: str
    points: int


@dataclass(frozen=True, slots=True)
class RoundOfGame:
    """The race and the round that a game belongs to."""

    race_id: int
    round: int
    rounds: int


race_rounds = Table(
    "race_rounds",
    metadata,
    Column("race_id", ID, ForeignKey("races.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("code", Text, nullable=False),
    Column("closed_at", Moment),
    Column("part", Integer),
    Column("spent", Text, nullable=False),
    partial_index("race_rounds_open", "code", where="closed_at IS NULL"),
)

race_games = Table(
    "race_games",
    metadata,
    game_key(),
    Column("race_id", ID, ForeignKey("races.id", ondelete="CASCADE"), nullable=False),
    Column("round", Integer, nullable=False),
    Column("user_id", ID, nullable=False),
    Index("race_games_one_each", "race_id", "round", "user_id", unique=True),
)

_RACE, _USER = bindparam("race_id", type_=ID), bindparam("user_id", type_=ID)
_PUT_ROUND = insertion(race_rounds, update=["closed_at", "part", "spent"])
_ROUNDS = Statement(
    select(race_rounds).where(race_rounds.c.race_id == _RACE).order_by(race_rounds.c.number), into=Round
)
_OPEN_CODES = Statement(
    select(race_rounds.c.code).where(
        race_rounds.c.code.in_(bindparam("codes", expanding=True)), race_rounds.c.closed_at.is_(None)
    )
)

_PLAYED = race_games.join(games, games.c.id == race_games.c.game_id)
_OF_ROUND = (
    select(games).select_from(_PLAYED).where(race_games.c.race_id == _RACE, race_games.c.round == bindparam("n"))
)
_ADD_GAME = insertion(race_games)
_GAME_OF = Statement(_OF_ROUND.where(race_games.c.user_id == _USER), into=GameRecord)
_GOING = Statement(_OF_ROUND.where(games.c.result.is_(None)), into=GameRecord)
_STRUCK = select(strikes).where(strikes.c.game_id == games.c.id).exists()
_RUNS = Statement(
    select(race_games, games.c.result, games.c.score, games.c.moves, games.c.started_at, games.c.ended_at)
    .add_columns(_STRUCK.label("struck"))
    .select_from(_PLAYED)
    .where(race_games.c.race_id == _RACE),
    into=Run,
)
_NIGHTS = (
    select(races.c.id, races.c.starts_at)
    .where(races.c.series_id == bindparam("series_id"), races.c.stage == RaceStage.OVER)
    .where(races.c.starts_at <= bindparam("until"))
    .order_by(races.c.starts_at.desc())
    .limit(bindparam("count"))
    .subquery()
)
_NIGHT_POINTS = Statement(
    select(racers.c.race_id, racers.c.user_id, racers.c.name, func.coalesce(func.sum(games.c.score), 0).label("points"))
    .select_from(_PLAYED)
    .join(_NIGHTS, _NIGHTS.c.id == race_games.c.race_id)
    .join(racers, and_(racers.c.race_id == race_games.c.race_id, racers.c.user_id == race_games.c.user_id))
    .where(~_STRUCK)
    .group_by(_NIGHTS.c.starts_at, racers.c.race_id, racers.c.user_id, racers.c.name)
    .order_by(_NIGHTS.c.starts_at),
    into=NightPoints,
)
_ROUND_OF = Statement(
    select(race_games.c.race_id, race_games.c.round, races.c.rounds)
    .join(races, races.c.id == race_games.c.race_id)
    .where(race_games.c.game_id == bindparam("game_id")),
    into=RoundOfGame,
)


async def put(session: Session, round_: Round) -> None:
    await session.run(_PUT_ROUND, **values_of(round_))


async def of_race(session: Session, race_id: int) -> list[Round]:
    return list(await session.run(_ROUNDS, race_id=race_id))


async def open_codes(session: Session, codes: Collection[str]) -> set[str]:
    """The given deal codes that an open round uses."""
    return {row.code for row in await session.run(_OPEN_CODES, codes=list(codes))}


async def add_game(session: Session, race: Race, record: GameRecord) -> None:
    """Make a stored game its player's game of the open round."""
    await session.run(_ADD_GAME, game_id=record.id, race_id=race.id, round=race.round, user_id=record.user_id)


async def game_of(session: Session, race: Race, user_id: int) -> GameRecord | None:
    """A racer's game of the latest round."""
    return await session.first(_GAME_OF, race_id=race.id, n=race.round, user_id=user_id)


async def going(session: Session, race: Race) -> list[GameRecord]:
    """The unfinished games of the latest round."""
    return list(await session.run(_GOING, race_id=race.id, n=race.round))


async def runs(session: Session, race_id: int) -> list[Run]:
    return list(await session.run(_RUNS, race_id=race_id))


async def round_of(session: Session, game_id: int) -> RoundOfGame | None:
    return await session.first(_ROUND_OF, game_id=game_id)


async def night_points(session: Session, race: Race, count: int) -> list[NightPoints]:
    """Everyone's points in the last `count` finished nights up to this one, oldest first. A struck game has none."""
    return list(await session.run(_NIGHT_POINTS, series_id=race.series_id, until=race.starts_at, count=count))
