"""Stored games. A game is its owner, its deck and its moves; the position is replayed from them."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from sqlalchemy import and_, bindparam, select, text, update

from data.backends.session import Row, Session
from data.backends.statement import Statement, insertion
from data.tables.games import games, seats
from data.times import moment, stored
from engine import Card, Cell, Game, Outcome


class Kind(StrEnum):
    FREE = "free"
    DAILY = "daily"
    DUEL = "duel"
    PRACTICE = "practice"

    @property
    def casual(self) -> bool:
        """Whether `/play` serves it: it belongs to one place, may be public, and allows help."""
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


@dataclass(frozen=True, slots=True, kw_only=True)
class GameRecord:
    id: int
    user_id: int
    place_id: int
    server_id: int | None
    kind: Kind
    code: str = field(repr=False)
    deck: tuple[Card, ...] = field(repr=False)
    moves: tuple[Cell, ...] = ()
    revision: int = 0
    """Grows with every change, so that a button can name the position that it was drawn for."""
    private: bool
    unseen: bool = False
    """Whether the latest board is known not to have reached the player."""
    started_at: datetime
    ended_at: datetime | None = None
    result: Result | None = None
    score: int | None = None
    day: int | None = None
    expires_at: datetime | None = None
    duel_id: int | None = None

    def replay(self) -> Game:
        return Game.replay(self.deck, self.moves)


@dataclass(frozen=True, slots=True)
class Shown:
    """What a player was last shown in a place."""

    game_id: int | None = None
    casual_id: int | None = None


def record_of(row: Row) -> GameRecord:
    """Read a row that starts with the columns of `games`."""
    return GameRecord(
        id=row.id,
        user_id=row.user_id,
        place_id=row.place_id,
        server_id=row.server_id,
        kind=Kind(row.kind),
        code=row.code,
        deck=tuple(map(Card.parse, row.deck.split())),
        moves=tuple(map(Cell.parse, row.moves.split())),
        revision=row.revision,
        private=bool(row.private),
        unseen=bool(row.unseen),
        started_at=moment(row.started_at),
        ended_at=moment(row.ended_at),
        result=Result(row.result) if row.result else None,
        score=row.score,
        day=row.day,
        expires_at=moment(row.expires_at),
        duel_id=row.duel_id,
    )


def _progress(record: GameRecord) -> dict[str, object]:
    return {
        "moves": " ".join(map(str, record.moves)),
        "revision": record.revision,
        "private": record.private,
        "unseen": record.unseen,
        "ended_at": stored(record.ended_at),
        "result": record.result and record.result.value,
        "score": record.score,
    }


def row_of(record: GameRecord) -> dict[str, object]:
    return _progress(record) | {
        "id": record.id,
        "user_id": record.user_id,
        "place_id": record.place_id,
        "server_id": record.server_id,
        "kind": record.kind.value,
        "code": record.code,
        "deck": " ".join(map(str, record.deck)),
        "started_at": stored(record.started_at),
        "day": record.day,
        "expires_at": stored(record.expires_at),
        "duel_id": record.duel_id,
    }


_IS_GAME = games.c.id == bindparam("game_id")
_AT_SEAT = and_(seats.c.user_id == bindparam("user_id"), seats.c.place_id == bindparam("place_id"))
_AS_SEEN = and_(_IS_GAME, games.c.revision == bindparam("seen"))

_ADD = insertion(games)
_GET = Statement(select(games).where(_IS_GAME))
_GET_SEATED = Statement(select(games, seats.c.game_id).outerjoin(seats, _AT_SEAT).where(_IS_GAME))
_CASUAL = Statement(
    select(games).where(
        games.c.user_id == bindparam("user_id"),
        games.c.place_id == bindparam("place_id"),
        # Spelt out as in the index, which SQLite would not pick for bound values.
        text("result IS NULL AND kind IN ('free', 'practice')"),
    )
)
_RANKED_ON = Statement(
    select(games.c.id).where(games.c.code == bindparam("code"), games.c.result.is_(None), games.c.kind != "practice")
)
_ANY = Statement(select(games.c.id).where(games.c.user_id == bindparam("user_id")).limit(1))
_ATTEMPT = Statement(select(games).where(games.c.user_id == bindparam("user_id"), games.c.day == bindparam("day")))
_OF_DUEL = Statement(select(games).where(games.c.duel_id == bindparam("duel_id")))
_EXPIRING = Statement(
    select(games).where(games.c.result.is_(None), games.c.expires_at.is_not(None)).order_by(games.c.expires_at).limit(1)
)
_MOVED = ("moves", "revision", "private", "unseen")
_MOVE, _END = (
    Statement(update(games).where(_AS_SEEN).values({name: bindparam(name) for name in names}).returning(games.c.id))
    # A move that ends nothing leaves the indexed columns out, and so writes one page.
    for names in (_MOVED, (*_MOVED, "ended_at", "result", "score"))
)
_SET_SHOWN = Statement(update(games).where(_IS_GAME).values(private=bindparam("private"), unseen=False))
_SET_UNSEEN = Statement(update(games).where(_IS_GAME).values(unseen=True))
_SHOWN = Statement(select(seats.c.game_id, seats.c.casual_id).where(_AT_SEAT))
_SEAT = insertion(seats, update=["game_id"])
_SEAT_CASUAL = insertion(seats, update=["game_id", "casual_id"])


async def add(session: Session, record: GameRecord) -> None:
    await session.run(_ADD, **row_of(record))


async def get(session: Session, game_id: int) -> GameRecord | None:
    row = await session.first(_GET, game_id=game_id)
    return None if row is None else record_of(row)


async def get_seated(session: Session, game_id: int, user_id: int, place_id: int) -> tuple[GameRecord, bool] | None:
    """A game, and whether it is the one that the player was last shown in the place."""
    row = await session.first(_GET_SEATED, game_id=game_id, user_id=user_id, place_id=place_id)
    return None if row is None else (record_of(row), row.game_id == game_id)


async def casual(session: Session, user_id: int, place_id: int) -> dict[Kind, GameRecord]:
    """The free game and the practice game that a player has going in a place."""
    records = map(record_of, await session.run(_CASUAL, user_id=user_id, place_id=place_id))
    return {record.kind: record for record in records}


async def has_any(session: Session, user_id: int) -> bool:
    return await session.first(_ANY, user_id=user_id) is not None


async def attempt(session: Session, user_id: int, day: int) -> GameRecord | None:
    """A player's one game of a daily."""
    row = await session.first(_ATTEMPT, user_id=user_id, day=day)
    return None if row is None else record_of(row)


