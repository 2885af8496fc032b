"""Two grids side by side: a duel's last boards, or a move beside the coach's."""

from collections.abc import Collection

from PIL import Image

from engine import CELLS, GRID, MAX_DOWN, Board, Cell, Game, Placement, Window
from render import cards, icons, tiles
from render.grid import GUTTER, paste_cells, paste_labels
from render.palette import indexed, png
from render.pen import Pen
from render.spots import table_spots
from render.themes import LOOKS, Look, Theme

_HEADER = 96
_MARGIN = 10
_GRID_WIDTH, _GRID_HEIGHT = (GRID * side for side in tiles.pitch(tiles.SMALL))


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


def _half(header: Pen, gutter: int) -> Image.Image:
    """A header over an empty table."""
    top = header.sprite()
    size = (top.width, _HEADER + gutter + _GRID_HEIGHT + 2 * _MARGIN)
    half = indexed(Image.new("RGB", size, header.look.table), header.look)
    half.paste(top)
    return half


def _beside(look: Look, left: Image.Image, right: Image.Image) -> bytes:
    size = (left.width + _MARGIN + right.width, left.height)
    canvas = indexed(Image.new("RGB", size, look.shade), look)
    canvas.paste(left)
    canvas.paste(right, (left.width + _MARGIN, 0))
    return png(canvas)


def _result(look: Look, game: Game) -> Image.Image:
    width = _GRID_WIDTH + 2 * _MARGIN
    header = Pen.on(look, (width, _HEADER), look.shade)
    middle = header.at(width / 2, _HEADER / 2)
    if game.score is None:
        icons.loss(middle.at(0, 0, 33))
    else:
        icons.trophy(middle.at(-48, 0, 34))
        middle.text(44, 0, str(game.score), 76, look.white)
    half, window = _half(header, 0), _window(game.board)
    paste_cells(half, look, tiles.SMALL, (_MARGIN, _HEADER + _MARGIN), window, table_spots(game.board, window, None))
    return half


def pair_png(left: Game, right: Game, *, theme: Theme = Theme.CLASSIC) -> bytes:
    """Two games' piles, each under its score. A game that is not won, an unfinished one too, shows as a loss."""
    look = LOOKS[theme]
    return _beside(look, _result(look, left), _result(look, right))


def _choice(look: Look, before: Board, placement: Placement, other: Cell, *, coach: bool) -> Image.Image:
    board = before.after(placement)
    header = Pen.on(look, (GUTTER + _GRID_WIDTH + _MARGIN, _HEADER), look.shade)
    middle = header.at(0, _HEADER / 2)
    (icons.bulb if coach else icons.player)(middle.at(54, 0, 31))
    middle.text(140, 0, str(placement.cell), 60, look.coach if coach else look.gold)
    cards.miniature_back(middle.at(250, -21, 0.42))
    middle.text(346, 0, f"{len(board.down)}/{MAX_DOWN}", 44, look.danger if board.overturned else look.white)
    half, window = _half(header, GUTTER), _window(board, [other])
    corner = (GUTTER, _HEADER + _MARGIN + GUTTER)
    paste_labels(half, look, tiles.SMALL, corner, window)
    spots = table_spots(board, window, placement, coach=placement.cell if coach else None)
    paste_cells(half, look, tiles.SMALL, corner, window, spots)
    return half


def choice_png(before: Game, played: Cell, best: Cell, *, theme: Theme = Theme.CLASSIC) -> bytes:
    """The piles after the player's move and after the coach's, or `IllegalPlacement`. No further card is drawn."""
    look = LOOKS[theme]
    left = _choice(look, before.board, before.preview(played), best, coach=False)
    right = _choice(look, before.board, before.preview(best), played, coach=True)
    return _beside(look, left, right)
