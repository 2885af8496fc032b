"""How many cards a simulated beginner places until a first win in free games, with and without the boards' tip.

A beginner takes a win that is there, and otherwise the safe cell that keeps most piles face up. One who follows the tip
starts a pile whenever that is safe. Run as `python -m benchmarks.first_win`. It takes about 20 s.
"""

import argparse
import random
from itertools import count
from statistics import median, quantiles

from bot.features.learning.screens.tutorial import STEPS
from engine import Cell, Game, Outcome, deal


def _choice(game: Game, follows_tip: bool, chance: random.Random) -> Cell:
    def merit(cell: Cell) -> tuple[bool, bool, int, float]:
        after = game.board.after(game.preview(cell))
        return after.complete, follows_tip and cell not in game.board, len(after) - len(after.down), chance.random()

    return max(game.safe_placements(), key=merit)


def until_a_win(player: int, heeds: float) -> tuple[int, int]:
    """The taps on cells and the games that it takes a player who follows the tip on this share of their moves."""
    chance, taps = random.Random(player), 0
    for games in count(1):
        game = Game.start(deal(f"first win {player} {games}"))
        while game.outcome is None:
            game = game.place(_choice(game, chance.random() < heeds, chance))
        taps += len(game.moves)
        if game.outcome is Outcome.WON:
            break
    return taps, games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=300)
    players = range(parser.parse_args().players)
    print(f"The tutorial: {len(STEPS)} taps, and {sum(step.asks for step in STEPS)} more if every question is missed\n")
    print("| Follows the tip | Median taps | Nine in ten within | Win their first game |\n|---|---|---|---|")
    for heeds in (0, 0.5, 1):
        taps, games = zip(*(until_a_win(player, heeds) for player in players), strict=True)
        at_once = games.count(1) / len(games)
        print(f"| {heeds:.0%} | {median(taps):.0f} | {quantiles(taps, n=10)[-1]:.0f} | {at_once:.0%} |")


if __name__ == "__main__":
    main()
