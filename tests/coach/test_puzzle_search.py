"""The puzzles' search is held to one that prunes nothing and knows only `Game`."""

import subprocess
import sys

import pytest

from coach.puzzles import MIN_CHOICES, SIZES, make_puzzle, nearest_miss, set_up
from engine import CARDS, Game, Outcome


def endings(game, cards):
    """Every game that these many safe moves lead to. It gives up only where the grid can no longer be filled."""
    if game.outcome is Outcome.WON or not cards:
        yield game
    elif 16 - len(game.board) <= cards:
        for cell in game.safe_placements():
            yield from endings(game.place(cell), cards - 1)


@pytest.mark.parametrize(("size", "count"), [(1, 30), (2, 15), (3, 6), (4, 3), (5, 2)])
def test_exactly_one_first_move_wins_and_every_winning_line_is_listed(size, count):
    puzzles = [make_puzzle(size, seed) for seed in range(count)]
    assert len({puzzle.board for puzzle in puzzles}) == count
    for board, cards, solutions in puzzles:
        game = set_up(board, cards)
        assert sorted(Game.start(game.deck).deck) == sorted(CARDS)
        assert game.hand == cards[0]
        assert len(game.safe_placements()) >= MIN_CHOICES
        assert len(board.down) <= 4
        wins = {end.moves for end in endings(game, size) if end.outcome is Outcome.WON}
        assert wins == set(solutions)
        assert {(line[0], len(line)) for line in wins} == {(solutions[0][0], size)}


@pytest.mark.parametrize("size", [2, 3])
@pytest.mark.parametrize("seed", range(4))
def test_the_nearest_miss_leaves_as_few_piles_down_as_any_line(size, seed):
    board, cards, solutions = make_puzzle(size, seed)
    for cell in set(set_up(board, cards).safe_placements()) - {solutions[0][0]}:
        missed = set_up(board, cards, [cell])
        downs = [len(end.board.down) for end in endings(missed, size - 1) if len(end.board) == 16]
        line = nearest_miss(missed.board, cards[1:])
        if downs:
            end = set_up(board, cards, [cell, *line]).board
            assert (len(end), len(end.down)) == (16, min(downs))
        else:
            assert line is None


@pytest.mark.parametrize(("size", "stacked"), [(2, {1, 2}), (4, {0, 1})])
def test_puzzles_differ_in_how_many_cards_are_stacked(size, stacked):
    assert {len(make_puzzle(size, seed).board) + size - 16 for seed in range(6)} == stacked


def test_a_seed_always_gives_the_same_puzzle():
    assert make_puzzle(3, 7) == make_puzzle(3, 7)


@pytest.mark.parametrize("size", [SIZES[0] - 1, SIZES[-1] + 1])
def test_other_sizes_are_refused(size):
    with pytest.raises(ValueError, match="1 to 5 cards"):
        make_puzzle(size, 0)


def test_puzzles_need_no_numpy():
    code = "import sys, coach.puzzles as p; p.make_puzzle(2, 0); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
