"""Whether the coach's hints, reviews and exercises say what is true, and agree with each other.

Simulated players of five kinds take turns to play a game, and `tests/bot/features/coaching/audit.py` reads its screens.
Run as `OPENBLAS_NUM_THREADS=1 python -m benchmarks.coach.advice`. It takes about 20 minutes of one core.
"""

import argparse
import random
from collections import Counter

from benchmarks.coach import players
from benchmarks.coach.players import deals, play_out, print_heading, print_row
from engine import Game
from tests.bot.features.coaching import audit


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--prefix", default="advice", help="the deal codes are this word and a number")
    options = parser.parse_args()

    chance, checked, failed, lost = random.Random(0), Counter[str](), Counter[str](), 0
    careless = players.slipping(players.at_random(chance), lambda game: chance.choice(game.placements()), 0.2, chance)
    kinds = [careless, *players.of_mixed_strength(chance).values()]
    for number, deck in enumerate(deals(options.prefix, options.games, "Games")):
        game = play_out(Game.start(deck), kinds[number % len(kinds)])
        lost += game.score is None
        for claim, holds in audit.of_a_game(game, chance):
            checked[claim] += 1
            if not holds:
                failed[claim] += 1
                print(f"Failed on deal `{options.prefix} {number}`: {claim}. Moves:", *game.moves, flush=True)

    print(f"{options.games} games, of which {lost} were lost.")
    print_heading("Claim", "Checked", "Failed")
    for claim, times in sorted(checked.items()):
        print_row([claim, times, failed[claim]])


if __name__ == "__main__":
    main()
