"""Stored games. A game is its owner, its deck and its moves; the position is replayed from them."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import IntEnum, StrEnum

from sqlalchemy import (
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    and_,
    bindparam,
    case,
    delete,
    exists,
    false,
    func,
    or_,
    select,
    text,
    update,
)

from data import timers
from data.backends.session import Session
from data.backends.statement import Statement, insertion, values_of
from data.columns import ID, Cards, Cells, Choice, Moment, metadata, partial_index
from data.timers import Timer
from data.tutorials import tutorials
from engine import Card, Cell, Game, Outcome

EXPIRY = Timer("expiry")
"""Ends a game whose time is up. Storing a deadline wakes it."""


class Kind(StrEnum):
    FREE = "free"
    DAILY = "daily"
    DUEL = "duel"
    PRACTICE = "practice"
    RACE = "race"

    @property
    def ranked(self) -> bool:
        """Whether the results of these games count in a player's figures."""
        return self is not Kind.PRACTICE

    @property
    def casual(self) -> bool:
        """Whether `/play` serves these games. A player has one going in each venue, and it may be public. It has hints
        and undo, either of which costs a ranked game its ranking."""
        return self in (Kind.FREE, Kind.PRACTICE)


class Result(StrEnum):
    WON = Outcome.WON.value
    TOO_MANY_DOWN = Outcome.TOO_MANY_DOWN.value
    STOCK_EMPTY = Outcome.STOCK_EMPTY.value
    STUCK = Outcome.STUCK.value
    RESIGNED = "resigned"
    EXPIRED = "expired"
    FORFEITED = "forfeited"

    @property
    def played_out(self) -> bool:
        """Whether the rules ended the game, not the player or the clock."""
        return self not in (Result.RESIGNED, Result.EXPIRED, Result.FORFEITED)


class Experience(IntEnum):
    """How far a player has come, which decides how much their boards explain."""

    NEW = 0
    WON_THE_TUTORIAL = 1
    WON_A_GAME = 2


@dataclass(frozen=True, slots=True)
class Reach:
    """The venues in which a daily counts, as seen from the venue where its player is."""

    here: bool | None
    """Whether the daily counts here, or None in the bot's own DM and for a player who is hidden here."""
    others: int
    until: datetime | None = None
    """This server's close, if that comes before the game's deadline."""


@dataclass(frozen=True, slots=True)
class Subject:
    """The details that name a game on screen: a duel's rival, a daily's day or a race's round."""

    rival: str | None = None
    day: int | None = None
    round: int | None = None
    reach: Reach | None = None
    """Where a daily counts. It is set only for a daily that has just been opened."""


@dataclass(frozen=True, slots=True, kw_only=True)
class GameRecord:
    id: int
    user_id: int
    venue_id: int
    server_id: int | None
    kind: Kind
    code: str = field(repr=False)
    deck: tuple[Card, ...] = field(repr=False)
    moves: tuple[Cell, ...] = ()
    revision: int = 0
    """The revision grows with every change, so that a button can name the position that it was drawn for."""
    private: bool
    """Whether the game is private, by the player's choice or the mode's rule. Delivering a board never changes this."""
    started_at: datetime
    ended_at: datetime | None = None
    result: Result | None = None
    score: int | None = None
    day: int | None = None
    expires_at: datetime | None = None
    duel_id: int | None = None
    mark: int | None = None
    """For a daily, its player's average in tenths when the game was last opened."""
    subject: Subject = field(default=Subject(), compare=False)
    """The details that name the game. They are not stored with it: `bot.core.mode.named` looks them up."""
    experience: Experience | None = field(default=None, compare=False)
    """The player's experience, or None if it has not been looked up. It is not stored with the game."""

    def replay(self) -> Game:
        return Game.replay(self.deck, self.moves)


@dataclass(frozen=True, slots=True)
class Shown:
    """What a player was last shown in a venue."""

    game_id: int | None = None
    casual_id: int | None = None