async def of_duel(session: Session, duel_id: int) -> list[GameRecord]:
    return [record_of(row) for row in await session.run(_OF_DUEL, duel_id=duel_id)]


async def next_to_expire(session: Session) -> GameRecord | None:
    row = await session.first(_EXPIRING)
    return None if row is None else record_of(row)


async def is_in_ranked_play(session: Session, code: str) -> bool:
    return await session.first(_RANKED_ON, code=code) is not None


async def save(session: Session, record: GameRecord) -> bool:
    """Store a game's next revision. False, with nothing changed, if another write got there first."""
    statement = _END if record.result else _MOVE
    return bool(await session.run(statement, game_id=record.id, seen=record.revision - 1, **_progress(record)))


async def set_shown(session: Session, game_id: int, private: bool) -> None:
    await session.run(_SET_SHOWN, game_id=game_id, private=private)


async def set_unseen(session: Session, game_id: int) -> None:
    await session.run(_SET_UNSEEN, game_id=game_id)


async def shown(session: Session, user_id: int, place_id: int) -> Shown:
    return Shown(*(await session.first(_SHOWN, user_id=user_id, place_id=place_id) or ()))


async def seat(session: Session, record: GameRecord, place_id: int) -> None:
    """Make a game the one that its player's typed commands act on in a place."""
    await session.run(
        _SEAT_CASUAL if record.kind.casual else _SEAT,
        user_id=record.user_id,
        place_id=place_id,
        game_id=record.id,
        casual_id=record.id if record.kind.casual else None,
    )
