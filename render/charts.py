"""The chart of one game's expected score, turn by turn."""

from collections.abc import Sequence

from engine import BEST_SCORE
from render import icons
from render.pen import Pen
from render.sprites import WIDTH
from render.themes import LOOKS, Theme, mix

_LOOK = LOOKS[Theme.CLASSIC]
_SIZE = (WIDTH, 360)
_LEFT, _TOP, _RIGHT, _BOTTOM = 62, 64, 638, 308
_BADGE = 21


def _y(score: float) -> float:
    # An estimate can stray a little outside the scores that exist.
    return _BOTTOM - (_BOTTOM - _TOP) * min(max(score, 0), BEST_SCORE) / BEST_SCORE


def _scale(pen: Pen) -> None:
    for score in range(0, BEST_SCORE + 1, 6):
        colour = mix(_LOOK.shade, _LOOK.faint, 0.5) if score else _LOOK.faint
        pen.box((_LEFT - 6, round(_y(score)) - 1, _RIGHT + 6, round(_y(score)) + 1), colour)
        pen.text(30, _y(score), str(score), 25, _LOOK.label)


def _spread(wanted: list[float]) -> list[float]:
    """Find positions near the wanted ones, in the same order, where badges neither overlap nor leave the chart."""
    positions, gap = wanted.copy(), 2 * _BADGE + 4
    for index in range(1, len(positions)):
        positions[index] = max(positions[index], positions[index - 1] + gap)
    limit = _RIGHT - 4.0
    for index in reversed(range(len(positions))):
        positions[index] = min(positions[index], limit)
        limit = positions[index] - gap
    return positions


def expectation_png(values: Sequence[float], *, marked: Sequence[int] = (), stuck: bool = False) -> bytes:
    """The expected score before the first move and after each, with the `marked` moves numbered.

    With `stuck`, the line falls to 0 after the last move, where the next card had no place.
    """
    if not values:
        raise ValueError("A chart of the expected score needs at least the value before the first move.")
    moves = len(values) - 1
    if strays := [move for move in marked if not 1 <= move <= moves]:
        raise ValueError(f"Cannot point out move {strays[0]} in a game of {moves} moves.")
    pen = Pen.on(_LOOK, _SIZE, _LOOK.shade)
    course = [*values, 0] if stuck else values
    steps = max(len(course) - 1, 1)
    points = [(_LEFT + (_RIGHT - _LEFT) * move / steps, _y(value)) for move, value in enumerate(course)]
    pen.polygon([(_LEFT, _BOTTOM), *points, (points[-1][0], _BOTTOM)], _LOOK.table)
    _scale(pen)
    for move in range(0, moves + 1, 5 if moves > 10 else 1):
        pen.text(points[move][0], _BOTTOM + 28, str(move), 25, _LOOK.label)
    pen.line(points, _LOOK.gold, 6)
    if stuck:
        icons.no_entry(pen.at(*points[-1], 15))
    else:
        pen.disc(*points[-1], 8, _LOOK.gold)
    costly = sorted(set(marked))
    for move, x in zip(costly, _spread([points[move][0] for move in costly]), strict=True):
        pen.line(((x, 30), (points[move][0], _TOP), points[move]), _LOOK.label, 2)
        pen.line(points[move - 1 : move + 1], _LOOK.danger, 8)
        pen.disc(x, 30, _BADGE, _LOOK.danger)
        pen.text(x, 30, str(move), 27, _LOOK.white)
    for move in costly:
        pen.disc(*points[move], 9, _LOOK.white)
        pen.disc(*points[move], 5.5, _LOOK.danger)
    return pen.png()
