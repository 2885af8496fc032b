"""What each cell of a picture shows, worked out from the game. Nothing here draws."""

from collections.abc import Collection
from enum import IntEnum, auto
from typing import NamedTuple

from engine import Board, Card, Cell, Game, Outcome, Placement, Window


class Ring(IntEnum):
    """The border round a cell."""

    NONE = auto()
    PLACED = auto()
    PENDING = auto()
    COACH = auto()
    FAULT = auto()


class Side(IntEnum):
    UP = auto()
    DOWN = auto()
    GHOST = auto()


class Frame(NamedTuple):
    """All that a cell shows apart from its card's rank and suit. Few frames exist, so each is drawn only once."""

    height: int = 0
    side: Side = Side.UP
    ring: Ring = Ring.NONE
    flipped: bool = False
    losing: bool = False


class Spot(NamedTuple):
    frame: Frame = Frame()
    card: Card | None = None
    """The top card, if the player may see it."""
    name: str = ""
    """The name of an empty cell that can take a card."""


Spots = dict[Cell, Spot]


def table_spots(
    board: Board,
    window: Window,
    last: Placement | None,
    *,
    memory_aid: bool = False,
    coach: Cell | None = None,
    legal: Collection[Cell] = (),
    losing: Collection[Cell] = (),
) -> Spots:
    """Describe the piles as they lie after the placement `last`. The empty cells among `legal` show their names."""
    flipped = last.flipped if last else ()
    rings = dict.fromkeys(board.down if board.overturned else (), Ring.FAULT)
    if last:
        rings[last.cell] = Ring.PLACED
    if coach:
        rings[coach] = Ring.COACH
    spots = {}
    for cell in window.cells():
        ring = rings.get(cell, Ring.NONE)
        if cell in board:
            top, height, face_up = board[cell]
            frame = Frame(height, Side.UP if face_up else Side.DOWN, ring, cell in flipped, cell in losing)
            spots[cell] = Spot(frame, top if face_up or memory_aid else None)
        else:
            spots[cell] = Spot(Frame(ring=ring, losing=cell in losing), name=str(cell) if cell in legal else "")
    return spots


def game_spots(game: Game, hint: Cell | None, pending: Placement | None, *, memory_aid: bool, stopped: bool) -> Spots:
    """Describe the cells of a game's window as its player sees it."""
    board, window = game.board, game.board.window
    legal, losing = ((), frozenset[Cell]()) if stopped else (game.placements(), game.losing_placements)
    if game.outcome is Outcome.STUCK:
        legal = board.open_cells()
        losing = frozenset(legal)
    # Only one placement's arrows are shown, since the last move's would be mistaken for the preview's.
    last = None if pending else game.last
    spots = table_spots(board, window, last, memory_aid=memory_aid, coach=hint, legal=legal, losing=losing)
    if game.outcome is Outcome.STOCK_EMPTY:
        for cell, spot in spots.items():
            if cell not in board or not board[cell].face_up:
                spots[cell] = spot._replace(frame=spot.frame._replace(ring=Ring.FAULT))
    if pending:
        _add_preview(spots, pending, board.loses(pending))
    return spots


def _add_preview(spots: Spots, pending: Placement, losing: bool) -> None:
    for cell in pending.flipped:
        frame, card, _ = spots[cell]
        spots[cell] = Spot(frame._replace(ring=_pending_ring(frame), flipped=True), card)
    frame = spots[pending.cell].frame
    spots[pending.cell] = Spot(Frame(frame.height + 1, Side.GHOST, _pending_ring(frame), losing=losing), pending.card)


def _pending_ring(frame: Frame) -> Ring:
    return Ring.COACH if frame.ring is Ring.COACH else Ring.PENDING
