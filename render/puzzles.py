"""The picture of a puzzle: the table as in a game, and the cards to come where the stock would be."""

from collections.abc import Sequence
from functools import lru_cache

from engine import Card, Cell, Game
from render import cards, icons, panel
from render.board import BOARD_SIZE, zoom_for
from render.grid import labelled_grid
from render.pen import Pen
from render.spots import Spots, game_spots, table_spots
from render.sprites import Sprite, beside, blank, png, stack
from render.themes import LOOKS, Look, Theme

_WIDTH = panel.PANEL_WIDTH
_SLOT = 68


@lru_cache(maxsize=160)
def _coming(look: Look, card: Card, number: int) -> Sprite:
    pen = Pen.on(look, (_WIDTH, _SLOT), look.shade)
    pen.text(34, _SLOT / 2, str(number), 28, look.label)
    cards.whole(pen.at(60, 2, 0.62), card)
    return pen.sprite()


def _picture(look: Look, game: Game, spots: Spots, held: Sprite, coming: Sequence[Sprite], meter: Sprite) -> bytes:
    width, height = BOARD_SIZE
    margin = blank(look, look.shade, _WIDTH, 10)
    top, foot = [margin, held, *coming], [meter, margin]
    side = stack(*top, blank(look, look.shade, _WIDTH, height - sum(part.height for part in top + foot)), *foot)
    window = game.board.window
    return png(beside(labelled_grid(look, zoom_for(window), window, spots, (width - _WIDTH, height)), side), look)


def puzzle_png(
    game: Game, size: int, *, theme: Theme = Theme.CLASSIC, hint: Cell | None = None, preview: Cell | None = None
) -> bytes:
    """Draw an unfinished puzzle of `size` cards. Face-down piles show their rank, since the player never saw it."""
    look, pending = LOOKS[theme], game.preview(preview) if preview else None
    in_hand = len(game.moves) + 1
    coming = [_coming(look, game.deck[game.placed + n - in_hand], n) for n in range(in_hand + 1, size + 1)]
    down = len((game.board.after(pending) if pending else game.board).down)
    spots = game_spots(game, hint, pending, memory_aid=True, stopped=False)
    meter = panel.meter(look, down, pending is not None, True)
    return _picture(look, game, spots, panel.hand(look, game.hand, False), coming, meter)


def after_move_png(game: Game, *, theme: Theme = Theme.CLASSIC, memory_aid: bool = False) -> bytes:
    """Draw the table after the last move of a puzzle or a lesson, with no card in hand."""
    look, board = LOOKS[theme], game.board
    spots = table_spots(board, board.window, game.last, memory_aid=memory_aid)
    sign = panel.sign(look, icons.trophy if board.complete else icons.loss if board.overturned else None)
    return _picture(look, game, spots, sign, [], panel.meter(look, len(board.down), False, True))
