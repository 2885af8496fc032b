"""Whether a review's numbers mean something: predictions come true, and luck averages to zero for every player.

Run as `OPENBLAS_NUM_THREADS=1 python -m benchmarks.coach_review`. It takes about 15 minutes.
"""

import argparse
import random
import statistics
from bisect import bisect
from collections import defaultdict

from benchmarks import coach_players as players
from benchmarks.coach_players import Player, deals, mean_and_error, play_out, print_heading, print_row
from benchmarks.coach_strength import timed
from coach import advise, best_placement, review
from engine import BEST_SCORE, Game

BANDS = (0, 5, 10, 15, 18, 20, 22, BEST_SCORE)


def account(name: str, player: Player, prefix: str, count: int) -> None:
    seconds: list[float] = []
    reviews = [timed(review, seconds)(play_out(Game.start(deck), player)) for deck in deals(prefix, count, name)]
    parts = ("start", "lost_by_choices", "luck", "end")
    means = (mean_and_error([getattr(result, part) for result in reviews]) for part in parts)
    print_row([name, count, *means, f"{statistics.median(seconds):.2f}, {max(seconds):.2f}"])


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
    parser.add_argument("--games", type=int, default=250, help="reviews for each player")
    parser.add_argument("--predictions", type=int, default=1200, help="games that the coach takes over")
    parser.add_argument("--prefix", default="review", help="the deal codes start with this word")
    options = parser.parse_args()
    if min(options.games, options.predictions) < 1:
        parser.error("--games and --predictions must be 1 or more")

    print_heading("Player", "Games", "Start", "Lost by choices", "Luck", "Score", "CPU s: median, most")
    for name, player in {
        "The coach": best_placement,
        "The network alone": players.searching(()),
        "Most piles face up": players.most_face_up(random.Random(0)),
        "Random safe placements": players.at_random(random.Random(0)),
    }.items():
        # Each player has deals of its own, so that one run of lucky cards cannot tilt every row.
        account(name, player, f"{options.prefix} {name}", options.games)
    predictions(options.prefix, options.predictions)


if __name__ == "__main__":
    main()
