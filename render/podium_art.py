"""What the podium and the champions' picture are made of. Each prize reaches about one unit from its pen's origin."""

from dataclasses import asdict, dataclass

from render import icons
from render.pen import Pen, polar
from render.themes import LOOKS, Colour, Look, Theme


@dataclass(frozen=True, eq=False)
class _Festive(Look):
    """The classic colours, and those of the other medals."""

    ray: Colour = (22, 114, 93)
    silver: Colour = (214, 224, 234)
    pewter: Colour = (160, 176, 194)
    bronze: Colour = (232, 156, 96)
    copper: Colour = (190, 114, 60)
    sky: Colour = (56, 84, 182)
    navy: Colour = (24, 36, 92)
    plum: Colour = (88, 44, 140)
    violet: Colour = (108, 58, 168)
    night: Colour = (44, 22, 76)


LOOK = _Festive(**asdict(LOOKS[Theme.CLASSIC]))


def crown(pen: Pen) -> None:
    tips = ((-0.92, -0.42), (0, -0.78), (0.92, -0.42))
    outline = ((-0.72, 0.6), tips[0], (-0.42, 0.02), tips[1], (0.42, 0.02), tips[2], (0.72, 0.6))
    pen.polygon(outline, LOOK.gold, 0.05)
    for x, y in tips:
        pen.disc(x, y, 0.16, LOOK.gold)
    pen.box((-0.8, 0.52, 0.8, 0.84), LOOK.amber, 0.1)
    pen.polygon(((0, -0.08), (0.16, 0.16), (0, 0.4), (-0.16, 0.16)), LOOK.hearts)


def medal(pen: Pen) -> None:
    for side, colour in ((-1, LOOK.white), (1, LOOK.danger)):
        pen.polygon(((0.66 * side, -1), (0.22 * side, -1), (-0.2 * side, -0.2), (0.24 * side, -0.2)), colour, 0.02)
    pen.disc(0, 0.3, 0.66, LOOK.amber)
    pen.disc(0, 0.3, 0.54, LOOK.gold)
    icons.star(pen.at(0, 0.32, 0.38), LOOK.white)


def laurel(pen: Pen) -> None:
    """Two golden branches that curve up from the bottom."""
    for side in (-1, 1):
        branch = [polar(1, 90 - side * turn) for turn in range(26, 139, 14)]
        pen.line(branch, LOOK.gold, 0.025)
        for index, stem in enumerate(branch):
            along = -90 * side + 90 - side * (26 + 14 * index)
            for lean in (0,) if index == len(branch) - 1 else (-42, 34):
                heading = along + side * lean
                reach = ((0, 0), (0.1, -26), (0.18, -14), (0.26, 0), (0.18, 14), (0.1, 26))
                pen.polygon((polar(length, heading + turn, stem) for length, turn in reach), LOOK.gold, 0.008)


def tie_badge(pen: Pen, players: int) -> None:
    """Draw a badge with the number of players who share a rank. The pen must use the picture's units."""
    text = f"×{players}"
    reach = 11 + 8 * len(text)
    pen.box((-reach - 3, -22, reach + 3, 22), LOOK.white, 22)
    pen.box((-reach, -19, reach, 19), LOOK.hearts, 19)
    pen.text(0, 0, text, 27, LOOK.white)


def fitted(number: int, size: float, width: float) -> float:
    """The largest type, up to `size`, in which a number is no wider than this."""
    return min(size, width / (0.6 * len(str(number))))
