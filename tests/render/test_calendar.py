from datetime import date
from itertools import combinations

import pytest

from render.calendar import Day, Face, calendar_png
from render.feats import coach_beaten_png, perfect_png
from tests.render.pictures import changed_box, opened, plainly_differ

MARCH = date(2026, 3, 1)


def test_every_kind_of_day_differs_without_colour():
    days = [Day(face, 22) for face in Face] + [Day(Face.WON, 0)]
    pictures = [calendar_png(MARCH, {}), *(calendar_png(MARCH, {10: day}) for day in days)]
    assert all(plainly_differ(*pair) for pair in combinations(pictures, 2))


@pytest.mark.parametrize(("number", "column", "row"), [(1, 6, 0), (2, 0, 1), (31, 1, 5)])
def test_a_day_lies_under_its_weekday(number, column, row):
    """The first of March 2026 is a Sunday, so that month takes six rows."""
    left, top, right, bottom = changed_box(calendar_png(MARCH, {}), calendar_png(MARCH, {number: Day(Face.LOST)}))
    assert ((left + right) // 2 * 7 // 660, ((top + bottom) // 2 - 84) // 94) == (column, row)
    assert bottom < opened(calendar_png(MARCH, {})).height


def test_a_daily_played_further_east_shows_before_its_day_comes_here():
    assert plainly_differ(calendar_png(MARCH, {}, today=9), calendar_png(MARCH, {10: Day(Face.WON, 5)}, today=9))


def test_the_pictures_of_feats_show_both_scores():
    pictures = [perfect_png(), coach_beaten_png(23, 21), coach_beaten_png(23, 22), coach_beaten_png(22, 21)]
    assert all(plainly_differ(*pair) for pair in combinations(pictures, 2))
