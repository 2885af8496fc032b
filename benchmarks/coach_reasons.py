"""How many of a game's three costliest moves a countable fact explains, and what the reasons cost in CPU.

Run as `OPENBLAS_NUM_THREADS=1 python -m benchmarks.coach_reasons`.
"""

import argparse
import random
import time
from collections import Counter

from benchmarks import coach_players as players
from benchmarks.coach_players import deals, mean_and_error, play_out, print_heading, print_row
from coach import Fact, advise, review
from coach.advice import expected_score
from coach.positions import Positions
from engine import Game

COSTLY = 0.5


def figures_alone(game: Game) -> None:
    """The search that a review's figures take, without its reasons."""
    positions = list(game.positions())
    expected_score(Positions.of(positions[0]))
    for before, cell, after in zip(positions, game.moves, positions[1:], strict=False):
        if advise(before).cell != cell and not after.board.overturned:
            expected_score(Positions.of(after))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=14, help="reviews for each player")
    parser.add_argument("--timed", type=int, default=4, help="how many of them are also done without reasons")
    parser.add_argument("--prefix", default="reasons", help="the deal codes start with this word")
    options = parser.parse_args()
    if min(options.games, options.timed) < 1:
        parser.error("--games and --timed must be 1 or more")

    found: dict[str, Counter[Fact]] = {}
    print_heading("Player", "Games", "Costliest moves", "With a countable fact, %", "CPU against the figures alone")
    for name, player in {
        "Most piles face up": players.most_face_up(random.Random(0)),
        "New piles first": players.new_pile_first(random.Random(0)),
    }.items():
        facts, with_reasons, without = [], 0.0, 0.0
        for number, deck in enumerate(deals(f"{options.prefix} {name}", options.games, name)):
            game, start = play_out(Game.start(deck), player), time.process_time()
            result, middle = review(game), time.process_time()
            if number < options.timed:
                figures_alone(game)
                with_reasons, without = with_reasons + middle - start, without + time.process_time() - middle
            turns = (result.turns[index] for index in result.costliest())
            facts += [turn.reasons[-1].fact for turn in turns if turn.cost >= COSTLY]
        found[name] = Counter(facts)
        countable = mean_and_error([100 * fact.countable for fact in facts], 0)
        print_row([name, options.games, len(facts), countable, f"{with_reasons / without:.2f}"])

    print_heading("Main reason", *found)
    for fact in Fact:
        if any(counts[fact] for counts in found.values()):
            print_row([fact, *(counts[fact] for counts in found.values())])


if __name__ == "__main__":
    main()
