"""Two grids side by side: a duel's last boards, or a move beside the coach's."""

from collections.abc import Collection
from functools import lru_cache

from engine import CELLS, GRID, MAX_DOWN, Board, Cell, Game, Placement, Window
from render import cards, icons, tiles
from render.deflate import WIDTH
from render.grid import bare_grid, labelled_grid
from render.pen import Pen
from render.spots import table_spots
from render.sprites import Sprite, beside, blank, png, stack
from render.themes import LOOKS, Look, Theme

_HEADER, _DIVIDER = 80, 12
_HALF = (WIDTH - _DIVIDER) // 2
_RESULT_ZOOM = _HALF / GRID / tiles.TILE[0]
_CHOICE_ZOOM = 71 / tiles.TILE[0]
_CHOICE_TABLE = (_HALF, 356)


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


@lru_cache(maxsize=128)
def _chooser(look: Look, cell: Cell, coach: bool) -> Sprite:
    pen = Pen.on(look, (_HALF // 2, _HEADER), look.shade).at(0, _HEADER / 2)
    (icons.bulb if coach else icons.player)(pen.at(42, 0, 25))
    pen.text(110, 0, str(cell), 50, look.coach if coach else look.gold)
    return pen.sprite()


@lru_cache(maxsize=32)
def _piles_down(look: Look, down: int) -> Sprite:
    pen = Pen.on(look, (_HALF // 2, _HEADER), look.shade).at(0, _HEADER / 2)
    cards.miniature_back(pen.at(30, -17, 0.34))
    pen.text(106, 0, f"{down}/{MAX_DOWN}", 36, look.danger if down > MAX_DOWN else look.white)
    return pen.sprite()


def _choice(look: Look, before: Board, placement: Placement, other: Cell, *, coach: bool) -> Sprite:
    board = before.after(placement)
    header = beside(_chooser(look, placement.cell, coach), _piles_down(look, len(board.down)))
    window = _window(board, [other])
    spots = table_spots(board, window, placement, coach=placement.cell if coach else None)
    return stack(header, labelled_grid(look, _CHOICE_ZOOM, window, spots, _CHOICE_TABLE))


def choice_png(before: Game, played: Cell, best: Cell, *, theme: Theme = Theme.CLASSIC) -> bytes:
    """The piles after the player's move and after the coach's, or `IllegalPlacement`. No further card is drawn."""
    look = LOOKS[theme]
    left = _choice(look, before.board, before.preview(played), best, coach=False)
    right = _choice(look, before.board, before.preview(best), played, coach=True)
    return _halves(look, left, right)
