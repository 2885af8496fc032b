"""How often `fair_play` finds honest players unusual, and how often it finds those who have seen the deck.

Run as `OPENBLAS_NUM_THREADS=1 python -m benchmarks.coach.fair_play`. It takes about 13 minutes.
"""

import argparse
import random
import statistics
from collections import defaultdict
from collections.abc import Sequence

from benchmarks.coach import players
from benchmarks.coach.players import deals, mean_and_error, play_out, print_heading, print_row
from coach import best_line, play_blind, review
from coach.fair_play import DAILIES, DailyResult, fair_play
from coach.search import PLAN
from engine import BEST_SCORE, Game

HISTORIES = 20_000
LENGTHS = (5, 10, DAILIES)
STRONG, KNOWN = "One card ahead", "The deck known"


def played_dailies(prefix: str, count: int) -> dict[str, list[DailyResult]]:
    """Every player's results on the same deals. As with real dailies, a deal that the coach loses is left out."""
    honest = {**players.of_mixed_strength(random.Random(0)), STRONG: players.searching(PLAN[:1])}
    results = defaultdict(list)
    for deck in deals(prefix, count, "Dailies"):
        blind = play_blind(deck)
        if blind.score is None:
            continue
        games = {name: play_out(Game.start(deck), player) for name, player in honest.items()}
        games |= {"The coach": blind, KNOWN: Game.replay(deck, best_line(deck))}
        for name, game in games.items():
            results[name].append(DailyResult(game.score, blind.score, review(game).luck))
    return results


def report(name: str, results: Sequence[DailyResult]) -> None:
    chance = random.Random(0)
    beat_par = [100 * ((result.score or 0) > result.par) for result in results if result.par < BEST_SCORE]
    lucks = [result.luck for result in results]
    row = [name, mean_and_error(beat_par, 0), mean_and_error(lucks, 1), f"{statistics.stdev(lucks):.1f}"]
    for length in LENGTHS:
        unusual = sum(fair_play(chance.choices(results, k=length)).unusual for _ in range(HISTORIES))
        row.append(f"{100 * unusual / HISTORIES:.2f}")
    print_row(row)


def report_all(results: dict[str, list[DailyResult]]) -> None:
    print(f"{len(results[KNOWN])} dailies, from which {HISTORIES} histories of each length are drawn at random.")
    print_heading("Player", "Beats a par under 24, %", "Luck", "Its spread", *(f"Unusual in {n}, %" for n in LENGTHS))
    for name, own in results.items():
        report(name, own)
    report(f"{KNOWN} on half the days, else {STRONG.lower()}", results[KNOWN] + results[STRONG])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--prefix", default="fair play", help="the deal codes start with this word")
    options = parser.parse_args()
    if options.deals < DAILIES:
        parser.error(f"--deals must be {DAILIES} or more")
    report_all(played_dailies(options.prefix, options.deals))


if __name__ == "__main__":
    main()
