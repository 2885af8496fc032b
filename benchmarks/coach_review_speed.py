"""A review's CPU time and findings, beside the full search of every move, on the same games in one run.

Run as `OPENBLAS_NUM_THREADS=1 python -m benchmarks.coach_review_speed`. It takes about 7 minutes.
"""

import argparse
import random
import statistics
from collections.abc import Sequence
from typing import NamedTuple

from benchmarks import coach_players as players
from benchmarks.coach_players import deals, mean_and_error, play_out, print_heading, print_row
from benchmarks.coach_strength import timed
from coach import Review, best_placement, review
from coach.account import TurnReview
from coach.advice import expected_score
from coach.positions import Positions
from coach.reasons import TOO_CLOSE_TO_CALL, Prospect, explain
from engine import Cell, Game


class Pair(NamedTuple):
    quick: Review
    full: Review
    quick_seconds: float
    full_seconds: float


def full_turn(before: Game, cell: Cell) -> TurnReview:
    """The coach's own choice, and then an appraisal of that cell and of the played one."""
    best = Prospect(before, best_placement(before))
    most = best.expected_score()
    if cell == best.cell:
        return TurnReview(cell, cell, most, most)
    played = Prospect(before, cell)
    cost = most if played.game.board.overturned else most - played.expected_score()
    cost = cost if cost >= TOO_CLOSE_TO_CALL else 0
    return TurnReview(cell, best.cell, most, most - cost, explain(played, best, cost))


def full_review(game: Game) -> Review:
    start = expected_score(Positions.of(Game.start(game.deck)))
    return Review(start, tuple(map(full_turn, game.positions(), game.moves)), game.score or 0)


def both(game: Game) -> Pair:
    seconds: list[float] = []
    return Pair(timed(review, seconds)(game), timed(full_review, seconds)(game), *seconds)


def report(name: str, pairs: Sequence[Pair]) -> None:
    quick = statistics.fmean(pair.quick_seconds for pair in pairs)
    full = statistics.fmean(pair.full_seconds for pair in pairs)
    same = mean_and_error([100 * (set(pair.quick.costliest()) == set(pair.full.costliest())) for pair in pairs], 0)
    accuracy = mean_and_error([pair.quick.accuracy - pair.full.accuracy for pair in pairs], 1)
    luck = mean_and_error([pair.quick.luck - pair.full.luck for pair in pairs])
    print_row([name, len(pairs), f"{quick:.2f}", f"{full:.2f}", f"{quick / full:.3f}", same, accuracy, luck])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=60, help="for each player")
    parser.add_argument("--prefix", default="speed", help="the deal codes start with this word")
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be 1 or more")

    print_heading("Player", "Games", "CPU, s", "In full, s", "Ratio", "Same three, %", "Accuracy, more", "Luck, more")
    every: list[Pair] = []
    for name, player in players.of_mixed_strength(random.Random(0)).items():
        decks = deals(f"{options.prefix} {name}", options.games, name)
        pairs = [both(play_out(Game.start(deck), player)) for deck in decks]
        report(name, pairs)
        every += pairs
    report("All", every)


if __name__ == "__main__":
    main()
