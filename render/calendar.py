"""A player's month of dailies, dealt out as cards on a calendar whose weeks start on Monday."""

from calendar import monthrange
from collections.abc import Mapping
from datetime import date
from enum import Enum, auto
from typing import NamedTuple

from render import icons
from render.pen import Box, Pen, grown
from render.sprites import WIDTH
from render.themes import LOOKS, Colour, Theme, mix

_HEADER, _MARGIN = 84, 15
_ACROSS, _DOWN = 90, 94
_CARD: Box = (-39, -41, 39, 41)
_CORNER = 11


class Face(Enum):
    """How a day turned out."""

    PERFECT = auto()
    BEAT_COACH = auto()
    WON = auto()
    LOST = auto()
    REST = auto()
    STRUCK = auto()


class Day(NamedTuple):
    face: Face
    score: int | None = None


def _card(pen: Pen, colour: Colour, edge: Colour) -> None:
    pen.at(0, 4).box(_CARD, pen.look.shade, _CORNER)
    pen.box(_CARD, edge, _CORNER)
    pen.box((*_CARD[:3], _CARD[3] - 5), colour, _CORNER)


def _win(pen: Pen, day: Day) -> Colour:
    """Draw a face-up card with its score, and return the colour for its date."""
    look = pen.look
    paper, edge = {
        Face.PERFECT: (look.gold, look.amber),
        Face.BEAT_COACH: (look.coach, mix(look.shade, look.coach, 0.5)),
    }.get(day.face, (look.paper, look.edge))
    _card(pen, paper, edge)
    pen.text(0, 9, str(day.score), 48, look.spades)
    badge = pen.at(27, -31, 15)
    if day.face is Face.PERFECT:
        icons.perfect(badge)
    elif day.face is Face.BEAT_COACH:
        icons.bulb(badge)
    return look.spades


def _loss(pen: Pen) -> Colour:
    """Draw a face-down card with a cross, and return the colour for its date."""
    look = pen.look
    _card(pen, look.back, mix(look.back, look.shade, 0.5))
    icons.cross(pen.at(0, 9, 12), look.white, 0.6)
    return look.white


def _gap(pen: Pen, day: Day | None) -> Colour:
    """Draw a day without a card, and return the colour for its date."""
    look = pen.look
    pen.box(_CARD, mix(look.table, look.shade, 0.5), _CORNER)
    if day and day.face is Face.REST:
        for x, y, size in ((-12, 19, 24), (9, 6, 36)):
            pen.text(x, y, "Z", size, look.label)
    elif day:
        icons.no_entry(pen.at(0, 9, 18))
    return look.label if day else mix(look.table, look.label, 0.5)


def _day(pen: Pen, day: Day | None) -> Colour:
    """Draw a day that has come, and return the colour for its date."""
    if day is None or day.face in (Face.REST, Face.STRUCK):
        return _gap(pen, day)
    return _loss(pen) if day.face is Face.LOST else _win(pen, day)


def _header(pen: Pen, month: date) -> None:
    look = pen.look
    pen.box((0, 0, WIDTH, _HEADER - 12), look.shade)
    icons.four_squares(pen.at(41, 36, 18), look.gold)
    pen.text(188, 36, "FOURSQUARE", 33, look.white)
    pen.text(WIDTH - 92, 36, f"{month:%Y-%m}", 33, look.gold)


def calendar_png(
    month: date, days: Mapping[int, Day], *, today: int | None = None, theme: Theme = Theme.CLASSIC
) -> bytes:
    """The month that holds a date. `days` and `today` go by the day of the month, and later days are only outlined."""
    look = LOOKS[theme]
    first_column, length = monthrange(month.year, month.month)
    weeks = (first_column + length + 6) // 7
    pen = Pen.on(look, (WIDTH, _HEADER + weeks * _DOWN + _MARGIN), look.table)
    _header(pen, month)
    for number in range(1, length + 1):
        row, column = divmod(first_column + number - 1, 7)
        cell = pen.at(_MARGIN + (column + 0.5) * _ACROSS, _HEADER + (row + 0.5) * _DOWN)
        if number == today:
            cell.outline(grown(_CARD, 6), look.gold, _CORNER + 6, 3)
        if today and number > today and number not in days:
            cell.outline(_CARD, look.faint, _CORNER, 2)
            ink = mix(look.table, look.label, 0.5)
        else:
            ink = _day(cell, days.get(number))
        cell.text(-27 if number < 10 else -22, -27, str(number), 19, ink)
    return pen.png()
