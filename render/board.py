"""The picture of a game, put together from sprites."""

from functools import lru_cache
from io import BytesIO

from PIL import Image

from engine import CARDS, GRID, MAX_DOWN, Cell, Game
from render import celebration, panel, tiles
from render.grid import paste_cells, paste_labels
from render.palette import indexed, png
from render.spots import Side, game_spots
from render.themes import LOOKS, Look, Theme

BOARD_SIZE = (660, 550)
_PANEL_LEFT = BOARD_SIZE[0] - panel.PANEL_WIDTH
_TABLE_MIDDLE = (268, 291)
_FRAME_MS, _LAST_FRAME_MS = 900, 5000


@lru_cache(maxsize=3)
def _backdrop(look: Look) -> Image.Image:
    image = Image.new("RGB", BOARD_SIZE, look.table)
    image.paste(look.shade, (_PANEL_LEFT, 0, *BOARD_SIZE))
    return indexed(image, look)


def _picture(
    game: Game,
    look: Look,
    *,
    hint: Cell | None = None,
    preview: Cell | None = None,
    memory_aid: bool = False,
    stopped: bool = False,
) -> Image.Image:
    window = game.board.window
    if hint:
        # The engine says why, if the card cannot go there.
        game.preview(hint)
    pending = game.preview(preview) if preview else None
    if game.score is None:
        canvas = _backdrop(look).copy()
        panel.paste_panel(canvas, look, _PANEL_LEFT, game, pending, memory_aid=memory_aid)
        columns, rows = len(window.columns), len(window.rows)
        zoom = tiles.LARGE if columns == rows == GRID else tiles.SMALL
        width, height = tiles.pitch(zoom)
        corner = (_TABLE_MIDDLE[0] - columns * width // 2, _TABLE_MIDDLE[1] - rows * height // 2)
    else:
        canvas = celebration.backdrop(look, BOARD_SIZE).copy()
        canvas.paste(celebration.score_sprite(look, game.score), celebration.SCORE_CORNER)
        zoom, corner = tiles.SMALL, celebration.GRID_CORNER
    paste_labels(canvas, look, zoom, corner, window)
    spots = game_spots(game, hint, pending, memory_aid=memory_aid, stopped=stopped)
    paste_cells(canvas, look, zoom, corner, window, spots)
    return canvas


def board_png(
    game: Game,
    *,
    theme: Theme = Theme.CLASSIC,
    hint: Cell | None = None,
    preview: Cell | None = None,
    memory_aid: bool = False,
    stopped: bool = False,
) -> bytes:
    """The picture that a player sees, always `BOARD_SIZE` pixels.

    `hint` marks the coach's cell, and `preview` shows the card in hand on a cell with what it would flip. Either
    raises `IllegalPlacement` if the card cannot go there. `memory_aid` adds the ranks under face-down tops and the
    ranks left. `stopped` leaves the legal cells unmarked.
    """
    return png(_picture(game, LOOKS[theme], hint=hint, preview=preview, memory_aid=memory_aid, stopped=stopped))


def replay_gif(game: Game, *, theme: Theme = Theme.CLASSIC) -> bytes:
    """Every position of the game in turn, holding on the last."""
    first, *rest = (_picture(position, LOOKS[theme], stopped=True) for position in game.positions())
    out = BytesIO()
    durations = [_FRAME_MS] * len(rest) + [_LAST_FRAME_MS]
    first.save(out, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False)
    return out.getvalue()


def warm_up() -> None:
    """Draw the default theme's commonest sprites, so that the first clicks need not."""
    look = LOOKS[Theme.CLASSIC]
    board_png(Game.start(CARDS))
    celebration.backdrop(look, BOARD_SIZE)
    for card in CARDS:
        panel.hand(look, card, False)
        for zoom in (tiles.LARGE, tiles.SMALL):
            tiles.card_print(look, zoom, Side.UP, card)
    for count in range(len(CARDS) - 1):
        panel.stock(look, count, False, False)
    for down in range(MAX_DOWN + 1):
        panel.meter(look, down, False, False)
