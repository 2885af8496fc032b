"""Trains the network by temporal-difference learning, on many games that are played side by side."""

from collections import deque
from collections.abc import Iterator

import numpy as np

from coach.features import Features, features
from coach.network import LOSS, Network, stakes
from coach.positions import Floats, Indexes, Positions, Small
from coach.search import Shortlist, best_of_each, shortlisted
from engine import RANKS

_GAMES = 512
_PEAK_RATE = 0.003
_WARM_UP_STEPS = 100
_REMEMBERED_STEPS = 200
_REHEARSALS = 7
"""How many earlier batches each step repeats. Learning from a position costs a tenth of finding its target."""
_TEMPERATURES = (0.1, 0.2, 0.4, 0.4, 0.8, 2.5)
"""How carelessly games are played, in points. Search and reviews ask about bad placements too."""


class _Adam:
    """Kingma and Ba's optimiser, which gives every weight a step of its own size."""

    def __init__(self, network: Network) -> None:
        self._means = [np.zeros_like(weights) for weights in network]
        self._squares = [np.zeros_like(weights) for weights in network]
        self._steps = 0

    def step(self, network: Network, gradient: Network, rate: float) -> None:
        self._steps += 1
        rate *= (1 - 0.995**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for weights, slope, mean, square in zip(network, gradient, self._means, self._squares, strict=True):
            # The offsets keep an idle unit's averages from decaying into subnormal floats, which are slow.
            mean += 0.1 * (slope + 1e-20 - mean)
            square += 0.005 * (slope * slope + 1e-18 - square)
            weights -= rate * mean / np.sqrt(square)


def draw(positions: Positions, random: np.random.Generator) -> Small:
    """The rank of a random card from each stock."""
    card = random.integers(positions.stock)
    return np.asarray(1 + (positions.left.cumsum(axis=0) <= card).sum(axis=0), np.int8)


def new_games(count: int, random: np.random.Generator) -> Positions:
    return Positions.openings(random.integers(RANKS.start, RANKS.stop, count, np.int8))


def careless_choice(values: Floats, origin: Indexes, temperatures: Floats, random: np.random.Generator) -> Indexes:
    """One move of each position that has any, drawn from the softmax of their values."""
    noisy = values + temperatures[origin] * random.gumbel(size=len(values)).astype(np.float32)
    return shortlisted(noisy, origin, Shortlist(1, 0))


def learn(network: Network, steps: int, random: np.random.Generator) -> Iterator[None]:
    """Improve the network in place, yielding after each step.

    A position's value moves towards that of the *best* placement of the next card, whichever one is then played.
    """
    optimiser = _Adam(network)
    games, temperatures = new_games(0, random), np.empty(0, np.float32)
    lessons: deque[tuple[Features, Floats]] = deque(maxlen=_REMEMBERED_STEPS)
    for step in range(steps):
        # Games join a few at a time, so that every step holds every phase of the game.
        joining = min(_GAMES - len(games), _GAMES // 16)
        games = Positions.join([games, new_games(joining, random)])
        temperatures = np.concatenate([temperatures, random.choice(_TEMPERATURES, joining)], dtype=np.float32)

        moves = games.moves(draw(games, random))
        values = network.values(moves.after)
        shortfall = 1 - (best_of_each(values, moves.origin, len(games)) - np.float32(LOSS)) / stakes(games)
        rate = _PEAK_RATE * min((step + 1) / _WARM_UP_STEPS, 1 - step / steps)
        lessons.append((features(games), shortfall))
        for index in (-1, *random.integers(len(lessons), size=_REHEARSALS)):
            optimiser.step(network, network.gradient(*lessons[index]), rate)

        chosen = careless_choice(values, moves.origin, temperatures, random)
        chosen = chosen[moves.after.undecided[chosen]]
        games, temperatures = moves.after.take(chosen), temperatures[moves.origin[chosen]]
        yield
