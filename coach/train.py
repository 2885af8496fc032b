"""Train the coach from nothing: `python -m coach.train --seed 1`."""

import argparse
import os
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np
from tqdm import tqdm

from coach.fitting import fit, observe
from coach.network import Network
from coach.selfplay import learn
from coach.weights import SHIPPED, Weights, save


def train(seed: int, steps: int, samples: int) -> Weights:
    random = np.random.default_rng(seed)
    network = Network.untrained(random)
    for _ in tqdm(learn(network, steps, random), "Self-play", steps, unit="step"):
        pass
    observed = tqdm(islice(observe(network, random), samples), "Calibration", samples, unit="position")
    return Weights(network, fit(observed))


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m coach.train", description="Train and calibrate the coach.")
    parser.add_argument("--seed", type=int, default=1, help="default: %(default)s")
    parser.add_argument("--steps", type=int, default=12_000, help="steps of self-play (default: %(default)s)")
    parser.add_argument("--samples", type=int, default=25_000, help="positions to calibrate on (default: %(default)s)")
    parser.add_argument("--output", type=Path, default=SHIPPED, help="default: the package's own weights")
    options = parser.parse_args(arguments)
    if options.seed < 0 or min(options.steps, options.samples) < 1:
        parser.error("--seed must be 0 or more, and --steps and --samples 1 or more")
    if options.output.is_dir() or not os.access(options.output.parent, os.W_OK):
        parser.error(f"cannot write to {options.output}; name another file with --output")
    save(train(options.seed, options.steps, options.samples), options.output)
    print(f"Wrote {options.output}")


if __name__ == "__main__":
    main()
