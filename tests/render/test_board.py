import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from hashlib import sha256
from itertools import combinations
from pathlib import Path

import pytest

from engine import CARDS, Cell, IllegalPlacement, Outcome
from engine.diagrams import position
from render import board_png
from render.board import BOARD_SIZE, warm_up
from render.spots import Ring, Side, game_spots
from render.themes import Theme
from tests.render.pictures import changed_box, grey, opened, plainly_differ
from tests.samples import RECORDS, played, shortest

each_theme = pytest.mark.parametrize("theme", Theme)
B3, C3, C4, C5, D5, E3, E4, E5 = map(Cell.parse, ["B3", "C3", "C4", "C5", "D5", "E3", "E4", "E5"])
TABLE = (0, 0, 506, 550)


def example(hand="6D", hidden="5S", pile="6C"):
    """The designer's example."""
    return position(f"9S 10C . .\n. #{hidden} {pile} 4H\n. . 3S 2H", hand, corner="B3")


def cells_where(game, test, *, hint=None, preview=None, stopped=False):
    spots = game_spots(game, hint, preview and game.preview(preview), memory_aid=False, stopped=stopped)
    return {cell for cell, spot in spots.items() if test(spot)}


def every_option(game):
    if game.outcome:
        return {"memory_aid": True}
    busiest = max(game.placements(), key=lambda cell: len(game.preview(cell).flipped))
    return {"memory_aid": True, "preview": busiest, "hint": game.placements()[0]}


@each_theme
def test_every_recorded_game_has_one_size_and_at_most_45_kb(theme):
    # New sprites are most of the cost, so the themes share the games out.
    for record in RECORDS[list(Theme).index(theme) :: len(Theme)]:
        for game in list(played(record).positions())[::-12]:
            for picture in (board_png(game, theme=theme), board_png(game, theme=theme, **every_option(game))):
                assert opened(picture).size == BOARD_SIZE
                assert len(picture) <= 45_000


@each_theme
def test_the_busiest_board_is_within_45_kb(theme):
    rows = ("#10Sx2 #10Hx2 #10Dx2 #10Cx2", "8Sx2 8Hx2 8Dx2 8Cx2", "9Sx2 9Hx2 9Dx2 9Cx2", "6Sx2 6Hx2 6Dx2 6Cx2")
    game = position("\n".join(rows), "3S")
    picture = board_png(game, theme=theme, **every_option(game))
    assert len(picture) <= 45_000
    assert grey(picture).size == BOARD_SIZE


def test_the_order_of_the_stock_never_shows():
    chance = random.Random(1)
    for record in RECORDS[:12]:
        for game in list(played(record).positions())[::-5]:
            stock = game.deck[len(game.drawn) :]
            shuffled = replace(game, deck=game.drawn + tuple(chance.sample(stock, len(stock))))
            for options in ({}, every_option(game)):
                assert board_png(shuffled, **options) == board_png(game, **options)


def test_a_fresh_process_draws_the_same_bytes_as_busy_threads():
    games = [(played(shortest(outcome), turns), theme) for outcome in Outcome for turns in (6, None) for theme in Theme]
    warm_up()
    with ThreadPoolExecutor(4) as pool:
        here = list(pool.map(lambda job: sha256(board_png(job[0], theme=job[1])).hexdigest(), games))
    script = """
from hashlib import sha256
from engine import Outcome
from render.themes import Theme
from render import board_png
from tests.samples import played, shortest
for outcome in reversed(Outcome):
    for turns in (None, 6):
        for theme in reversed(Theme):
            print(sha256(board_png(played(shortest(outcome), turns), theme=theme)).hexdigest())
"""
    there = subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[2], text=True)
    assert there.split()[::-1] == here
    assert len(set(here)) == len(games)


@each_theme
def test_any_two_ranks_differ_without_colour_on_a_pile_and_in_hand(theme):
    spades = [str(card) for card in CARDS[:10]]
    on_pile = [board_png(position(card, "5H", "D4"), theme=theme) for card in spades]
    in_hand = [board_png(position("5H", card, "D4"), theme=theme) for card in spades]
    for pictures in (on_pile, in_hand):
        assert all(plainly_differ(*pair) for pair in combinations(pictures, 2))


@each_theme
@pytest.mark.parametrize("face", ["", "#"])
def test_any_two_heights_differ_without_colour(theme, face):
    # The other pile evens out the stock's count, and lies outside the part compared.
    games = [position(f"{face}7Sx{height} 2H 3Hx{5 - height}", "5H") for height in (1, 2, 3, 4)]
    piles = [grey(board_png(game, theme=theme)).crop((0, 0, 222, 550)).tobytes() for game in games]
    assert len(set(piles)) == 4


