import dataclasses

import numpy as np
import pytest

from coach.features import features
from coach.network import LOSS, Network
from coach.positions import Positions
from coach.weights import shipped
from tests.samples import RECORDS, played, shortest

GAMES = [played(record, len(record["turns"]) * 2 // 3) for record in RECORDS]
POSITIONS = Positions.join([Positions.of(game) for game in GAMES])


def transposed(positions):
    def slots(values):
        return values.reshape(4, 4, -1).transpose(1, 0, 2).reshape(16, -1)

    def squares(sets):
        bits = np.unpackbits(sets.astype("<u8").view(np.uint8), bitorder="little").reshape(-1, 8, 8)
        return np.packbits(bits.transpose(0, 2, 1).ravel(), bitorder="little").view("<u8")

    tops, heights = slots(positions.tops), slots(positions.heights)
    return Positions(tops, heights, positions.left, squares(positions.touched), squares(positions.room))


def with_ranks_reversed(positions):
    tops = np.sign(positions.tops) * (11 - np.abs(positions.tops))
    return dataclasses.replace(positions, tops=tops, left=positions.left[::-1])


@pytest.mark.parametrize("mirror", [transposed, with_ranks_reversed])
def test_a_mirror_image_has_the_same_value(mirror):
    network = shipped().network
    assert network.values(mirror(POSITIONS)) == pytest.approx(network.values(POSITIONS), abs=1e-3)


def test_a_value_does_not_depend_on_its_batch():
    network = shipped().network
    many = network.values(Positions.join([POSITIONS] * 30))
    assert many == pytest.approx(np.tile(network.values(POSITIONS), 30), abs=1e-3)


def test_won_and_hopeless_positions_have_exact_values():
    network = Network.untrained(np.random.default_rng(0))
    won, out_of_cards = played(shortest("won")), played(shortest("stock_empty"))
    assert network.values(Positions.join([Positions.of(won), Positions.of(out_of_cards)])).tolist() == [won.score, LOSS]


def test_the_features_foresee_how_many_piles_the_next_card_leaves_down():
    share_by_most_down = features(POSITIONS).board[5:10]
    for index, game in enumerate(GAMES):
        stock = game.deck[game.placed :]
        board = game.board
        fewest = [min(len(board.after(board.effect(card, c)).down) for c in board.open_cells()) for card in stock]
        expected = [np.mean(np.array(fewest) <= most) for most in range(5)]
        assert share_by_most_down[:, index] == pytest.approx(expected)


@pytest.mark.parametrize("layer", Network._fields)
def test_the_gradient_is_the_slope_of_the_loss(layer):
    random = np.random.default_rng(0)
    network = Network(*(weights.astype(np.float64) for weights in Network.untrained(random)))
    inputs, targets = features(POSITIONS), random.random(len(POSITIONS))
    nudge = 1e-7 * random.normal(size=getattr(network, layer).shape)

    def loss(change):
        predicted = network._replace(**{layer: getattr(network, layer) + change}).forward(inputs).shortfall
        return -np.mean(targets * np.log(predicted) + (1 - targets) * np.log(1 - predicted))

    slope = getattr(network.gradient(inputs, targets), layer)
    assert (slope * nudge).sum() == pytest.approx((loss(nudge) - loss(-nudge)) / 2, rel=1e-3)
