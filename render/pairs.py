"""Two grids side by side: a duel's last boards, or a move beside the coach's."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from engine import CELLS, GRID, RANKS, Board, Cell, Game, Window
from render import icons, tiles
from render.deflate import WIDTH
from render.font import font
from render.grid import bare_grid, labelled_grid
from render.pen import Pen
from render.spots import Ring, table_spots
from render.sprites import Sprite, beside, blank, png, stack
from render.themes import LOOKS, Look, Theme, mix

_HEADER, _DIVIDER = 80, 12
_HALF = (WIDTH - _DIVIDER) // 2
_RESULT_ZOOM = _HALF / GRID / tiles.TILE[0]
_CHOICE_ZOOM = 71 / tiles.TILE[0]
_CHOICE_TABLE_HEIGHT = 356
_RANKS_HEIGHT, _CAPTION_HEIGHT = 66, 56
_NAME_WIDTH = 150


class Evidence(NamedTuple):
    """What one half of a choice points out."""

    caption: str = ""
    good: bool = False
    """Whether the caption and the ranks are good news."""
    ranks: tuple[int, ...] | None = None
    """Next cards to pick out among the unseen ones. With None, no cards are shown."""
    piles: tuple[Cell, ...] = ()
    """Piles to mark as a fault."""


def _span(places: Collection[int]) -> range:
    """Four rows or columns with these in the middle."""
    spare = GRID - (max(places) - min(places) + 1)
    start = min(max(1, min(places) - spare // 2), CELLS[-1].row - GRID + 1)
    return range(start, start + GRID)


def _window(board: Board, other: Collection[Cell] = ()) -> Window:
    """The four by four cells round the piles. Where they fit it takes in the other cells, so that two halves align."""

    def span(axis: int) -> range:
        own = {cell[axis] for cell in board}
        both = own | {cell[axis] for cell in other}
        return _span(both if max(both) - min(both) < GRID else own)

    return Window(span(0), span(1))


def _halves(look: Look, left: Sprite, right: Sprite) -> bytes:
    return png(beside(left, blank(look, look.shade, _DIVIDER, left.height), right), look)


def _result(look: Look, game: Game) -> Sprite:
    header = Pen.on(look, (_HALF, _HEADER), look.shade)
    middle = header.at(_HALF / 2, _HEADER / 2)
    if game.score is None:
        icons.loss(middle.at(0, 0, 28))
    else:
        icons.trophy(middle.at(-42, 0, 28))
        middle.text(38, 0, str(game.score), 66, look.white)
    window, margin = _window(game.board), blank(look, look.table, _HALF, 8)
    grid = bare_grid(look, _RESULT_ZOOM, window, table_spots(game.board, window, None))
    return stack(header.sprite(), margin, grid, margin)


def pair_png(left: Game, right: Game, *, theme: Theme = Theme.CLASSIC) -> bytes:
    """Two games' piles, each under its score. A game that is not won, an unfinished one too, shows as a loss."""
    look = LOOKS[theme]
    return _halves(look, _result(look, left), _result(look, right))


def _fitting(text: str, size: int, width: int) -> int:
    """The size, or a smaller one at which the text fits the width."""
    return max(1, min(size, int(size * width / max(font(size).getlength(text), 1))))


@lru_cache(maxsize=128)
def _chooser(look: Look, name: str, cell: Cell, coach: bool) -> Sprite:
    pen = Pen.on(look, (_HALF, _HEADER), look.shade).at(0, _HEADER / 2)
    (icons.bulb if coach else icons.player)(pen.at(40, 0, 25))
    size = _fitting(name, 36, _NAME_WIDTH)
    pen.text(78 + font(size).getlength(name) / 2, 0, name, size, look.white)
    pen.text(_HALF - 46, 0, str(cell), 50, look.coach if coach else look.gold)
    return pen.sprite()


def _unseen_cards(pen: Pen, unseen: dict[int, int], evidence: Evidence) -> None:
    """Every rank, over a dot for each of its unseen cards."""
    look, picked = pen.look, evidence.ranks or ()
    colour, ink = (look.coach, look.shade) if evidence.good else (look.danger, look.white)
    for rank in RANKS:
        card = pen.at(_HALF / 2 + 31.5 * (rank - 5.5), 32)
        name = "A" if rank == 1 else str(rank)
        if unseen[rank]:
            card.box((-14.5, -20, 14.5, 20), colour if rank in picked else mix(look.shade, look.faint, 0.5), 6)
        card.text(0, 0, name, 24, ink if rank in picked else look.label if unseen[rank] else look.faint)
        for dot in range(unseen[rank]):
            card.disc(7.2 * (dot - (unseen[rank] - 1) / 2), 28, 2.9, colour if rank in picked else look.faint)


def _footer(look: Look, before: Game, evidence: Evidence) -> Sprite:
    top = 0 if evidence.ranks is None else _RANKS_HEIGHT
    pen = Pen.on(look, (_HALF, top + _CAPTION_HEIGHT), look.shade)
    if evidence.ranks is not None:
        _unseen_cards(pen, before.ranks_left(), evidence)
    colour = look.label if evidence.ranks == () else look.coach if evidence.good else look.danger
    pen.text(_HALF / 2, top + _CAPTION_HEIGHT / 2, evidence.caption, _fitting(evidence.caption, 34, _HALF - 20), colour)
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
    names: tuple[str, str] = ("You", "Coach"),
    evidence: tuple[Evidence, Evidence] | None = None,
) -> bytes:
    """The piles after the player's move and after the coach's, or `IllegalPlacement`. No further card is drawn.

    A move that both chose is drawn once, under both names.
    """
    look = LOOKS[theme]
    headers = _chooser(look, names[0], played, False), _chooser(look, names[1], best, True)
    if played == best:
        header = beside(headers[0], blank(look, look.shade, _DIVIDER, _HEADER), headers[1])
        return png(stack(header, _table(look, WIDTH, before, best, best, (), coach=True)), look)
    if evidence and (evidence[0].ranks is None) != (evidence[1].ranks is None):
        raise ValueError("Both halves of a choice show ranks, or neither does.")

    def half(side: int, cell: Cell, other: Cell) -> Sprite:
        table = _table(look, _HALF, before, cell, other, evidence[side].piles if evidence else (), coach=side == 1)
        return stack(headers[side], table, *([_footer(look, before, evidence[side])] if evidence else []))

    return _halves(look, half(0, played, best), half(1, best, played))