@each_theme
def test_each_fact_shows_without_colour(theme):
    game = example()
    after = game.place(C3)
    pairs = {
        "face down": (
            board_png(position("7S 2H", "5H"), theme=theme),
            board_png(position("#7S 2H", "5H"), theme=theme),
        ),
        "legal cells": (board_png(game, theme=theme), board_png(game, theme=theme, stopped=True)),
        "hint": (board_png(game, theme=theme), board_png(game, theme=theme, hint=C5)),
        "preview": (board_png(game, theme=theme), board_png(game, theme=theme, preview=C5)),
        "both": (board_png(game, theme=theme, preview=C5), board_png(game, theme=theme, preview=C5, hint=C5)),
        "last move": (board_png(after, theme=theme), board_png(replace(after, last=None), theme=theme)),
    }
    assert [fact for fact, pair in pairs.items() if not plainly_differ(*pair)] == []


def test_a_hint_changes_only_its_own_cell():
    # The window is B2 to E6, in tiles of 92 by 100 from (84, 41).
    left, top, right, bottom = changed_box(board_png(example()), board_png(example(), hint=C5))
    assert 84 + 92 <= left < right <= 84 + 2 * 92
    assert 41 + 300 <= top < bottom <= 41 + 400


@each_theme
def test_a_face_down_rank_shows_only_with_the_memory_aid(theme):
    def table(hidden, memory_aid):
        return grey(board_png(example(hidden=hidden), theme=theme, memory_aid=memory_aid)).crop(TABLE)

    assert table("5S", False) == table("8S", False)
    assert table("5S", True) != table("8S", True)


def test_the_memory_aid_counts_the_ranks_left():
    first, second = (board_png(example(hidden=hidden), memory_aid=True) for hidden in ("5S", "8S"))
    assert changed_box(first, second)[2] > TABLE[2]


@pytest.mark.parametrize("memory_aid", [False, True])
def test_the_panel_counts_the_stock_and_the_piles_down(memory_aid):
    panels = [
        grey(board_png(position(piles, "5H"), memory_aid=memory_aid)).crop(
            (TABLE[2], 0, 660, 338 if memory_aid else 550)
        )
        for piles in ("7S 2H", "7S 2Hx2", "#7S 2H")
    ]
    assert all(first != second for first, second in combinations(panels, 2))


def test_the_signs_follow_the_engine():
    game = example()
    assert cells_where(game, lambda spot: spot.name) == set(game.placements()) - set(game.board)
    assert E3 in game.losing_placements
    assert cells_where(game, lambda spot: spot.frame.losing) == game.losing_placements
    assert cells_where(game, lambda spot: spot.name or spot.frame.losing, stopped=True) == set()
    after = game.place(C5)
    assert cells_where(after, lambda spot: spot.frame.ring is Ring.PLACED) == {C5}
    assert cells_where(after, lambda spot: spot.frame.flipped) == {C3, C4, D5, E5}


def test_a_preview_takes_the_place_of_the_last_move():
    game = example().place(C4)
    cell = next(cell for cell in game.placements() if C3 not in game.preview(cell).flipped)
    assert cells_where(game, lambda spot: spot.frame.flipped) == {C3}
    assert cells_where(game, lambda spot: spot.frame.flipped, preview=cell) == set(game.preview(cell).flipped)
    assert cells_where(game, lambda spot: spot.frame.side is Side.GHOST, preview=cell) == {cell}


def test_each_loss_shows_why():
    overturned = example().place(E3)
    assert cells_where(overturned, lambda spot: spot.frame.ring is Ring.FAULT) == {B3, C3, C4, E4, E5}
    stuck = played(shortest("stuck"))
    assert cells_where(stuck, lambda spot: spot.frame.losing) == set(stuck.board.open_cells())
    spent = played(shortest("stock_empty"))
    face_up = {cell for cell, pile in spent.board.items() if pile.face_up}
    assert cells_where(spent, lambda spot: spot.frame.ring is Ring.FAULT) == set(spent.board.window.cells()) - face_up


def test_a_win_shows_its_score():
    won = played(shortest("won"))
    assert plainly_differ(board_png(won), board_png(replace(won, placed=won.placed + 1)))


@pytest.mark.parametrize("option", ["hint", "preview"])
def test_a_cell_that_cannot_take_the_card_is_refused(option):
    with pytest.raises(IllegalPlacement, match="touches no pile"):
        board_png(example(), **{option: Cell.parse("B5")})
