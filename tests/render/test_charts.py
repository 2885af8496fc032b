from itertools import combinations

import pytest

from render.charts import expectation_png
from tests.render.pictures import changed_box, opened, plainly_differ


def test_a_higher_expectation_is_drawn_higher():
    tops = [changed_box(expectation_png([0, 0]), expectation_png([0, value]))[1] for value in (6, 12, 24)]
    assert tops[0] > tops[1] > tops[2]


@pytest.mark.parametrize("count", [1, 2, 40])
def test_values_outside_the_scale_are_drawn_at_its_ends(count):
    assert expectation_png([25.5] * count) == expectation_png([24] * count)
    assert expectation_png([-1] * count) == expectation_png([0] * count)


def test_each_marked_move_shows_even_when_they_crowd_an_end():
    values = [20 - move / 4 for move in range(40)]
    charts = [expectation_png(values, marked=moves) for moves in ((), (39,), (39, 38), (39, 38, 37), (1, 2, 3))]
    assert all(plainly_differ(*pair) for pair in combinations(charts, 2))
    assert changed_box(charts[0], charts[3])[2] < opened(charts[3]).width


@pytest.mark.parametrize(("values", "marked"), [([], ()), ([5, 6], (0,)), ([5, 6], (2,))])
def test_a_chart_that_cannot_be_drawn_is_refused(values, marked):
    with pytest.raises(ValueError, match="move"):
        expectation_png(values, marked=marked)


def test_the_line_of_a_stuck_game_falls_to_zero():
    falling, stuck = expectation_png([20, 13, 0]), expectation_png([20, 13], stuck=True)
    left, top, _, _ = changed_box(falling, stuck)
    assert left > 600
    assert top > 280
