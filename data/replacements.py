"""The practice games that Replace buttons offer."""

import hashlib
from dataclasses import dataclass

from sqlalchemy import Boolean, Column, ForeignKey, Index, Table, Text, bindparam, select

from data.backends.session import Session
from data.backends.statement import Statement, insertion, values_of
from data.columns import ID, Cells, metadata
from engine import Cell


@dataclass(frozen=True, slots=True)
class Replacement:
    game_id: int
    """The practice game that accepting the offer would end."""
    code: str
    moves: tuple[Cell, ...]
    private: bool


# The practice that a Replace button would start instead of a game. A deal code can be too long for a custom ID.
replacements = Table(
    "replacements",
    metadata,
    Column("id", ID, primary_key=True, autoincrement=False),
    Column("game_id", ID, ForeignKey("games.id", ondelete="CASCADE"), nullable=False),
    Column("code", Text, nullable=False),
    Column("moves", Cells, nullable=False),
    Column("private", Boolean, nullable=False),
    Index("replacements_by_game", "game_id"),
)

_ADD = insertion(replacements, update=[])
_GET = Statement(select(replacements).where(replacements.c.id == bindparam("id")), into=Replacement)


async def add(session: Session, offer: Replacement) -> int:
    """Store an offer and return its ID. The ID is a digest of the offer, so the same offer is stored only once."""
    text = repr(values_of(offer) | {"moves": Cells.write(offer.moves)})
    offer_id = int.from_bytes(hashlib.sha256(text.encode()).digest()[:8]) >> 1
    await session.run(_ADD, id=offer_id, **values_of(offer))
    return offer_id


async def get(session: Session, offer_id: int) -> Replacement | None:
    return await session.first(_GET, id=offer_id)
