"""Who came first: a podium over the spread of all scores, and a champion's prize. Neither holds a name."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum

from engine import BEST_SCORE
from render import icons
from render import podium_art as art
from render.celebration import confetti, sunburst
from render.pen import Pen, grown, polar
from render.podium_art import LOOK
from render.sprites import WIDTH
from render.themes import Colour

_MIDDLE = WIDTH // 2
_FLOOR, _SPREAD_HEIGHT, _CHAMPION_HEIGHT = 312, 150, 300
_CARD = (-50, -112, 50, 0)
# The corners of a leaning card, as distances and angles from the middle of its foot.
_FAN = ((43, -62), (108, -20), (108, 20), (43, 62))
# For each rank: where its step stands, how high it is, and its light and dark metal.
_STEPS = {
    2: (_MIDDLE - 186, 82, LOOK.silver, LOOK.pewter),
    3: (_MIDDLE + 186, 60, LOOK.bronze, LOOK.copper),
    1: (_MIDDLE, 112, LOOK.gold, LOOK.amber),
}
_FEWEST_COLUMNS, _MOST_DOTS = 9, 4
_BASELINE = 108


class Prize(StrEnum):
    MEDAL = "medal"
    TROPHY = "trophy"
    CROWN = "crown"


# The ground, the rays and the plaque.
_SETTINGS = {
    Prize.MEDAL: (LOOK.back, LOOK.sky, LOOK.navy),
    Prize.TROPHY: (LOOK.plum, LOOK.violet, LOOK.night),
    Prize.CROWN: (LOOK.table, LOOK.ray, LOOK.shade),
}


def _cards(pen: Pen, points: int, players: int) -> None:
    """The points on a card, with a fan of backs behind it for a tie."""
    for side in (1, -1)[: players - 1]:
        corners = [polar(reach, -90 + side * 15 + turn, (side * 9, 0)) for reach, turn in _FAN]
        pen.polygon(corners, LOOK.pattern, 11)
        pen.polygon(corners, LOOK.back, 7)
    pen.box(grown(_CARD, 3), LOOK.shade, 15)
    pen.box(_CARD, LOOK.paper, 12)
    pen.text(0, -56, str(points), art.fitted(points, 66, 86), LOOK.spades)
    if players > 1:
        art.tie_badge(pen.at(52, -104), players)


def _step(pen: Pen, rank: int, points: list[int]) -> None:
    x, height, light, dark = _STEPS[rank]
    pen = pen.at(x, _FLOOR - height)
    if points:
        _cards(pen.at(0, -3), points[0], len(points))
        if rank == 1:
            art.crown(pen.at(-6 if len(points) > 1 else 0, -148, 36))
    else:
        light, dark = LOOK.faint, LOOK.ray
    pen.box((-86, 8, 86, height), light)
    pen.box((-86, 8, 86, 21), dark)
    pen.box((-92, 0, 92, 15), light, 7)
    pen.text(0, (height + 21) / 2, str(rank), min(64, height - 22), LOOK.shade if points else LOOK.table)


def _column(pen: Pen, count: int, most: int | None, step: float, colour: Colour) -> None:
    """Draw one column of the chart: a dot for each player, or a numbered bar if `most` gives the chart's top count."""
    if most is None:
        radius = min(11, step / 2 - 1.5)
        for level in range(count):
            pen.disc(0, -radius - 4 - level * (2 * radius + 2), radius, colour)
    elif count:
        height = max(6, 68 * min(1, count / most))
        pen.box((-0.4 * step, -height - 3, 0.4 * step, -3), colour, 5)
        pen.text(0, -height - 17, str(count), art.fitted(count, 22, step), LOOK.white)


