import numpy as np
import pytest

from coach.network import LOSS
from coach.positions import Positions
from coach.search import Shortlist, look_ahead, shortlisted
from coach.weights import shipped
from engine import Game
from tests.samples import played, shortest


def plain_search(game, cards):
    """The same search, one position at a time through the engine, with nothing pruned."""
    if game.board.complete:
        return game.score
    if game.board.overturned or game.placed == len(game.deck):
        return LOSS
    if cards == 0:
        return shipped().network.values(Positions.of(game))[0]
    table, stock = game.deck[: game.placed], game.deck[game.placed :]
    by_rank = {}
    for card in {card.rank: card for card in stock}.values():
        drawn = Game((*table, card, *(other for other in stock if other != card)), game.board, game.placed)
        by_rank[card.rank] = max((plain_search(drawn.place(c), cards - 1) for c in drawn.placements()), default=LOSS)
    return np.mean([by_rank[card.rank] for card in stock])


@pytest.mark.parametrize(
    ("outcome", "turns", "cards"),
    [("won", 3, 1), ("won", -1, 1), ("won", None, 1), ("stuck", None, 1), ("stock_empty", -3, 2)],
)
def test_looking_ahead_averages_the_best_placement_of_each_card_left(outcome, turns, cards):
    game = played(shortest(outcome), turns)
    everything = [Shortlist(99, 99)] * (cards - 1)
    found = look_ahead(shipped().network, Positions.of(game), everything)[0]
    assert found == pytest.approx(plain_search(game, cards), abs=1e-3)


def test_a_shortlist_keeps_the_best_few_of_each_position_without_mirror_images():
    values = np.float32([5, 7, 7, 6.5, 6.2, 7, 1, 2])
    origin = np.array([0, 0, 0, 0, 0, 2, 3, 3])
    assert shortlisted(values, origin, Shortlist(width=2, margin=0.9)).tolist() == [1, 3, 5, 7]
