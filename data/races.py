"""Races. A racer's result of a round is their game, which is stored when they tap Play."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum

from sqlalchemy import BigInteger, and_, bindparam, delete, func, select

from data.backends.session import Row, Session
from data.backends.statement import Statement, insertion
from data.games import GameRecord, Result, record_of
from data.messages import Key, Topic, Urgency
from data.tables.games import games
from data.tables.races import race_games, race_rounds, racers, races
from data.times import moment, stored

RACE_MESSAGE = Topic("race", Urgency.TURN, timedelta(seconds=2))
DEADLINES = "race deadlines"
"""The source of timers that closes rounds and lets lobbies lapse."""


class Stage(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    OVER = "over"
    CALLED_OFF = "called_off"
    LAPSED = "lapsed"


@dataclass(frozen=True, slots=True, kw_only=True)
class Race:
    id: int
    server_id: int | None
    channel_id: int
    parent_id: int | None
    """The channel of the thread that it is in."""
    language: str
    maker_id: int | None
    """When the maker of an open race deletes their data, the racer who joined next."""
    rounds: int
    minutes: int
    stage: Stage = Stage.LOBBY
    round: int = 0
    """The latest to have opened."""
    part: int = 0
    """Which of its public messages is the newest."""
    can_post: bool
    """Whether the bot could post in the channel by itself, when it last had an interaction to tell by."""
    made_at: datetime
    due_at: datetime | None
    """When the lobby lapses or the round's time is up. None once the race has ended."""

    @property
    def key(self) -> Key:
        return RACE_MESSAGE.of(self.id, self.part)

    @property
    def is_open(self) -> bool:
        return self.due_at is not None


@dataclass(frozen=True, slots=True)
class Round:
    race_id: int
    number: int
    code: str = field(repr=False)
    closed_at: datetime | None = None
    part: int | None = None
    """The public message that stayed behind with its result."""
    spent: str = ""
    """While it is open: a mark for each racer who saw the deal and then deleted their data."""


@dataclass(frozen=True, slots=True)
class Racer:
    race_id: int
    user_id: int
    name: str
    joined_in: int
    """A round's number, or 0 for the lobby."""
    joined_at: datetime


@dataclass(frozen=True, slots=True)
class Run:
    """One racer's game of one round, without its deal."""

    game_id: int
    user_id: int
    round: int
    result: Result | None
    score: int | None
    moves: int
    time: timedelta
    """From Play to the game's end. Nothing while it is going."""


@dataclass(frozen=True, slots=True)
class Lane:
    """Where a game belongs."""

    race_id: int
    round: int
    rounds: int


_RACE, _USER = bindparam("race_id", type_=BigInteger), bindparam("user_id", type_=BigInteger)
_OPEN = select(races).where(races.c.due_at.is_not(None))
_GET = Statement(select(races).where(races.c.id == _RACE))
_PUT = insertion(races, update=races.columns.keys()[1:], wakes=DEADLINES)
_NEXT_DUE = Statement(_OPEN.where(races.c.due_at > bindparam("after")).order_by(races.c.due_at).limit(1))
_OPEN_IN = Statement(_OPEN.where(races.c.channel_id == bindparam("channel_id")))
_OPEN_BY = Statement(_OPEN.where(races.c.maker_id == _USER))
_OPEN_WITH = Statement(_OPEN.join(racers, racers.c.race_id == races.c.id).where(racers.c.user_id == _USER))
_LATEST_WITH = Statement(
    select(races.c.id)
    .join(racers, racers.c.race_id == races.c.id)
    .where(racers.c.user_id == _USER, races.c.server_id == bindparam("server_id"))
    .order_by(races.c.due_at.is_(None), races.c.made_at.desc())
    .limit(bindparam("count"))
)

_PUT_ROUND = insertion(race_rounds, update=["closed_at", "part", "spent"])
_ROUNDS = Statement(select(race_rounds).where(race_rounds.c.race_id == _RACE).order_by(race_rounds.c.number))
_OPEN_CODES = Statement(
    select(race_rounds.c.code).where(
        race_rounds.c.code.in_(bindparam("codes", expanding=True)), race_rounds.c.closed_at.is_(None)
    )
)

_IS_RACER = and_(racers.c.race_id == _RACE, racers.c.user_id == _USER)
_ADD_RACER = insertion(racers)
_HAS_RACER = Statement(select(racers.c.user_id).where(_IS_RACER))
_COUNT_RACERS = Statement(select(func.count()).where(racers.c.race_id == _RACE))
_REMOVE_RACER = Statement(delete(racers).where(_IS_RACER))
_RACERS = Statement(select(racers).where(racers.c.race_id == _RACE).order_by(racers.c.joined_at, racers.c.user_id))

