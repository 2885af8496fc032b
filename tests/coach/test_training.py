from itertools import islice

import numpy as np
import pytest

from coach.calibration import TERMS
from coach.fitting import Step, fit, observe
from coach.network import Network
from coach.positions import Positions
from coach.selfplay import draw, learn
from coach.train import main
from coach.weights import load, shipped
from tests.samples import RECORDS, played, shortest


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


def test_a_little_self_play_teaches_which_endgames_are_better():
    random = np.random.default_rng(0)
    network = Network.untrained(random)
    endgames = Positions.join([Positions.of(played(record, -2)) for record in RECORDS if record["outcome"] == "won"])

    def error():
        return np.abs(network.values(endgames) - shipped().network.values(endgames)).mean()

    before = error()
    for _ in learn(network, 80, random):
        pass
    assert error() < before * 0.8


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
