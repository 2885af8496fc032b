from itertools import islice

import numpy as np
import pytest

from coach.calibration import TERMS
from coach.fitting import Step, fit, observe
from coach.network import Network
from coach.positions import Positions
from coach.search import Shortlist, shortlisted
from coach.selfplay import draw, learn, new_games
from coach.train import main
from coach.weights import load, shipped
from tests.samples import played, shortest


def test_a_seed_always_gives_the_same_weights(tmp_path, capsys):
    def trained(seed):
        path = tmp_path / "weights.npz"
        main(["--seed", str(seed), "--steps", "3", "--samples", "2", "--output", str(path)])
        network, calibration = load(path)
        return [array.tolist() for array in (*network, *calibration)]

    assert trained(4) == trained(4) != trained(5)
    assert "Self-play: 100%" in capsys.readouterr().err


@pytest.mark.parametrize("arguments", [["--steps", "0"], ["--seed", "-1"], ["--output", "absent/weights.npz"]])
def test_bad_arguments_are_refused_before_training(arguments, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit):
        main(["--steps", "1", "--samples", "1", "--output", "weights.npz", *arguments])
    assert "Self-play" not in capsys.readouterr().err


def mean_score(network, games=100):
    """Of the network alone, on the same first cards each time."""
    random = np.random.default_rng(1)
    going, points = new_games(games, random), 0
    while len(going):
        moves = going.moves(draw(going, random))
        after = moves.after.take(shortlisted(network.values(moves.after), moves.origin, Shortlist(1, 0)))
        points += after.stock[after.won].sum(dtype=int)
        going = after.take(np.flatnonzero(after.undecided))
    return points / games


def test_a_little_self_play_makes_a_better_player(monkeypatch):
    monkeypatch.setattr("coach.selfplay._GAMES", 64)
    random = np.random.default_rng(0)
    network = Network.untrained(random)
    untrained = mean_score(network)
    for _ in learn(network, 150, random):
        pass
    assert untrained + 3 < mean_score(network) < mean_score(shipped().network)


def test_cards_are_drawn_in_proportion_to_those_left():
    position = Positions.of(played(shortest("stock_empty"), 30))
    ranks = draw(position.take(np.zeros(5000, int)), np.random.default_rng(0))
    shares = np.bincount(ranks, minlength=11)[1:] / 5000
    assert shares == pytest.approx(position.left[:, 0] / position.stock, rel=0.15)


def test_the_fit_carries_later_gains_back_to_earlier_positions():
    first, second, *_ = np.eye(TERMS)
    steps = [Step(first, second, 0.5), Step(second, np.zeros(TERMS), 1.0)] * 100
    assert fit(steps).corrections[:3] == pytest.approx([1.5, 1.0, 0], abs=0.01)


def test_the_shipped_calibration_leaves_little_drift_from_draw_to_draw():
    network, (corrections,) = shipped()
    steps = list(islice(observe(network, np.random.default_rng(0)), 40))
    drift = [step.gain + corrections @ (step.terms_after - step.terms_before) for step in steps]
    assert abs(np.mean(drift)) < 0.1
