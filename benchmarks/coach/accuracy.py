"""How many games accuracy needs to put two players in their true order, against how many scores need.

Run as `OPENBLAS_NUM_THREADS=1 python -m benchmarks.coach.accuracy`.
"""

import argparse
import random
import statistics
from collections.abc import Sequence
from itertools import pairwise

from benchmarks.coach import players
from benchmarks.coach.players import deals, mean_and_error, play_out, print_heading, print_row
from coach import review
from engine import Game

SURE = statistics.NormalDist().inv_cdf(0.95)


def games_needed(weaker: Sequence[float], stronger: Sequence[float]) -> float:
    """Games of each, on different deals, for the means to be in the right order 19 times in 20."""
    lead = statistics.fmean(stronger) - statistics.fmean(weaker)
    if lead <= 0:
        return float("inf")
    return SURE**2 * (statistics.variance(weaker) + statistics.variance(stronger)) / lead**2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=16, help="for each player")
    parser.add_argument("--prefix", default="accuracy", help="the deal codes start with this word")
    options = parser.parse_args()
    if options.games < 2:
        parser.error("--games must be 2 or more")

    results: dict[str, tuple[list[int], list[int]]] = {}
    print_heading("Player", "Games", "Mean score", "Mean accuracy")
    for name, player in players.of_mixed_strength(random.Random(0)).items():
        games = [play_out(Game.start(deck), player) for deck in deals(f"{options.prefix} {name}", options.games, name)]
        results[name] = [game.score or 0 for game in games], [review(game).accuracy or 0 for game in games]
        print_row([name, options.games, *(mean_and_error(values, 1) for values in results[name])])

    print_heading("Weaker", "Stronger", "Games by score", "Games by accuracy", "Ratio")
    for weaker, stronger in pairwise(results):
        by_score, by_accuracy = map(games_needed, results[weaker], results[stronger])
        print_row([weaker, stronger, f"{by_score:.1f}", f"{by_accuracy:.1f}", f"{by_accuracy / by_score:.2f}"])


if __name__ == "__main__":
    main()
