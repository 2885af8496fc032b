"""The wait for a board, from drawing to the end of its upload, in turn with the 2048 picture of `discord-games`.

It fails if the mean wait over all decks is 22 ms or more, or if they are drawn under four times as fast as the peer.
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
from render.themes import Theme

GAMES = 30
LEAST_RATIO, MOST_MILLISECONDS = 4, 22
BYTES_A_MILLISECOND = 1250
"""A home uplink of 10 Mbit/s."""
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
    runs = defaultdict(list)
    for deck, moves in positions(chance):
        peer.board = [[chance.choice((0, 0, 0, 2, 2, 4, 4, 8, 16, 32, 64, 128)) for _ in range(4)] for _ in range(4)]
        spent, picture = timed(peer_png, peer)
        runs[PEER].append((spent, len(picture)))
        for theme in Theme:
            spent, picture = timed(board_png, Game.replay(deck, moves), theme=theme)
            runs[theme].append((spent, len(picture)))

    print(f"The means of {len(runs[PEER]):,} positions. Drawing is CPU time, and includes each sprite's first use.\n")
    print("| Picture | Drawing | Times as fast | Size | Largest | Drawing and sending |\n|---|---|---|---|---|---|")
    runs["All decks"] = [each for theme in Theme for each in runs[theme]]
    peer_drawing = statistics.mean(spent for spent, _ in runs[PEER])
    for name, run in runs.items():
        times, sizes = zip(*run, strict=True)
        drawing, size = statistics.mean(times), statistics.mean(sizes)
        ratio, wait = peer_drawing / drawing, drawing + size / BYTES_A_MILLISECOND
        kilobytes = f"{size / 1000:.1f} kB | {max(sizes) / 1000:.0f} kB"
        print(f"| {name} | {drawing:.1f} ms | {ratio:.1f} | {kilobytes} | {wait:.1f} ms |")
    if ratio < LEAST_RATIO or wait >= MOST_MILLISECONDS:
        sys.exit("The boards miss their target.")


if __name__ == "__main__":
    main()
