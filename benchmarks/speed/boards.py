"""Times `board_png` against the 2048 picture of the discord-games package, interleaved in one run.

Run as `python -m benchmarks.board_speed`. It fails if a theme is under four times as fast as the peer.
"""

import importlib
import importlib.util
import random
import statistics
import sys
import time
import types
from collections import defaultdict

from engine import Game, deal
from render import board_png
from render.board import warm_up
from render.themes import Theme

GAMES = 30
LEAST_RATIO = 4
PEER = "discord-games"


def load_peer():
    spec = importlib.util.find_spec("discord_games")
    if spec is None:
        sys.exit(f"The peer is not installed. Run: pip install --no-deps {PEER}")
    # The package's own __init__ imports its other games, whose dependencies 2048 does not need.
    package = types.ModuleType("discord_games")
    package.__path__ = list(spec.submodule_search_locations)
    sys.modules["discord_games"] = package
    return importlib.import_module("discord_games.twenty_48").Twenty48(render_image=True)


def positions(chance):
    """Whole games by a player who keeps piles face up, each position freshly replayed as on a click."""
    for number in range(GAMES):
        game = Game.start(deal(f"benchmark {number}"))
        while not game.outcome:
            boards = {cell: game.board.after(game.preview(cell)) for cell in game.placements()}
            game = game.place(max(boards, key=lambda cell: face_up(boards[cell]) + chance.random()))
            yield game.deck, game.moves


def face_up(board):
    return len(board) - 2 * len(board.down)


def peer_png(peer):
    # Unwrapped, so that the peer is not charged for its trip to a thread pool.
    return type(peer).render_image.__wrapped__(peer).fp.getvalue()


def timed(draw, *arguments, **options):
    start = time.process_time()
    result = draw(*arguments, **options)
    return 1000 * (time.process_time() - start), result


def main():
    peer, chance = load_peer(), random.Random(1)
    print(f"warm_up: {timed(warm_up)[0]:.0f} ms. Times are CPU time, and include drawing each sprite on first use.")
    runs = defaultdict(list)
    for deck, moves in positions(chance):
        peer.board = [[chance.choice((0, 0, 0, 2, 2, 4, 4, 8, 16, 32, 64, 128)) for _ in range(4)] for _ in range(4)]
        spent, picture = timed(peer_png, peer)
        runs[PEER].append((spent, len(picture)))
        for theme in Theme:
            spent, picture = timed(board_png, Game.replay(deck, moves), theme=theme)
            runs[theme].append((spent, len(picture)))

    print(f"{len(runs[PEER])} positions. Each ratio is the peer's time over the time to its left.")
    print(f"{'':14}{'median ms':>10}{'ratio':>7}{'mean ms':>9}{'ratio':>7}{'p95 ms':>8}{'mean kB':>9}{'most kB':>9}")
    peer_times = [spent for spent, _ in runs[PEER]]
    for name, run in runs.items():
        times, sizes = zip(*run, strict=True)
        median, mean = statistics.median(times), statistics.mean(times)
        print(
            f"{name:14}{median:10.2f}{statistics.median(peer_times) / median:7.1f}"
            f"{mean:9.2f}{statistics.mean(peer_times) / mean:7.1f}{statistics.quantiles(times, n=20)[-1]:8.2f}"
            f"{statistics.mean(sizes) / 1000:9.1f}{max(sizes) / 1000:9.1f}"
        )
    if any(LEAST_RATIO * sum(spent for spent, _ in runs[theme]) > sum(peer_times) for theme in Theme):
        sys.exit(f"A theme is under {LEAST_RATIO} times as fast as the peer.")


if __name__ == "__main__":
    main()
