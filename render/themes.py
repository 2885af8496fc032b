"""The themes that a player can choose, and their colours."""

from dataclasses import dataclass, fields, replace
from enum import StrEnum

from engine import Suit

Colour = tuple[int, int, int]


class Theme(StrEnum):
    CLASSIC = "classic"
    CONTRAST = "contrast"
    TOWN = "town"


def _rgb(number: int) -> Colour:
    return number >> 16, number >> 8 & 255, number & 255


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """The colour that lies `share` of the way from the first to the second."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


# Looks are compared by identity, which is quick, because a look is part of every sprite's cache key.
@dataclass(frozen=True, eq=False)
class Look:
    """A theme's colours, named for their jobs."""

    theme: Theme
    table: Colour
    shade: Colour
    """A colour darker than the table's, for the side panel, shadows and outlines."""
    faint: Colour
    label: Colour
    paper: Colour
    edge: Colour
    """The colour of a pile's covered cards."""
    back: Colour
    pattern: Colour
    spades: Colour
    hearts: Colour
    diamonds: Colour
    clubs: Colour
    white: Colour = (255, 255, 255)
    gold: Colour = (255, 200, 61)
    amber: Colour = (245, 166, 35)
    danger: Colour = (240, 68, 68)
    coach: Colour = (84, 226, 255)

    def ink(self, suit: Suit) -> Colour:
        return {
            Suit.SPADES: self.spades,
            Suit.HEARTS: self.hearts,
            Suit.DIAMONDS: self.diamonds,
            Suit.CLUBS: self.clubs,
        }[suit]

    def colours(self) -> list[Colour]:
        return list(dict.fromkeys(getattr(self, field.name) for field in fields(self) if field.name != "theme"))


_CLASSIC = Look(
    Theme.CLASSIC,
    table=_rgb(0x11604F),
    shade=_rgb(0x093830),
    faint=_rgb(0x28806A),
    label=_rgb(0xB4E4D0),
    paper=_rgb(0xFFF8E8),
    edge=_rgb(0xDCCDAA),
    back=_rgb(0x2C449C),
    pattern=_rgb(0x86A2F0),
    spades=_rgb(0x1C2236),
    hearts=_rgb(0xD02838),
    diamonds=_rgb(0xD02838),
    clubs=_rgb(0x1C2236),
)
_CONTRAST = replace(
    _CLASSIC,
    theme=Theme.CONTRAST,
    table=_rgb(0x000000),
    shade=_rgb(0x1C1C20),
    faint=_rgb(0x686870),
    label=_CLASSIC.white,
    paper=_rgb(0xFCFCFC),
    edge=_rgb(0xD0D0D4),
    back=_rgb(0x302058),
    pattern=_rgb(0xC4B0FF),
    # These four differ in lightness and in blueness, which most colour blindness spares.
    spades=_rgb(0x000000),
    hearts=_rgb(0xCC3800),
    diamonds=_rgb(0x1010D0),
    clubs=_rgb(0x008078),
    gold=_rgb(0xFFE020),
    amber=_rgb(0xFFBC00),
)
_TOWN = replace(
    _CLASSIC,
    theme=Theme.TOWN,
    table=_rgb(0x38306C),
    shade=_rgb(0x1E1A42),
    faint=_rgb(0x504C88),
    label=_rgb(0xD4CCF8),
    paper=_rgb(0xFFEDBC),
    edge=_rgb(0xD8A478),
    back=_rgb(0x68789F),
    pattern=_rgb(0xA0B0D4),
    spades=_rgb(0x2058B0),
    hearts=_rgb(0xC82038),
    diamonds=_rgb(0xB04800),
    clubs=_rgb(0x147850),
)
LOOKS = {look.theme: look for look in (_CLASSIC, _CONTRAST, _TOWN)}
