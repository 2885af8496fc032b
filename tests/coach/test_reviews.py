import json
import pickle
import random
from functools import cache

import pytest

from coach import Review, advise, review, review_move
from coach.account import TurnReview
from coach.network import Network
from engine import Cell, Game, Outcome, deal
from tests.coach.blind import blind_games
from tests.samples import played, shortest

A, B = Cell.parse("D3"), Cell.parse("E4")


@cache
def _review_of(game):
    return review(game)


def reviewed(outcome, turns=None):
    return _review_of(played(shortest(outcome), turns))


def with_costs(*costs):
    return Review(20, tuple(TurnReview(A, B, 20, 20 - cost) for cost in costs), 10)


@pytest.mark.parametrize("outcome", Outcome)
def test_a_review_accounts_for_every_move_and_every_point(outcome):
    game, result = played(shortest(outcome)), reviewed(outcome)
    assert tuple(turn.played for turn in result.turns) == game.moves
    assert all(0 <= turn.expected_played <= turn.expected_best <= 24 for turn in result.turns)
    assert result.start - result.lost_by_choices + result.luck == result.end == (game.score or 0)
    before_draws = [result.start, *(turn.expected_played for turn in result.turns)]
    after_draws = [*(turn.expected_best for turn in result.turns), result.end]
    assert result.luck == sum(after_draws) - sum(before_draws)


@pytest.mark.parametrize("outcome", ["won", "too_many_down", "stock_empty"])
def test_a_move_that_ends_the_game_is_worth_its_result(outcome):
    assert reviewed(outcome).turns[-1].expected_played == reviewed(outcome).end


def test_throwing_a_game_away_is_its_costliest_move():
    game = blind_games()[0]
    risky = next(position for position in game.positions() if position.losing_placements)
    result = review(risky.place(min(risky.losing_placements)))
    assert result.costliest() == [len(risky.moves)]
    assert result.turns[-1].best == advise(risky).cell
    assert result.lost_by_choices == pytest.approx(advise(risky).expected_score, abs=0.001)


def test_being_stuck_is_bad_luck_on_the_last_draw():
    assert reviewed("stuck").turns[-1].expected_played > reviewed("stuck").end


def test_the_coach_loses_nothing_by_choices():
    result = review(blind_games()[1])
    assert result.lost_by_choices == 0
    assert result.costliest() == []


def test_mirror_images_of_the_best_cell_cost_nothing_and_a_wasted_card_does():
    game = Game.start(deal("foursquare"))
    costs = {str(cell): review(game.place(cell)).turns[0].cost for cell in game.placements()}
    assert costs.pop("D4") > 0.2
    assert costs == {"D3": 0, "C4": 0, "E4": 0, "D5": 0}


@pytest.mark.parametrize(("outcome", "turns"), [("won", 0), ("won", 3), ("too_many_down", None), ("stuck", None)])
def test_a_review_does_not_depend_on_the_cards_not_drawn(outcome, turns):
    game = played(shortest(outcome), turns)
    stock = random.Random(0).sample(game.deck[len(game.drawn) :], game.cards_left)
    assert review(Game.replay([*game.drawn, *stock], game.moves)) == reviewed(outcome, turns)


def test_a_stopped_game_ends_at_the_expectation_after_its_last_move():
    whole, stopped = reviewed("won"), review(played(shortest("won"), 4))
    assert (stopped.start, stopped.end) == (whole.start, stopped.turns[3].expected_played)
    assert stopped.end == pytest.approx(whole.turns[3].expected_played, abs=0.5)


@pytest.mark.parametrize("outcome", Outcome)
def test_the_costliest_moves_are_judged_by_the_full_search_against_the_coachs_own_cell(outcome):
    positions, result = list(played(shortest(outcome)).positions()), reviewed(outcome)
    assert len(result.costliest()) == 3
    for index in result.costliest():
        before, turn, advice = positions[index], result.turns[index], advise(positions[index])
        assert turn == review_move(before, turn.played)
        assert (turn.best, turn.expected_best) == (advice.cell, pytest.approx(advice.expected_score, abs=0.001))


def test_a_review_values_far_fewer_positions_than_the_full_search_and_finds_the_same_costliest_moves(monkeypatch):
    game, valued, values = played(shortest("won")), [], Network.values

    def counted(network, positions):
        valued.append(len(positions))
        return values(network, positions)

    monkeypatch.setattr(Network, "values", counted)
    quick, by_review = review(game), sum(valued)
    full = Review(quick.start, tuple(map(review_move, game.positions(), game.moves)), quick.end)
    assert by_review < 0.7 * (sum(valued) - by_review)
    assert quick.costliest() == full.costliest()
    assert quick.accuracy == pytest.approx(full.accuracy, abs=5)


def test_a_game_without_moves_has_neither_luck_nor_cost():
    result = review(Game.start(deal("foursquare")))
    assert (result.turns, result.luck, result.lost_by_choices, result.costliest()) == ((), 0, 0, [])
    assert 20 < result.start == result.end < 24


def test_the_costliest_moves_come_worst_first_and_leave_out_free_ones():
    result = with_costs(1, 0, 4, 2, 0, 2)
    assert result.costliest() == [2, 3, 5]
    assert result.costliest(9) == [2, 3, 5, 0]


def test_a_review_survives_storage_and_a_trip_to_another_process():
    result = reviewed("won")
    assert Review.from_json(result.to_json()) == pickle.loads(pickle.dumps(result)) == result


def test_a_stored_review_of_the_first_format_can_be_read():
    assert Review.from_json('{"format":1,"start":20,"turns":[["D3","E4",20,18.5]],"end":10}') == with_costs(1.5)


@pytest.mark.parametrize("change", [{"format": 2}, {"turns": [["Z9", "D4", 1, 1]]}, {"turns": [[]]}, {"end": None}])
def test_an_unknown_or_damaged_record_is_refused(change):
    with pytest.raises(ValueError, match="not a review"):
        Review.from_json(json.dumps(json.loads(with_costs(1).to_json()) | change))


@pytest.mark.parametrize("text", ["", "[]", "{}", "null"])
def test_other_text_is_refused(text):
    with pytest.raises(ValueError, match="not a review"):
        Review.from_json(text)


@pytest.mark.parametrize(
    ("costs", "accuracy"), [((), None), ((0, 0), 100), ((0.5, 0), 75), ((20, 0, 0, 0), 75), ((0,) * 15 + (9,), 100)]
)
def test_accuracy_counts_the_first_fifteen_moves_and_at_most_a_point_for_each(costs, accuracy):
    assert with_costs(*costs).accuracy == accuracy


def test_a_game_lost_in_five_moves_is_not_called_accurate():
    assert Review(20, with_costs(0, 0, 0, 0, 20).turns, end=0).accuracy == 27


@pytest.mark.parametrize("reasons", [[], [[["luck", [], []]]], [[["ready", [], [11]]]], 5])
def test_damaged_reasons_are_refused(reasons):
    with pytest.raises(ValueError, match="not a review"):
        Review.from_json(json.dumps(json.loads(with_costs(1).to_json()) | {"reasons": reasons}))