def _spread(pen: Pen, scores: Sequence[int | None]) -> None:
    counts = Counter(scores)
    wins = sorted((score for score in scores if score is not None), reverse=True)
    high = min(BEST_SCORE, max(wins[0] + 1, _FEWEST_COLUMNS - 1)) if wins else BEST_SCORE
    low = min([*wins, high - _FEWEST_COLUMNS + 1])
    step = min(56, (WIDTH - 110) / (high - low + 1))
    # Losses do not set the scale: they often outnumber every score, and would flatten the rest.
    most = max((counts[score] for score in wins), default=1) if max(counts.values()) > _MOST_DOTS else None
    # A score's medal is its rank among all the players.
    medals = {score: _STEPS[wins.index(score) + 1][2] for score in wins[:3]}
    pen.box((18, _BASELINE, 74, _BASELINE + 3), LOOK.faint)
    pen.box((88, _BASELINE, WIDTH - 18, _BASELINE + 3), LOOK.faint)
    _column(pen.at(46, _BASELINE), counts[None], most, max(step, 36), LOOK.danger)
    icons.cross(pen.at(46, _BASELINE + 22, 7), LOOK.danger, 0.7)
    for score in range(low, high + 1):
        column = pen.at(WIDTH - 20 - step * (high - score + 0.5), _BASELINE)
        _column(column, counts[score], most, step, medals.get(score, LOOK.pattern))
        if step > 32 or (high - score) % 2 == (high - wins[0]) % 2:
            column.text(0, 22, str(score), 24, LOOK.label)


def podium_png(ranks: Iterable[tuple[int, int]], *, scores: Sequence[int | None] = ()) -> bytes:
    """A podium, from each player's rank and points. Players who tie share a step, and ranks past 3 are left out.

    With `scores`, everyone's result of one deal stands under it. None is a loss.
    """
    if strays := [score for score in scores if score is not None and not 0 <= score <= BEST_SCORE]:
        raise ValueError(f"No game has a score of {strays[0]}.")
    standing = list(ranks)
    pen = Pen.on(LOOK, (WIDTH, _FLOOR + (_SPREAD_HEIGHT if scores else 20)), LOOK.table)
    if any(rank in _STEPS for rank, _ in standing):
        sunburst(pen, (_MIDDLE, 160), LOOK.ray)
        for left in (24, _MIDDLE + 78):
            confetti(pen, (left, 24, left + 240, 220), seed=len(scores) + len(standing) + left, bright=LOOK.gold)
    pen.box((0, _FLOOR, WIDTH, _FLOOR + _SPREAD_HEIGHT), LOOK.shade)
    for step in _STEPS:
        _step(pen, step, [points for rank, points in standing if rank == step])
    if scores:
        _spread(pen.at(0, _FLOOR), scores)
    return pen.png()


def champion_png(prize: Prize, points: int, *, players: int = 1) -> bytes:
    """A prize in a wreath, over the points that won it. More `players` than one share it."""
    ground, rays, plaque = _SETTINGS[prize]
    pen = Pen.on(LOOK, (WIDTH, _CHAMPION_HEIGHT), ground)
    sunburst(pen, (_MIDDLE, 130), rays)
    for left in (24, WIDTH - 140):
        confetti(pen, (left, 24, left + 130, _CHAMPION_HEIGHT), seed=points + left, bright=LOOK.gold)
    pen.disc(_MIDDLE, 132, 104, plaque)
    art.laurel(pen.at(_MIDDLE, 136, 122))
    draw = {Prize.MEDAL: art.medal, Prize.TROPHY: icons.trophy, Prize.CROWN: art.crown}[prize]
    draw(pen.at(_MIDDLE, 126, 70))
    ribbon = pen.at(_MIDDLE, 250)
    for side in (-1, 1):
        tail = ((70, -18), (150, -18), (130, 10), (150, 38), (70, 38))
        ribbon.polygon(((side * x, y) for x, y in tail), LOOK.hearts, 2)
    ribbon.box((-98, -34, 98, 32), LOOK.paper, 12)
    ribbon.text(0, -1, str(points), art.fitted(points, 60, 176), LOOK.spades)
    if players > 1:
        art.tie_badge(pen.at(_MIDDLE + 98, 214), players)
    return pen.png()
