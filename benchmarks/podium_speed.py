"""CPU time and size of the recap's and the champions' pictures, beside the chart of a player's scores."""

import random
import statistics
import time
from collections.abc import Callable
from functools import partial

from render.charts import scores_png
from render.podium import Prize, champion_png, podium_png

_ROUNDS = 40


def _recap(players: int, chance: random.Random) -> bytes:
    scores = [None if chance.random() < 0.3 else chance.randint(0, 24) for _ in range(players)]
    wins = sorted((score for score in scores if score is not None), reverse=True)
    return podium_png([(wins.index(score) + 1, score) for score in wins], scores=scores)


def main() -> None:
    chance = random.Random(1)
    pictures: dict[str, Callable[[], bytes]] = {
        "chart of scores": lambda: scores_png([chance.randint(0, 24) for _ in range(30)]),
        "recap, 8 players": partial(_recap, 8, chance),
        "recap, 300 players": partial(_recap, 300, chance),
        "champion": lambda: champion_png(chance.choice(list(Prize)), chance.randint(1, 700), players=2),
    }
    drawn: dict[str, list[tuple[float, int]]] = {name: [] for name in pictures}
    for _ in range(_ROUNDS):
        for name, draw in pictures.items():
            start = time.process_time()
            size = len(draw())
            drawn[name].append((1000 * (time.process_time() - start), size))
    for name, runs in drawn.items():
        times, sizes = zip(*runs, strict=True)
        print(f"{name}: median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms, {max(sizes):,} bytes")


if __name__ == "__main__":
    main()
