from itertools import combinations

import pytest

from render.podium import Prize, champion_png, podium_png
from tests.render.pictures import changed_box, opened, plainly_differ


def test_a_winner_a_tie_a_full_podium_and_an_empty_one_all_differ_without_colour():
    podiums = [[], [(1, 20)], [(1, 19)], [(1, 20)] * 2, [(1, 20)] * 12, [(1, 20), (2, 18)], [(1, 20), (2, 18), (3, 0)]]
    assert all(plainly_differ(*pair) for pair in combinations(map(podium_png, podiums), 2))


def test_second_place_stands_on_the_left_and_third_on_the_right():
    first = podium_png([(1, 20), (2, 18), (3, 16)])
    assert changed_box(first, podium_png([(1, 20), (2, 17), (3, 16)]))[2] < 240
    assert changed_box(first, podium_png([(1, 20), (2, 18), (3, 15)]))[0] > 420


def test_one_more_player_shows_in_the_spread_whatever_they_scored():
    few = [20, 12, None]
    spreads = [podium_png([], scores=[*few, score]) for score in (None, 12, 13, 20)]
    assert all(plainly_differ(*pair) for pair in combinations(spreads, 2))


@pytest.mark.parametrize("scores", [[None], [None] * 9, [0], [24], [0, 24], [*range(25), None] * 400])
def test_every_spread_fits_one_size_and_sixty_kilobytes(scores):
    picture = podium_png([(1, 24)] * 400 + [(2, 99_999), (3, 0)], scores=scores)
    assert opened(picture).size == (660, 462)
    assert len(picture) < 60_000


def test_a_score_that_no_game_has_is_refused():
    with pytest.raises(ValueError, match="score of 25"):
        podium_png([], scores=[25])


def test_the_prizes_and_a_shared_prize_differ_without_colour():
    pictures = [*(champion_png(prize, 120) for prize in Prize), champion_png(Prize.MEDAL, 120, players=2)]
    assert all(plainly_differ(*pair) for pair in combinations(pictures, 2))
    assert max(map(len, pictures)) < 60_000
