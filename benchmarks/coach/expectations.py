"""Whether the expected scores that a review rests on come true.

Run as `OPENBLAS_NUM_THREADS=1 python -m benchmarks.coach.expectations`.
"""

import argparse
import random
import statistics
from bisect import bisect
from collections import defaultdict

from benchmarks.coach import players
from benchmarks.coach.players import Player, deals, mean_and_error, play_out, print_heading, print_row
from coach import advise, best_placement
from engine import BEST_SCORE, Game

BANDS = (0, 5, 10, 15, 18, 20, 22, BEST_SCORE)


def handed_over(game: Game, player: Player, turns: int) -> Game:
    """The game after so many turns, or just before its end."""
    for _ in range(turns):
        after = game.place(player(game))
        if after.outcome:
            break
        game = after
    return game


def predictions(prefix: str, count: int) -> None:
    """A weak player begins each game and the coach ends it, which tests predictions from bad positions too."""
    chance = random.Random(0)
    starters = (players.at_random(chance), players.most_face_up(chance), players.searching(()))
    bands = defaultdict(list)
    for deck in deals(prefix, count, "Predictions"):
        game = handed_over(Game.start(deck), chance.choice(starters), chance.randrange(25))
        predicted = advise(game).expected_score
        bands[bisect(BANDS[:-1], predicted)].append((predicted, play_out(game, best_placement).score or 0))
    rows = {f"{BANDS[band - 1]} to {BANDS[band]}": pairs for band, pairs in sorted(bands.items())}
    rows["All"] = [pair for pairs in bands.values() for pair in pairs]
    print_heading("Prediction", "Games", "Mean predicted", "Mean reached", "Reached less predicted")
    for name, pairs in rows.items():
        means = (f"{statistics.fmean(column):.2f}" for column in zip(*pairs, strict=True))
        print_row([name, len(pairs), *means, mean_and_error([reached - predicted for predicted, reached in pairs])])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--predictions", type=int, default=1200, help="games that the coach takes over")
    parser.add_argument("--prefix", default="review", help="the deal codes start with this word")
    options = parser.parse_args()
    if options.predictions < 1:
        parser.error("--predictions must be 1 or more")

    predictions(options.prefix, options.predictions)


if __name__ == "__main__":
    main()