_PLAYED = race_games.join(games, games.c.id == race_games.c.game_id)
_OF_ROUND = (
    select(games).select_from(_PLAYED).where(race_games.c.race_id == _RACE, race_games.c.round == bindparam("n"))
)
_ADD_GAME = insertion(race_games)
_GAME_OF = Statement(_OF_ROUND.where(race_games.c.user_id == _USER))
_GOING = Statement(_OF_ROUND.where(games.c.result.is_(None)))
_RUNS = Statement(
    select(race_games, games.c.result, games.c.score, games.c.moves, games.c.started_at, games.c.ended_at)
    .select_from(_PLAYED)
    .where(race_games.c.race_id == _RACE)
)
_LANE = Statement(
    select(race_games.c.race_id, race_games.c.round, races.c.rounds)
    .join(races, races.c.id == race_games.c.race_id)
    .where(race_games.c.game_id == bindparam("game_id"))
)


def _race(row: Row) -> Race:
    read = {"stage": Stage(row.stage), "can_post": bool(row.can_post)}
    return Race(**row._asdict() | read | {"made_at": moment(row.made_at), "due_at": moment(row.due_at)})


async def get(session: Session, race_id: int) -> Race | None:
    row = await session.first(_GET, race_id=race_id)
    return None if row is None else _race(row)


async def put(session: Session, race: Race) -> None:
    """Only under the race's lock, as every column is written."""
    times = {"made_at": stored(race.made_at), "due_at": stored(race.due_at)}
    await session.run(_PUT, **asdict(race) | times | {"stage": race.stage.value})


async def next_due(session: Session, after: datetime | None = None) -> Race | None:
    row = await session.first(_NEXT_DUE, after=stored(after) or 0)
    return None if row is None else _race(row)


async def open_in(session: Session, channel_id: int) -> list[Race]:
    """Newest first."""
    found = map(_race, await session.run(_OPEN_IN, channel_id=channel_id))
    return sorted(found, key=lambda race: race.made_at, reverse=True)


async def open_by(session: Session, maker_id: int) -> list[Race]:
    return [_race(row) for row in await session.run(_OPEN_BY, user_id=maker_id)]


async def open_with(session: Session, user_id: int) -> list[Race]:
    return [_race(row) for row in await session.run(_OPEN_WITH, user_id=user_id)]


async def latest_with(session: Session, server_id: int, user_id: int, count: int) -> list[int]:
    """The IDs of a player's races in a server: those that are open, and then the newest."""
    return [row.id for row in await session.run(_LATEST_WITH, server_id=server_id, user_id=user_id, count=count)]


async def put_round(session: Session, round_: Round) -> None:
    await session.run(_PUT_ROUND, **asdict(round_) | {"closed_at": stored(round_.closed_at)})


async def rounds(session: Session, race_id: int) -> list[Round]:
    rows = await session.run(_ROUNDS, race_id=race_id)
    return [Round(**row._asdict() | {"closed_at": moment(row.closed_at)}) for row in rows]


async def open_codes(session: Session, codes: Collection[str]) -> set[str]:
    """Those of the codes that are the deal of an open round."""
    return {row.code for row in await session.run(_OPEN_CODES, codes=list(codes))}


async def add_racer(session: Session, racer: Racer) -> None:
    await session.run(_ADD_RACER, **asdict(racer) | {"joined_at": stored(racer.joined_at)})


async def has_racer(session: Session, race_id: int, user_id: int) -> bool:
    return await session.first(_HAS_RACER, race_id=race_id, user_id=user_id) is not None


async def count_racers(session: Session, race_id: int) -> int:
    return int(await session.value(_COUNT_RACERS, race_id=race_id))


async def remove_racer(session: Session, race_id: int, user_id: int) -> None:
    await session.run(_REMOVE_RACER, race_id=race_id, user_id=user_id)


async def racers_of(session: Session, race_id: int) -> list[Racer]:
    """In the order in which they joined."""
    rows = await session.run(_RACERS, race_id=race_id)
    return [Racer(row.race_id, row.user_id, row.name, row.joined_in, moment(row.joined_at)) for row in rows]


async def add_game(session: Session, race: Race, record: GameRecord) -> None:
    """Make a stored game its player's game of the open round."""
    await session.run(_ADD_GAME, game_id=record.id, race_id=race.id, round=race.round, user_id=record.user_id)


async def game_of(session: Session, race: Race, user_id: int) -> GameRecord | None:
    """A racer's game of the latest round."""
    row = await session.first(_GAME_OF, race_id=race.id, n=race.round, user_id=user_id)
    return None if row is None else record_of(row)


async def going(session: Session, race: Race) -> list[GameRecord]:
    """The unfinished games of the latest round."""
    return [record_of(row) for row in await session.run(_GOING, race_id=race.id, n=race.round)]


async def runs(session: Session, race_id: int) -> list[Run]:
    return [
        Run(
            game_id=row.game_id,
            user_id=row.user_id,
            round=row.round,
            result=Result(row.result) if row.result else None,
            score=row.score,
            moves=len(row.moves.split()),
            time=timedelta(milliseconds=max(0, (row.ended_at or 0) - row.started_at)),
        )
        for row in await session.run(_RUNS, race_id=race_id)
    ]


async def lane_of(session: Session, game_id: int) -> Lane | None:
    row = await session.first(_LANE, game_id=game_id)
    return None if row is None else Lane(row.race_id, row.round, row.rounds)
