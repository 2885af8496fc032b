"""The practice games that Replace buttons offer."""

import hashlib
from dataclasses import dataclass

from sqlalchemy import bindparam, select

from data.backends.session import Session
from data.backends.statement import Statement, insertion
from data.tables.games import replacements
from engine import Cell


@dataclass(frozen=True, slots=True)
class Replacement:
    game_id: int
    """The practice game that it would end."""
    code: str
    moves: tuple[Cell, ...]
    private: bool


_ADD = insertion(replacements, update=[])
_GET = Statement(select(replacements).where(replacements.c.id == bindparam("id")))


async def add(session: Session, offer: Replacement) -> int:
    """Returns its ID, which follows from the offer, so that asking again stores nothing more."""
    row = {
        "game_id": offer.game_id,
        "code": offer.code,
        "moves": " ".join(map(str, offer.moves)),
        "private": offer.private,
    }
    offer_id = int.from_bytes(hashlib.sha256(repr(row).encode()).digest()[:8]) >> 1
    await session.run(_ADD, id=offer_id, **row)
    return offer_id


async def get(session: Session, offer_id: int) -> Replacement | None:
    row = await session.first(_GET, id=offer_id)
    if row is None:
        return None
    return Replacement(row.game_id, row.code, tuple(map(Cell.parse, row.moves.split())), bool(row.private))
