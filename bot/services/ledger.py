"""How every kind of game begins and ends, inside a transaction of the caller's."""

import secrets
from dataclasses import replace
from datetime import datetime

from bot.services.seat import Seat
from data import Session, games
from data.games import GameRecord, Kind, Result
from engine import Cell, deal

# 32 symbols, so 12 of them hold 60 bits. None is easily mistaken for another.
_SYMBOLS = "0123456789abcdefghjkmnpqrstvwxyz"


def code_from(randomness: bytes) -> str:
    symbols = "".join(_SYMBOLS[byte % len(_SYMBOLS)] for byte in randomness[:12])
    return "-".join((symbols[:4], symbols[4:8], symbols[8:]))


def fresh_code() -> str:
    return code_from(secrets.token_bytes(12))


def fresh_id() -> int:
    """Random, so that an old button cannot reach a new game. Never 0, which stands for none in a button."""
    return secrets.randbelow(2**63 - 1) + 1


def new_game(
    seat: Seat, kind: Kind, code: str, now: datetime, *, private: bool = True, moves: tuple[Cell, ...] = ()
) -> GameRecord:
    return GameRecord(
        id=fresh_id(),
        user_id=seat.user_id,
        place_id=seat.place_id,
        server_id=seat.server_id,
        kind=kind,
        code=code,
        deck=deal(code),
        moves=moves,
        private=private,
        started_at=now,
    )


def ended(record: GameRecord, result: Result, now: datetime, score: int | None = None) -> GameRecord:
    """The game's last revision."""
    return replace(record, revision=record.revision + 1, result=result, score=score, ended_at=now)


async def finish(session: Session, record: GameRecord) -> bool:
    """Store a game's last revision. False if the game changed since it was read."""
    return await games.save(session, record)


async def bring_up(session: Session, seat: Seat, record: GameRecord, private: bool) -> GameRecord:
    """Note that a game is about to be shown at a seat, so that typed commands act on it."""
    if record.result is None:
        await games.seat(session, record, seat.place_id)
        if record.unseen or record.private != private:
            await games.set_shown(session, record.id, private)
    return replace(record, private=private, unseen=False)
