"""Games that a channel plays together. Such a game has no undo, so the number of its moves is its revision."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sqlalchemy import Boolean, Column, ForeignKey, Index, Integer, Table, Text, bindparam, delete, func, select

from data.backends.session import Session
from data.backends.statement import Statement, insertion, values_of
from data.columns import ID, Cells, Moment, Parsed, metadata, partial_index
from data.outbox import Topic, Urgency
from data.timers import Timer
from engine import Cell, Game, deal

VOTE_MESSAGE = Topic("vote", Urgency.TURN, timedelta(seconds=2), forgettable=True)
TURN_END = Timer("vote turn")
LATE = -1
"""The `number` of a tap that came too late for its turn. It is no vote, but the next turn waits for its player."""


@dataclass(frozen=True, slots=True, kw_only=True)
class VoteGame:
    id: int
    server_id: int | None
    channel_id: int
    starter_id: int | None
    """The player who started the game, or None once they have deleted their data."""
    language: str
    text_only: bool
    guest: bool
    seconds: int
    code: str = field(repr=False)
    moves: tuple[Cell, ...] = ()
    closes_at: datetime | None = None
    """When the open turn closes, or None while it has no vote."""
    started_at: datetime
    ended_at: datetime | None = None
    coach_moves: tuple[Cell, ...] = field(default=(), repr=False)
    """The coach's own game on the deal, once it is known."""

    @property
    def turn(self) -> int:
        return len(self.moves)

    @property
    def turn_length(self) -> timedelta:
        return timedelta(seconds=self.seconds)

    def replay(self) -> Game:
        return Game.replay(deal(self.code), self.moves)


@dataclass(frozen=True, slots=True)
class Vote:
    user_id: int
    cell: Cell
    number: int


vote_games = Table(
    "vote_games",
    metadata,
    Column("id", ID, primary_key=True, autoincrement=False),
    Column("server_id", ID),
    Column("channel_id", ID, nullable=False),
    Column("starter_id", ID),
    Column("language", Text, nullable=False),
    Column("text_only", Boolean, nullable=False),
    Column("guest", Boolean, nullable=False),
    Column("seconds", Integer, nullable=False),
    Column("code", Text, nullable=False),
    Column("moves", Cells, nullable=False),
    Column("closes_at", Moment),
    Column("started_at", Moment, nullable=False),
    Column("ended_at", Moment),
    Column("coach_moves", Cells),
    partial_index("vote_games_going", "channel_id", where="ended_at IS NULL", unique=True),
    partial_index("vote_games_going_by_code", "code", where="ended_at IS NULL"),
    Index("vote_games_by_starter", "starter_id"),
    info={"players": {"starter_id": None}},
)

# A turn counts from 0, and `number` gives the order in which its votes were cast.
votes = Table(
    "votes",
    metadata,
    Column("vote_game_id", ID, ForeignKey("vote_games.id", ondelete="CASCADE"), primary_key=True),
    Column("turn", Integer, primary_key=True),
    Column("user_id", ID, primary_key=True),
    Column("name", Text, nullable=False),
    Column("cell", Parsed(Cell.parse), nullable=False),
    Column("number", Integer, nullable=False),
    Index("votes_by_player", "user_id"),
)

_g, _v = vote_games.c, votes.c
_GOING = _g.ended_at.is_(None)
_OF_GAME = _v.vote_game_id == bindparam("vote_game_id")

_PUT = insertion(vote_games, update=["seconds", "guest", "moves", "closes_at", "ended_at", "coach_moves"])
_GET = Statement(select(vote_games).where(_g.id == bindparam("game")), into=VoteGame)
_IN_CHANNEL = Statement(select(vote_games).where(_g.channel_id == bindparam("channel_id"), _GOING), into=VoteGame)
_GOING_ON = Statement(select(_g.code).where(_g.code.in_(bindparam("codes", expanding=True)), _GOING))
_CAST = insertion(votes, update=["name", "cell", "number"])
_REMOVE_OWN = Statement(delete(votes).where(_v.user_id == bindparam("user_id")))
_OF_TURN = Statement(select(votes).where(_OF_GAME, _v.turn == bindparam("turn")).order_by(_v.number), into=Vote)
_VOTERS = Statement(
    select(_v.user_id, func.max(_v.name).label("name"))
    .where(_OF_GAME, _v.number != LATE)
    .group_by(_v.user_id)
    .order_by(func.count().desc(), _v.user_id)
)
_VOTED_IN = _g.id.in_(select(_v.vote_game_id).where(_v.user_id == bindparam("user_id")))
_GOING_WITH = Statement(select(vote_games).where(_VOTED_IN, _GOING), into=VoteGame)
_ENDED_WITH = Statement(select(_g.id, _g.server_id).where(_VOTED_IN, ~_GOING))


async def put(session: Session, game: VoteGame) -> None:
    """Store a game. To change one that has not ended, hold the lock on its ID."""
    await session.run(_PUT, **values_of(game))


async def get(session: Session, game_id: int) -> VoteGame | None:
    return await session.first(_GET, game=game_id)


async def going_in(session: Session, channel_id: int) -> VoteGame | None:
    return await session.first(_IN_CHANNEL, channel_id=channel_id)


async def codes_in_play(session: Session, codes: Collection[str]) -> set[str]:
    return {row.code for row in await session.run(_GOING_ON, codes=list(codes))}


async def cast(session: Session, game: VoteGame, name: str, vote: Vote) -> None:
    await session.run(_CAST, vote_game_id=game.id, turn=game.turn, name=name, **values_of(vote))


async def of_turn(session: Session, game_id: int, turn: int) -> list[Vote]:
    """The late taps and then the votes of one turn, earliest first."""
    return list(await session.run(_OF_TURN, vote_game_id=game_id, turn=turn))


async def voters(session: Session, game_id: int) -> dict[int, str]:
    """The names of all who took part, by ID, and those with most votes first."""
    return {row.user_id: row.name for row in await session.run(_VOTERS, vote_game_id=game_id)}


async def going_with(session: Session, user_id: int) -> list[VoteGame]:
    """The unfinished games that a player voted in."""
    return list(await session.run(_GOING_WITH, user_id=user_id))


async def ended_with(session: Session, user_id: int, server_id: int | None = None) -> list[int]:
    """The IDs of the finished games that a player voted in, in one server or anywhere."""
    return [row.id for row in await session.run(_ENDED_WITH, user_id=user_id) if server_id in (None, row.server_id)]


async def remove_votes(session: Session, user_id: int) -> None:
    await session.run(_REMOVE_OWN, user_id=user_id)
