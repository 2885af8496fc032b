import pickle
import random
from statistics import fmean

import pytest

from coach import advise, best_placement, play_blind, reasons
from engine import CARDS, Game, InvalidDeck, Outcome
from tests.coach.blind import blind_games
from tests.samples import RECORDS, played, shortest

MIDGAMES = [played(record, len(record["turns"]) // 2) for record in RECORDS[::10]]


@pytest.mark.parametrize("game", MIDGAMES)
def test_advice_does_not_depend_on_the_order_of_the_stock(game):
    stock = random.Random(0).sample(game.deck[len(game.drawn) :], game.cards_left)
    shuffled = Game.replay([*game.drawn, *stock], game.moves)
    advice = advise(game)
    assert advise(shuffled) == advice
    assert best_placement(shuffled) == advice.cell


def test_the_coach_places_safely_even_when_no_win_is_left():
    for record in RECORDS:
        game = played(record, len(record["turns"]) - 1)
        assert best_placement(game) in set(game.placements()) - game.losing_placements


def test_the_coach_takes_a_win_and_expects_exactly_its_score():
    for record in (record for record in RECORDS if record["outcome"] == "won"):
        game = played(record, len(record["turns"]) - 1)
        advice = advise(game)
        assert game.place(advice.cell).score == advice.expected_score == record["score"]


def test_nothing_is_expected_of_the_last_card():
    assert advise(played(shortest("stock_empty"), -1)).expected_score == 0


@pytest.mark.parametrize("outcome", Outcome)
@pytest.mark.parametrize("ask", [advise, best_placement])
def test_a_finished_game_gets_no_advice(ask, outcome):
    with pytest.raises(ValueError, match=rf"game is over \({outcome}\)"):
        ask(played(shortest(outcome)))


def test_the_coach_wins_with_about_the_score_that_it_expects():
    reached = fmean(game.score for game in blind_games())
    assert reached >= 20
    assert advise(Game.start(blind_games()[0].deck)).expected_score == pytest.approx(reached, abs=1.5)


def test_a_short_deck_cannot_be_played():
    with pytest.raises(InvalidDeck):
        play_blind(CARDS[1:])


def test_advice_can_cross_to_another_process():
    advice = advise(MIDGAMES[0])
    assert pickle.loads(pickle.dumps(advice)) == advice


def test_where_the_coach_stacks_its_cell_is_compared_with_a_new_pile(monkeypatch):
    compared = []
    monkeypatch.setattr(
        reasons, "explain", lambda other, best, cost: compared.append((other.stacks, best.stacks)) or ()
    )
    for number, moves in ((0, 13), (2, 12), (6, 6), (6, 11)):
        advise(played(RECORDS[number], moves))
    assert compared == [(False, True)] * 4
