from dataclasses import replace

import pytest
from PIL import ImageChops

from engine import Cell, IllegalPlacement
from engine.diagrams import position
from render.pairs import Evidence, choice_png, pair_png
from render.themes import Theme
from tests.render.pictures import changed_box, grey, opened, plainly_differ
from tests.samples import RECORDS, played, shortest

MIDDLE = 330


@pytest.mark.parametrize("theme", Theme)
def test_each_game_keeps_to_its_own_half(theme):
    won, lost = played(shortest("won")), played(shortest("too_many_down"))
    assert changed_box(pair_png(lost, lost, theme=theme), pair_png(lost, won, theme=theme))[0] > MIDDLE
    assert changed_box(pair_png(lost, lost, theme=theme), pair_png(won, lost, theme=theme))[2] < MIDDLE


def test_only_the_higher_score_has_a_trophy():
    won, lost = played(shortest("won")), played(shortest("too_many_down"))
    worse = replace(won, placed=won.placed + 1)

    def left(game, other):
        return opened(pair_png(game, other)).convert("RGB").crop((0, 0, MIDDLE, 80)).tobytes()

    assert left(won, worse) == left(won, lost) != left(won, won)
    assert left(worse, won) == left(worse, worse) != left(worse, lost)


def test_a_pair_shows_the_score():
    won = played(shortest("won"))
    assert plainly_differ(pair_png(won, won), pair_png(won, replace(won, placed=won.placed + 1)))


def test_pairs_of_finished_and_unfinished_games_have_one_size():
    assert len({opened(pair_png(played(record), played(record, 2))).size for record in RECORDS[::3]}) == 1


@pytest.mark.parametrize("corner", ["A1", "D4"])
def test_a_pair_shows_the_piles_at_the_ends_of_the_table(corner):
    def picture(first, last):
        game = position(f"{first} 2S 3S 4S\n. . . 5S\n. . . 6S\n. . . {last}", "5H", corner)
        return pair_png(game, game)

    assert plainly_differ(picture("AH", "AD"), picture("8H", "AD"))
    assert plainly_differ(picture("AH", "AD"), picture("AH", "8D"))


def test_a_choice_never_shows_the_next_card():
    for record in RECORDS[:8]:
        # The move before the end is where a next card could make the game stuck.
        before = played(record, len(record["turns"]) - 1)
        other = replace(before, deck=before.drawn + before.deck[len(before.drawn) :][::-1])
        cells = played(record).moves[-1], before.placements()[0]
        assert choice_png(before, *cells) == choice_png(other, *cells)


@pytest.mark.parametrize("theme", Theme)
def test_moves_at_opposite_ends_both_show(theme):
    left, right = Cell.parse("B4"), Cell.parse("F4")
    first, second = (choice_png(position("2S 5S 9S", hand, "C4"), left, right, theme=theme) for hand in ("3H", "8H"))
    change = ImageChops.difference(grey(first), grey(second))
    assert change.crop((0, 0, 110, change.height)).getbbox()
    assert change.crop((580, 0, 660, change.height)).getbbox()


def test_a_move_that_both_chose_is_drawn_once():
    cell = Cell.parse("B4")
    first, second = (choice_png(position("2S 5S 9S", hand, "C4"), cell, cell) for hand in ("3H", "3D"))
    left, _, right, _ = changed_box(first, second)
    assert right - left < 80


CHOICE = position("#2S 5S 9S", "3H", "C4"), Cell.parse("D3"), Cell.parse("E3")


@pytest.mark.parametrize("change", [{"ranks": (1, 10)}, {"good": True}, {"piles": (Cell.parse("C4"),)}])
def test_evidence_shows_in_its_own_half(change):
    none = Evidence(ranks=(4,))
    plain = choice_png(*CHOICE, evidence=(none, none))
    assert changed_box(plain, choice_png(*CHOICE, evidence=(none._replace(**change), none)))[2] < MIDDLE
    assert changed_box(plain, choice_png(*CHOICE, evidence=(none, none._replace(**change))))[0] > MIDDLE


def test_an_illegal_choice_is_refused():
    with pytest.raises(IllegalPlacement):
        choice_png(position("2S", "3H", "D4"), Cell.parse("A1"), Cell.parse("D4"))
