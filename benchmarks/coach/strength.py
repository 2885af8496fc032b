"""Wins, mean score and CPU time of the coach and of weaker players, on the same deals. A loss counts as 0.

Run as `OPENBLAS_NUM_THREADS=1 python -m benchmarks.coach.strength`. It takes about 20 minutes.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

from benchmarks.coach import players
from benchmarks.coach.players import deals, mean_and_error, print_heading, print_row
from coach import best_line, best_placement
from coach.search import PLAN
from engine import BEST_SCORE, Game

Given = TypeVar("Given")
Result = TypeVar("Result")


def timed(function: Callable[[Given], Result], seconds: list[float]) -> Callable[[Given], Result]:
    def wrapper(argument: Given) -> Result:
        start = time.process_time()
        result = function(argument)
        seconds.append(time.process_time() - start)
        return result

    return wrapper


def report(name: str, games: Sequence[Game], seconds: Sequence[float], unit: str) -> None:
    wins = mean_and_error([100 * (game.score is not None) for game in games])
    scores = mean_and_error([game.score or 0 for game in games])
    perfect = mean_and_error([100 * (game.score == BEST_SCORE) for game in games], 1)
    cpu = f"{1000 * statistics.median(seconds):.1f}, {1000 * max(seconds):.0f} a {unit}"
    print_row([name, len(games), wins, scores, perfect, cpu])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000, help="for each player who cannot see the stock")
    parser.add_argument("--lines", type=int, default=200, help="deals for best_line")
    parser.add_argument("--prefix", default="strength", help="the deal codes are this word and a number")
    options = parser.parse_args()
    if min(options.deals, options.lines) < 1:
        parser.error("--deals and --lines must be 1 or more")

    print_heading("Player", "Deals", "Wins, %", "Mean score", f"Scores {BEST_SCORE}, %", "CPU ms: median, most")
    for name, player in {
        "Random safe placements": players.at_random(random.Random(0)),
        "Most piles face up": players.most_face_up(random.Random(0)),
        "The network alone": players.searching(()),
        "One card ahead": players.searching(PLAN[:1]),
        "Two cards ahead: `best_placement`": best_placement,
    }.items():
        seconds: list[float] = []
        decks = deals(options.prefix, options.deals, name)
        report(name, [players.play_out(Game.start(deck), timed(player, seconds)) for deck in decks], seconds, "move")

    name, seconds = "Whole deck known: `best_line`", []
    decks = deals(options.prefix, options.lines, name)
    report(name, [Game.replay(deck, timed(best_line, seconds)(deck)) for deck in decks], seconds, "deal")


if __name__ == "__main__":
    main()
