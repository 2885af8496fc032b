"""How many of a game's three costliest moves a countable fact explains.

Run as `OPENBLAS_NUM_THREADS=1 python -m benchmarks.coach_reasons`.
"""

import argparse
import random
from collections import Counter

from benchmarks import coach_players as players
from benchmarks.coach_players import deals, mean_and_error, play_out, print_heading, print_row
from coach import review
from coach.facts import Fact
from engine import Game

COSTLY = 0.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=14, help="reviews for each player")
    parser.add_argument("--prefix", default="reasons", help="the deal codes start with this word")
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be 1 or more")

    found: dict[str, Counter[Fact]] = {}
    print_heading("Player", "Games", "Costliest moves", "With a countable fact, %")
    for name, player in {
        "Most piles face up": players.most_face_up(random.Random(0)),
        "New piles first": players.new_pile_first(random.Random(0)),
    }.items():
        facts = []
        for deck in deals(f"{options.prefix} {name}", options.games, name):
            result = review(play_out(Game.start(deck), player))
            turns = (result.turns[index] for index in result.costliest())
            facts += [turn.reasons[-1].fact for turn in turns if turn.cost >= COSTLY]
        found[name] = Counter(facts)
        countable = mean_and_error([100 * fact.countable for fact in facts], 0)
        print_row([name, options.games, len(facts), countable])

    print_heading("Main reason", *found)
    for fact in Fact:
        if any(counts[fact] for counts in found.values()):
            print_row([fact, *(counts[fact] for counts in found.values())])


if __name__ == "__main__":
    main()