games = Table(
    "games",
    metadata,
    Column("id", ID, primary_key=True, autoincrement=False),
    Column("user_id", ID, nullable=False),
    Column("venue_id", ID, nullable=False),
    Column("server_id", ID),
    Column("kind", Choice(Kind), nullable=False),
    Column("code", Text, nullable=False),
    Column("deck", Cards, nullable=False),
    Column("moves", Cells, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("started_at", Moment, nullable=False),
    Column("ended_at", Moment),
    Column("result", Choice(Result)),
    Column("score", Integer),
    Column("day", Integer),
    Column("expires_at", Moment),
    Column("duel_id", ID),
    Column("mark", Integer),
    partial_index(
        "games_casual",
        "user_id",
        "venue_id",
        "kind",
        where="result IS NULL AND kind IN ('free', 'practice')",
        unique=True,
    ),
    partial_index("games_going_by_code", "code", where="result IS NULL"),
    partial_index("games_one_attempt", "user_id", "day", where="day IS NOT NULL", unique=True),
    partial_index("games_by_duel", "duel_id", "user_id", where="duel_id IS NOT NULL", unique=True),
    Index("games_by_player", "user_id", "ended_at", "kind", "score", "day", "result"),
)

# A seat holds the game that a player was last shown in a venue, and the last such free or practice game.
seats = Table(
    "seats",
    metadata,
    Column("user_id", ID, primary_key=True),
    Column("venue_id", ID, primary_key=True),
    Column("game_id", ID, ForeignKey("games.id", ondelete="CASCADE"), nullable=False),
    Column("casual_id", ID),
    Index("seats_by_game", "game_id"),
)

RANKED = and_(*(games.c.kind != kind for kind in Kind if not kind.ranked))
PLAYED_OUT = func.coalesce(or_(*(games.c.result == result.value for result in Result if result.played_out)), false())

_IS_GAME = games.c.id == bindparam("game_id")
_AT_SEAT = and_(seats.c.user_id == bindparam("user_id"), seats.c.venue_id == bindparam("venue_id"))
_AS_SEEN = and_(_IS_GAME, games.c.revision == bindparam("seen"))

_ADD = insertion(games)
_GET = Statement(select(games).where(_IS_GAME), into=GameRecord)
_own = games.alias("own")
_EXPERIENCE = case(
    (exists().where(_own.c.user_id == bindparam("user_id"), _own.c.score.is_not(None)), Experience.WON_A_GAME.value),
    (exists().where(tutorials.c.user_id == bindparam("user_id")), Experience.WON_THE_TUTORIAL.value),
    else_=Experience.NEW.value,
).label("level")
_GET_EXPERIENCE = Statement(select(_EXPERIENCE))
# Every click runs this query, so it also reads the player's experience, which saves a second query.
_GET_SEATED = Statement(
    select(games, seats.c.game_id, _EXPERIENCE).outerjoin(seats, _AT_SEAT).where(_IS_GAME),
    into=lambda game_id, level, **game: (GameRecord(**game, experience=Experience(level)), game_id == game["id"]),
)
_CASUAL = Statement(
    select(games).where(
        games.c.user_id == bindparam("user_id"),
        games.c.venue_id == bindparam("venue_id"),
        # The condition is spelt out as in the index, because SQLite would not use the index for bound values.
        text("result IS NULL AND kind IN ('free', 'practice')"),
    ),
    into=GameRecord,
)
_GOING_ON = Statement(
    select(games.c.code).where(games.c.code.in_(bindparam("codes", expanding=True)), games.c.result.is_(None), RANKED)
)
_ANY = Statement(select(games.c.id).where(games.c.user_id == bindparam("user_id")).limit(1))
_ATTEMPT = Statement(
    select(games).where(games.c.user_id == bindparam("user_id"), games.c.day == bindparam("day")), into=GameRecord
)
_RECENT_ATTEMPTS = Statement(
    select(games).where(games.c.user_id == bindparam("user_id"), games.c.day >= bindparam("day")).order_by(games.c.day),
    into=GameRecord,
)
_DAILY_PLAYERS = Statement(
    select(games.c.user_id).where(games.c.day.between(bindparam("first"), bindparam("last"))).distinct()
)
_OF_DUEL = Statement(select(games).where(games.c.duel_id == bindparam("duel_id")), into=GameRecord)
_MOVED = ("moves", "revision")
_MOVE, _END = (
    Statement(
        update(games).where(_AS_SEEN).values({name: bindparam(name) for name in names}).returning(games.c.private)
    )
    # A move that ends nothing leaves the indexed columns out, and so writes one page.
    for names in (_MOVED, (*_MOVED, "ended_at", "result", "score"))
)
_SET_PRIVATE = Statement(update(games).where(_IS_GAME).values(private=bindparam("private")))
_SET_DEADLINE = Statement(update(games).where(_IS_GAME).values(expires_at=bindparam("expires_at")))
_REMOVE = Statement(delete(games).where(_IS_GAME))
_SET_MARK = Statement(update(games).where(_IS_GAME).values(mark=bindparam("mark")))
_SHOWN = Statement(select(seats.c.game_id, seats.c.casual_id).where(_AT_SEAT), into=Shown)
_SEAT = insertion(seats, update=["game_id"])
_SEAT_CASUAL = insertion(seats, update=["game_id", "casual_id"])


async def add(session: Session, record: GameRecord) -> None:
    await session.run(_ADD, **values_of(record))
    if record.expires_at and not record.result:
        timers.wake(session, EXPIRY.of(record.id))


async def get(session: Session, game_id: int) -> GameRecord | None:
    return await session.first(_GET, game_id=game_id)


async def get_seated(session: Session, game_id: int, user_id: int, venue_id: int) -> tuple[GameRecord, bool] | None:
    """A game, and whether it is the one that the player was last shown in the venue."""
    return await session.first(_GET_SEATED, game_id=game_id, user_id=user_id, venue_id=venue_id)


async def experience(session: Session, user_id: int) -> Experience:
    return Experience(await session.value(_GET_EXPERIENCE, user_id=user_id))


async def casual(session: Session, user_id: int, venue_id: int) -> dict[Kind, GameRecord]:
    """The free game and the practice game that a player has going in a venue."""
    return {record.kind: record for record in await session.run(_CASUAL, user_id=user_id, venue_id=venue_id)}


async def has_any(session: Session, user_id: int) -> bool:
    return await session.first(_ANY, user_id=user_id) is not None


async def attempt(session: Session, user_id: int, day: int) -> GameRecord | None:
    """The player's game of this daily, if they have opened it."""
    return await session.first(_ATTEMPT, user_id=user_id, day=day)


async def attempts_from(session: Session, user_id: int, day: int) -> list[GameRecord]:
    """The player's games of this daily and of later ones."""
    return list(await session.run(_RECENT_ATTEMPTS, user_id=user_id, day=day))


async def daily_players(session: Session, days: range) -> list[int]:
    """The IDs of all who opened one of these dailies. The query goes through every daily, so it is for rare work."""
    return [row.user_id for row in await session.run(_DAILY_PLAYERS, first=days[0], last=days[-1])]


async def of_duel(session: Session, duel_id: int) -> list[GameRecord]:
    return list(await session.run(_OF_DUEL, duel_id=duel_id))


async def codes_in_play(session: Session, codes: Collection[str]) -> set[str]:
    """The given codes on which a ranked game is going."""
    return {row.code for row in await session.run(_GOING_ON, codes=list(codes))}


async def save(session: Session, record: GameRecord) -> GameRecord | None:
    """Store a game's next revision and return it. Returns None, and changes nothing, if another write came first."""
    statement = _END if record.result else _MOVE
    row = await session.first(statement, game_id=record.id, seen=record.revision - 1, **values_of(record))
    if row is None:
        return None
    # The player may have made it private since it was read.
    return record if record.private == row.private else replace(record, private=row.private)


async def set_private(session: Session, game_id: int, private: bool) -> None:
    await session.run(_SET_PRIVATE, game_id=game_id, private=private)


async def set_deadline(session: Session, game_id: int, expires_at: datetime) -> None:
    await session.run(_SET_DEADLINE, game_id=game_id, expires_at=expires_at)
    timers.wake(session, EXPIRY.of(game_id))


async def remove(session: Session, game_id: int) -> None:
    """Remove a game, with its entries in rankings and all else that belongs to it."""
    await session.run(_REMOVE, game_id=game_id)


async def set_mark(session: Session, game_id: int, mark: int | None) -> None:
    await session.run(_SET_MARK, game_id=game_id, mark=mark)


async def shown(session: Session, user_id: int, venue_id: int) -> Shown:
    return await session.first(_SHOWN, user_id=user_id, venue_id=venue_id) or Shown()


async def seat(session: Session, record: GameRecord, venue_id: int, *, casual: bool) -> None:
    """Make a game the one that its player's typed commands act on in a venue."""
    await session.run(
        _SEAT_CASUAL if casual else _SEAT,
        user_id=record.user_id,
        venue_id=venue_id,
        game_id=record.id,
        casual_id=record.id if casual else None,
    )
