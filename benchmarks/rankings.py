"""Rankings, statistics and clicks over a long history: `python -m benchmarks.rankings [--games N] [--players N]`.

A tenth of the games are in one server. Each command is timed through its service and its screen.
"""

import argparse
import asyncio
import sqlite3
import statistics
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from itertools import product
from pathlib import Path

from benchmarks.rig import scratch
from bot.locales import words
from bot.screens.history import history_screen
from bot.screens.ranking import ranking_screen
from bot.screens.stats import stats_screen
from bot.screens.viewer import Viewer
from bot.services import calendar
from bot.services.actor import Actor
from bot.services.all import Services
from bot.services.standings import Leaderboard, Period
from data import open_database
from data.times import stored
from engine import deal

NOW = datetime(2026, 12, 30, 20, tzinfo=UTC)
BIG_SERVER = 1
SEAT = Actor(1, "Player", 1, BIG_SERVER)
VIEWER = Viewer(words("en"), SEAT)

# Each player has a daily and a free game on each of their days, so every streak is unbroken: the worst case.
_FILL = """
WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < :games),
g AS (SELECT i, i / :each AS player, i % :each / 2 AS ago, i % 2 AS daily, abs(random() % 30) AS luck FROM n)
INSERT INTO games (id, user_id, place_id, server_id, kind, code, deck, moves, revision, private, unseen,
                   started_at, ended_at, result, score, day)
SELECT abs(random()), player + 1, server, server, iif(daily, 'daily', 'free'), 'code', :deck, '', 1, 0, 0, at, at,
       iif(luck < 25, 'won', 'stuck'), iif(luck < 25, luck, NULL), iif(daily, :today - ago, NULL)
FROM (SELECT *, iif(i < :games / 10, 1, 2 + player / 20) AS server, :now - ago * 86400000 - i % 1000 AS at FROM g)
"""
_ENTER = "INSERT INTO entries SELECT id, server_id, user_id, kind, day, ended_at, score, 1 FROM games"
_NAME = "INSERT INTO members SELECT DISTINCT user_id, server_id, 'Player', 0 FROM entries"


async def filled(path: Path, games: int, each: int) -> Services:
    await (await open_database(str(path))).close()
    values = {"games": games, "each": each, "today": calendar.today(NOW, "UTC"), "now": stored(NOW)}
    with closing(sqlite3.connect(path)) as raw, raw:
        raw.execute("PRAGMA cache_size = -4000000")
        for statement in (_FILL, _ENTER, _NAME):
            raw.execute(statement, values | {"deck": " ".join(map(str, deal("code")))})
    return Services(await open_database(str(path)), lambda: NOW)


async def milliseconds(work: Callable[[], Awaitable[object]]) -> float:
    start = time.perf_counter()
    await work()
    return (time.perf_counter() - start) * 1000


async def click(services: Services) -> float:
    """The time of one placement, from reading the game to its durable write."""
    turn = await services.dealing.play(SEAT)
    cell = turn.game.safe_placements()[0]

    async def place() -> None:
        await services.playing.place(SEAT, await services.playing.clicked(SEAT, turn.record.id, None), cell)

    return await milliseconds(place)


def commands(services: Services) -> dict[str, Callable[[], Awaitable[object]]]:
    async def leaderboard(board: Leaderboard, period: Period) -> object:
        return ranking_screen(VIEWER, await services.standings.ranking(SEAT, board, period), False)

    async def stats(user_id: int) -> object:
        return stats_screen(VIEWER, "Player", await services.standings.stats(SEAT, user_id), user_id == SEAT.user_id)

    async def history() -> object:
        return history_screen(VIEWER, await services.history.page(SEAT))

    boards = [
        (board, period) for board, period in product(Leaderboard, Period) if board.has_periods or period == "today"
    ]
    named = {f"/leaderboard {b} {p if b.has_periods else ''}": partial(leaderboard, b, p) for b, p in boards}
    return {**named, "/stats": partial(stats, 1), "/stats player": partial(stats, 2), "/history": history}


async def main(games: int, players: int) -> None:
    each = games // 10 // players
    async with scratch(None) as (folder, _):
        large, small = [await filled(folder / f"{size}.db", size, each) for size in (games, games // 10)]
        print(f"{games:,} games; {games // 10:,} of them by {players:,} players in one server\n")
        print(f"{'command':28} median ms  worst of 9")
        for name, command in commands(large).items():
            times = [await milliseconds(command) for _ in range(9)]
            print(f"{name:28} {statistics.median(times):9.1f} {max(times):11.1f}")

        pairs = [(await click(small), await click(large)) for _ in range(500)]
        tenth, whole = (statistics.median(times) for times in zip(*pairs, strict=True))
        print(f"\nA click's storage: {whole:.2f} ms, {whole / tenth:.2f} times that with a tenth of the history")

        async def hammer() -> None:
            while True:
                for command in commands(large).values():
                    await command()

        rankings = asyncio.create_task(hammer())
        busy = statistics.median([await click(large) for _ in range(500)])
        rankings.cancel()
        print(f"With these commands running without pause: {busy:.2f} ms, {busy / whole:.2f} times as long")
        for services in (large, small):
            await services.database.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--players", type=int, default=1_000, help="in the large server")
    arguments = parser.parse_args()
    asyncio.run(main(arguments.games, arguments.players))
