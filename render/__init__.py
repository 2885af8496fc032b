"""A game in, image bytes out."""

from collections.abc import Sequence
from enum import StrEnum
from io import BytesIO

from PIL import Image, ImageDraw

from engine import Cell, Game
from render.font import MissingFont, check_font, font

__all__ = [
    "BOARD_SIZE",
    "MissingFont",
    "Theme",
    "board_png",
    "check_font",
    "choice_png",
    "expectation_png",
    "pair_png",
    "replay_gif",
    "scores_png",
    "warm_up",
]

BOARD_SIZE = (600, 480)


class Theme(StrEnum):
    CLASSIC = "classic"
    CONTRAST = "contrast"
    TOWN = "town"


def _png(image: Image.Image) -> bytes:
    out = BytesIO()
    image.save(out, "PNG", compress_level=1)
    return out.getvalue()


def _board(game: Game, theme: Theme, note: str = "", stopped: bool = True) -> Image.Image:
    image = Image.new("L", BOARD_SIZE, 20 * list(Theme).index(theme))
    pen = ImageDraw.Draw(image)
    window = game.board.window
    for cell in window.cells():
        at = (10 + 94 * window.columns.index(cell.column), 10 + 94 * window.rows.index(cell.row))
        if pile := game.board.get(cell):
            pen.text(at, f"{pile.top if pile.face_up else '##'}\nx{pile.height}", 255, font(32))
        elif not stopped and cell in game.placements():
            pen.text(at, str(cell), 128, font(32))
    pen.text((490, 10), f"{game.hand or game.stuck_card or ''}\n{game.cards_left}\n{note}", 255, font(32))
    return image


def _beside(left: Image.Image, right: Image.Image) -> bytes:
    image = Image.new("L", (2 * left.width, left.height))
    image.paste(left)
    image.paste(right, (left.width, 0))
    return _png(image)


def _bars(values: Sequence[float]) -> bytes:
    image = Image.new("L", (600, 260))
    for at, value in enumerate(values):
        ImageDraw.Draw(image).rectangle((15 * at, 250 - 10 * max(value, 0), 15 * at + 10, 255), 255)
    return _png(image)


def board_png(
    game: Game,
    *,
    theme: Theme = Theme.CLASSIC,
    hint: Cell | None = None,
    preview: Cell | None = None,
    memory_aid: bool = False,
    stopped: bool = False,
) -> bytes:
    return _png(_board(game, theme, f"{hint or ''}\n{preview or ''}\n{'*' * memory_aid}", stopped))


def pair_png(left: Game, right: Game, *, theme: Theme = Theme.CLASSIC) -> bytes:
    return _beside(_board(left, theme), _board(right, theme))


def choice_png(before: Game, played: Cell, best: Cell, *, theme: Theme = Theme.CLASSIC) -> bytes:
    return _beside(_board(before, theme, str(played)), _board(before, theme, str(best)))


def scores_png(scores: Sequence[int | None]) -> bytes:
    return _bars([score or 0 for score in scores])


def expectation_png(values: Sequence[float], *, marked: Sequence[int] = ()) -> bytes:
    return _bars(values)


def replay_gif(game: Game, *, theme: Theme = Theme.CLASSIC) -> bytes:
    first, *rest = (_board(position, theme) for position in game.positions())
    out = BytesIO()
    first.save(out, "GIF", save_all=True, append_images=rest, duration=800)
    return out.getvalue()


def warm_up() -> None:
    check_font()
