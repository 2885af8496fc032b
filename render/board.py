"""The picture of a game, put together from sprites."""

from PIL import GifImagePlugin, ImageChops

from engine import CARDS, GRID, Cell, Game, Placement, Window
from render import celebration, panel, tiles
from render.grid import GUTTER, labelled_grid
from render.palette import palette_bytes
from render.spots import Spots, game_spots
from render.sprites import WIDTH, Sprite, beside, blank, png, stack
from render.themes import LOOKS, Look, Theme

BOARD_SIZE = (WIDTH, 550)
_TABLE_SIZE = (WIDTH - panel.PANEL_WIDTH, BOARD_SIZE[1])
_EXAMPLE_ZOOM = 0.64
_FRAME_MS, _LAST_FRAME_MS = 900, 5000
_SEE_THROUGH, _KEEP_FRAME, _END_OF_GIF = 255, 1, b";"


def zoom_for(window: Window) -> float:
    return tiles.LARGE if len(window.rows) == len(window.columns) == GRID else tiles.SMALL


def board_png(
    game: Game,
    *,
    theme: Theme = Theme.CLASSIC,
    hint: Cell | None = None,
    preview: Cell | None = None,
    memory_aid: bool = False,
    stopped: bool = False,
    confetti: bool = True,
) -> bytes:
    """Draw the picture that a player sees, which is always `BOARD_SIZE` pixels.

    `hint` points out the coach's cell, and `preview` shows the card in hand on a cell with what it would flip. Either
    raises `IllegalPlacement` if the card cannot go there. `memory_aid` adds the ranks under face-down tops and the
    ranks left. `stopped` does not point out the legal cells. Without `confetti`, a win is drawn like any position.
    """
    if hint:
        # The engine says why, if the card cannot go there.
        game.preview(hint)
    look, pending = LOOKS[theme], game.preview(preview) if preview else None
    spots = game_spots(game, hint, pending, memory_aid=memory_aid, stopped=stopped)
    return png(_board(look, game, spots, pending, memory_aid=memory_aid, confetti=confetti), look)


def _board(
    look: Look, game: Game, spots: Spots, pending: Placement | None, *, memory_aid: bool, confetti: bool
) -> Sprite:
    window = game.board.window
    if confetti and game.score is not None:
        grid = labelled_grid(look, tiles.SMALL, window, spots, celebration.GRID_SIZE)
        return celebration.celebrated(look, BOARD_SIZE, grid, game.score)
    grid = labelled_grid(look, zoom_for(window), window, spots, _TABLE_SIZE)
    return beside(grid, panel.side_panel(look, game, pending, memory_aid=memory_aid))


def example_png(game: Game, cell: Cell, *, theme: Theme = Theme.CLASSIC) -> bytes:
    """Draw a previewed move in a low picture: only the rows that hold piles, beside the card in hand."""
    look, window = LOOKS[theme], game.board.window
    rows = [pile.row for pile in (*game.board, cell)]
    window = Window(range(min(rows), max(rows) + 1), window.columns)
    spots = game_spots(game, None, game.preview(cell), memory_aid=False, stopped=True)
    hand = panel.hand(look, game.hand, False)
    height = max(hand.height, tiles.pitch(_EXAMPLE_ZOOM)[1] * len(window.rows) + GUTTER) + 12
    above = (height - hand.height) // 2
    margins = [blank(look, look.shade, hand.width, each) for each in (above, height - hand.height - above)]
    grid = labelled_grid(look, _EXAMPLE_ZOOM, window, spots, (_TABLE_SIZE[0], height))
    return png(beside(grid, stack(margins[0], hand, margins[1])), look)


def replay_gif(game: Game, *, theme: Theme = Theme.CLASSIC) -> bytes:
    """Draw every position of the game in turn, and hold on the last.

    A frame holds only the pixels that changed. Each is encoded as it is drawn, because `Image.save` would keep
    them all, which takes 15 MB.
    """
    parts: list[bytes] = []
    look, before = LOOKS[theme], None
    for position in game.positions():
        spots = game_spots(position, None, None, memory_aid=False, stopped=True)
        frame = _board(look, position, spots, None, memory_aid=False, confetti=True).image(look)
        changes = frame.copy()
        if before is None:
            changes.putpalette(palette_bytes(look).ljust(3 * 256, b"\0"))
            parts, _ = GifImagePlugin.getheader(changes, info={"loop": 0})
        else:
            changes.paste(_SEE_THROUGH, mask=ImageChops.difference(frame, before).point([255] + [0] * 255, "1"))
        duration = _LAST_FRAME_MS if position.moves == game.moves else _FRAME_MS
        parts += GifImagePlugin.getdata(changes, duration=duration, transparency=_SEE_THROUGH, disposal=_KEEP_FRAME)
        before = frame
    return b"".join((*parts, _END_OF_GIF))


def warm_up() -> None:
    """Load the font, and draw the only sprite that takes long enough for a player to notice."""
    board_png(Game.start(CARDS))
    celebration.surround(LOOKS[Theme.CLASSIC], BOARD_SIZE)
