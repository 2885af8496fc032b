from types import SimpleNamespace

import pytest

from coach import beam, best_line
from engine import BEST_SCORE, CARDS, Game, InvalidDeck, deal
from tests.coach.blind import blind_games


def finish(deck):
    return Game.replay(deck, best_line(deck))


@pytest.fixture
def narrow(monkeypatch):
    monkeypatch.setattr(beam, "_WIDTHS", (16, 200))


def test_the_best_line_of_a_kind_deal_is_perfect():
    assert finish(deal("dev4")).score == BEST_SCORE


@pytest.mark.usefixtures("narrow")
def test_knowing_the_deck_beats_playing_blind():
    assert sum(finish(game.deck).score - game.score for game in blind_games()) > 0


@pytest.mark.usefixtures("narrow")
def test_a_deck_always_gets_the_same_line():
    assert best_line(deal("again")) == best_line(iter(deal("again")))


def test_a_spent_budget_keeps_the_first_line_found(monkeypatch):
    deck = deal("line 0")
    monkeypatch.setattr(beam, "_BUDGET", 0)
    line = best_line(deck)
    monkeypatch.setattr(beam, "_WIDTHS", beam._WIDTHS[:1])
    assert line == best_line(deck)
    assert Game.replay(deck, line).score is not None


def test_without_a_win_the_longest_line_is_played_to_its_end(monkeypatch):
    likes_piles_down = SimpleNamespace(values=lambda positions: positions.down)
    monkeypatch.setattr(beam, "shipped", lambda: SimpleNamespace(network=likes_piles_down))
    deck, games = deal("line 11"), {}
    for widths in [(1,), (3,), (1, 3), (3, 1)]:
        monkeypatch.setattr(beam, "_WIDTHS", widths)
        games[widths] = finish(deck)
    assert all(game.outcome in ("stuck", "stock_empty") for game in games.values())
    shorter, longer = sorted(len(games[widths].moves) for widths in [(1,), (3,)])
    assert shorter < longer == len(games[1, 3].moves) == len(games[3, 1].moves)


@pytest.mark.parametrize("deck", [(), CARDS[1:], [CARDS[0]] * 40, [str(card) for card in CARDS]])
def test_only_a_real_deck_has_a_line(deck):
    with pytest.raises(InvalidDeck):
        best_line(deck)
