"""Two grids side by side: a duel's last boards, or a move beside the coach's."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine import CELLS, GRID, RANKS, Board, Cell, Game, Window
from render import icons, tiles
from render.grid import bare_grid, labelled_grid
from render.pen import Pen
from render.spots import Ring, table_spots
from render.sprites import WIDTH, Sprite, beside, blank, png, stack
from render.themes import LOOKS, Look, Theme, mix

_HEADER, _DIVIDER = 80, 12
_HALF = (WIDTH - _DIVIDER) // 2
_RESULT_ZOOM = _HALF / GRID / tiles.TILE[0]
_CHOICE_ZOOM = 71 / tiles.TILE[0]
_CHOICE_TABLE_HEIGHT = 356
_RANKS_HEIGHT = 74


class Evidence(NamedTuple):
    """What one half of a choice points out."""

    ranks: tuple[int, ...] | None = None
    """The ranks to highlight among the unseen cards. If this is None, no cards are shown."""
    good: bool = False
    """Whether those cards are good news."""
    piles: tuple[Cell, ...] = ()
    """The piles to draw with the red border of a fault."""


def _span(lines: Collection[int]) -> range:
    """Choose four rows or columns that have the given ones in their middle."""
    spare = GRID - (max(lines) - min(lines) + 1)
    start = min(max(1, min(lines) - spare // 2), CELLS[-1].row - GRID + 1)
    return range(start, start + GRID)


def _window(board: Board, other: Collection[Cell] = ()) -> Window:
    """Choose the four by four cells round the piles. To align two halves, take in `other` cells that fit."""

    def span(axis: int) -> range:
        own = {cell[axis] for cell in board}
        both = own | {cell[axis] for cell in other}
        return _span(both if max(both) - min(both) < GRID else own)

    return Window(span(0), span(1))


def _halves(look: Look, left: Sprite, right: Sprite) -> bytes:
    return png(beside(left, blank(look, look.shade, _DIVIDER, left.height), right), look)


def _result(look: Look, game: Game, other: Game) -> Sprite:
    header = Pen.on(look, (_HALF, _HEADER), look.shade)
    middle = header.at(_HALF / 2, _HEADER / 2)
    if game.score is None:
        icons.loss(middle.at(0, 0, 28))
    else:
        ahead = other.score is None or game.score > other.score
        if ahead:
            icons.trophy(middle.at(-42, 0, 28))
        middle.text(38 if ahead else 0, 0, str(game.score), 66, look.white)
    window, margin = _window(game.board), blank(look, look.table, _HALF, 8)
    grid = bare_grid(look, _RESULT_ZOOM, window, table_spots(game.board, window, None))
    return stack(header.sprite(), margin, grid, margin)


def pair_png(left: Game, right: Game, *, theme: Theme = Theme.CLASSIC) -> bytes:
    """Two games' piles, each under its score, and a trophy for the higher. A game that is not won shows as a loss."""
    look = LOOKS[theme]
    return _halves(look, _result(look, left, right), _result(look, right, left))


@lru_cache(maxsize=128)
def _chooser(look: Look, cell: Cell, coach: bool) -> Sprite:
    pen = Pen.on(look, (_HALF, _HEADER), look.shade).at(_HALF / 2, _HEADER / 2)
    (icons.bulb if coach else icons.player)(pen.at(-42, 0, 27))
    pen.text(36, 0, str(cell), 54, look.coach if coach else look.gold)
    return pen.sprite()


def _unseen_cards(look: Look, unseen: dict[int, int], evidence: Evidence) -> Sprite:
    """Draw every rank, over a dot for each of its unseen cards."""
    pen, picked = Pen.on(look, (_HALF, _RANKS_HEIGHT), look.shade), evidence.ranks or ()
    colour, ink = (look.coach, look.shade) if evidence.good else (look.danger, look.white)
    for rank in RANKS:
        card = pen.at(_HALF / 2 + 31.5 * (rank - 5.5), 32)
        name = "A" if rank == 1 else str(rank)
        if unseen[rank]:
            card.box((-14.5, -20, 14.5, 20), colour if rank in picked else mix(look.shade, look.faint, 0.5), 6)
        card.text(0, 0, name, 24, ink if rank in picked else look.label if unseen[rank] else look.faint)
        for dot in range(unseen[rank]):
            card.disc(7.2 * (dot - (unseen[rank] - 1) / 2), 28, 2.9, colour if rank in picked else look.faint)
    return pen.sprite()


def _table(
    look: Look, width: int, before: Game, cell: Cell, other: Cell, faults: Collection[Cell], *, coach: bool
) -> Sprite:
    placement = before.preview(cell)
    board = before.board.after(placement)
    window = _window(board, [other])
    spots = table_spots(board, window, placement, coach=cell if coach else None)
    for fault in faults:
        spots[fault] = spots[fault]._replace(frame=spots[fault].frame._replace(ring=Ring.FAULT))
    return labelled_grid(look, _CHOICE_ZOOM, window, spots, (width, _CHOICE_TABLE_HEIGHT))


def choice_png(
    before: Game,
    played: Cell,
    best: Cell,
    *,
    theme: Theme = Theme.CLASSIC,
    evidence: Sequence[Evidence] = (),
) -> bytes:
    """Draw the piles after the player's move and after the coach's, or raise `IllegalPlacement`. No later card shows.

    A move that both chose is drawn once, under the signs of both. `evidence` is for the two halves in turn.
    """
    look = LOOKS[theme]
    headers = _chooser(look, played, False), _chooser(look, best, True)
    if played == best:
        header = beside(headers[0], blank(look, look.shade, _DIVIDER, _HEADER), headers[1])
        return png(stack(header, _table(look, WIDTH, before, best, best, (), coach=True)), look)

    def half(side: int, cell: Cell, other: Cell) -> Sprite:
        shown = evidence[side] if evidence else Evidence()
        table = _table(look, _HALF, before, cell, other, shown.piles, coach=side == 1)
        footer = [] if shown.ranks is None else [_unseen_cards(look, before.ranks_left(), shown)]
        return stack(headers[side], table, *footer)

    return _halves(look, half(0, played, best), half(1, best, played))
