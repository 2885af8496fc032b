import functools
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import CARDS, CELLS, Card, Cell, Game, IllegalPlacement, Outcome, Rule, Standing, deal
from engine.diagrams import position
from tests.samples import RECORDS, played, shortest

EXAMPLE = position(
    """
    9S  10C   .   .
     .  #AS  6C  4H
     .    .  3S  2H
    """,
    hand="6D",
    corner="B3",
)


def names(cells):
    return " ".join(map(str, cells))


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record["code"])
def test_every_turn_of_a_recorded_game(record):
    assert names(deal(record["code"])) == record["deck"]
    game = Game.start(deal(record["code"]))
    for turn in record["turns"]:
        assert game.outcome is None
        assert names(game.placements()) == turn["allowed"]
        game = game.place(Cell.parse(turn["cell"]))
        assert names(game.board.down) == turn["down"]
    assert (game.outcome, game.score) == (record["outcome"], record["score"])
    assert game.hand is None
    assert game.placements() == ()


@pytest.mark.parametrize(("cell", "down"), [("C5", "C3 D5 E5"), ("C3", "B3"), ("C4", "C3"), ("E3", "B3 C3 C4 E4 E5")])
def test_the_designers_example(cell, down):
    assert names(EXAMPLE.place(Cell.parse(cell)).board.down) == down


def test_a_fifth_pile_down_is_legal_and_loses():
    assert Cell.parse("E3") in EXAMPLE.losing_placements
    assert EXAMPLE.place(Cell.parse("E3")).outcome is Outcome.TOO_MANY_DOWN


@pytest.mark.parametrize(
    ("game", "cell", "rule", "words"),
    [
        (EXAMPLE, "B5", Rule.TOUCHES_NO_PILE, "touches no pile"),
        (EXAMPLE, "F4", Rule.OUTSIDE_GRID, "four columns"),
        (position("5Hx4", hand="6D"), "C3", Rule.PILE_FULL, "full"),
    ],
)
def test_an_illegal_placement_names_its_rule(game, cell, rule, words):
    with pytest.raises(IllegalPlacement, match=words) as refusal:
        game.place(Cell.parse(cell))
    assert refusal.value.rule is rule


@pytest.mark.parametrize("outcome", list(Outcome))
def test_a_finished_game_takes_no_card(outcome):
    game = played(shortest(outcome))
    for cell in CELLS:
        with pytest.raises(IllegalPlacement, match="over"):
            game.place(cell)


@pytest.mark.parametrize(
    ("row", "standing", "flipped"),
    [
        ("4H 5C", Standing.HIGHEST, "C3 D3"),
        ("7H #2C", Standing.LOWEST, "C3 D3"),
        ("#6H #9C", Standing.UNRIVALLED, "C3 D3"),
        ("4H 6C", Standing.EQUAL, ""),
        ("4H 9C", Standing.BETWEEN, ""),
    ],
)
def test_a_placement_says_why_its_row_flips(row, standing, flipped):
    line = position(row, hand="6D").preview(Cell.parse("E3")).row
    assert (line.standing, names(line.flipped)) == (standing, flipped)


@pytest.mark.parametrize(
    ("row", "corner", "columns"),
    [("AS", "D4", "BCDEF"), ("AS 2S", "C4", "BCDEF"), ("AS 2S 3S", "B4", "ABCDE"), ("AS 2S 3S 4S", "D4", "DEFG")],
)
def test_the_window_follows_the_span(row, corner, columns):
    window = position(row, hand="6D", corner=corner).board.window
    assert "".join(Cell(1, column).letter for column in window.columns) == columns
    assert list(window.rows) == [2, 3, 4, 5, 6]


def test_a_stuck_game_shows_the_card_that_had_no_place():
    record = shortest("stuck")
    assert str(played(record).stuck_card) == record["deck"].split()[len(record["turns"]) + 1]


def test_repr_leaves_out_the_stock():
    game = Game.start(deal("foursquare"))
    assert "9H" in repr(game)
    assert not any(str(card) in repr(game).replace("D4", "") for card in game.deck[2:])


def test_text_is_not_taken_for_a_cell():
    with pytest.raises(TypeError, match=r"Cell\.parse"):
        EXAMPLE.place("C5")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.permutations(CARDS), st.randoms(use_true_random=False))
def test_what_holds_in_every_game(deck, chance):
    game = Game.start(deck)
    while game.outcome is None:
        legal = game.placements()
        assert set(legal) <= set(game.board.window.cells())
        assert set(legal) == {cell for cell in CELLS if game.board.forbids(cell) is None}
        assert game.losing_placements == {c for c in legal if game.place(c).outcome is Outcome.TOO_MANY_DOWN}
        safe = [cell for cell in legal if cell not in game.losing_placements]
        assert game.safe_placements() == tuple(safe)
        cell = chance.choice(safe)
        before, piles = game, dict(game.board)
        game = game.place(cell)
        assert dict(before.board) == piles
        assert game.board[cell].top == before.hand
        assert game.board[cell].face_up
        changed = {other for other in piles if other != cell and piles[other] != game.board[other]}
        assert changed == set(game.last.flipped)
        assert all(other.row == cell.row or other.column == cell.column for other in changed)
        assert sum(pile.height for pile in game.board.values()) == game.placed
        assert sum(game.ranks_left().values()) == game.cards_left
        assert len({other.row for other in game.board}) <= 4 >= len({other.column for other in game.board})
    assert pickle.loads(pickle.dumps(game)) == game == list(game.positions())[-1]


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.sampled_from(RECORDS), st.permutations("SHDC"))
def test_suits_never_matter(record, suits):
    game = played(record)
    swap = str.maketrans("SHDC", "".join(suits))
    other = Game.replay([Card.parse(str(card).translate(swap)) for card in game.deck], game.moves)
    assert (other.outcome, other.board.down) == (game.outcome, game.board.down)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.sampled_from(RECORDS), st.integers(0, 50), st.lists(st.sampled_from([*CELLS, "D4"]), max_size=3))
def test_a_replay_is_its_placements_one_by_one_and_fails_as_they_do(record, turns, further):
    def outcome_of(play):
        try:
            return play()
        except (IllegalPlacement, TypeError) as error:
            return str(error)

    deck = [Card.parse(name) for name in record["deck"].split()]
    moves = [Cell.parse(turn["cell"]) for turn in record["turns"][:turns]] + further
    one_by_one = outcome_of(lambda: functools.reduce(Game.place, moves, Game.start(deck)))
    assert outcome_of(lambda: Game.replay(deck, iter(moves))) == one_by_one
