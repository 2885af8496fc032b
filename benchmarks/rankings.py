"""Rankings in a server of two sizes, and at two ages: `python -m benchmarks.rankings [--players N] [--days N]`.

Each piece of work is timed in CPU, through its service and its screen, in the small server and the large one in turn.
It fails if a finish or a table's edit costs over twice as much with 50 times the players, if any ranking costs over
1.5 times as much with ten times the history, if a first page takes 50 ms, or if the event loop is held for 20 ms.
"""

import argparse
import asyncio
import sqlite3
import statistics
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from functools import partial
from itertools import product
from pathlib import Path

from benchmarks import history
from benchmarks.history import SERVER
from benchmarks.rig import scratch
from bot.chat.context import drawn
from bot.chat.screens.viewer import Viewer
from bot.core.actor import Actor
from bot.core.services import Services
from bot.core.turn import Turn
from bot.features import FEATURES
from bot.features.daily.service import Dailies
from bot.features.day_table.screens import table_screen
from bot.features.day_table.service.posts import Posts
from bot.features.play.service.endings import Endings
from bot.features.play.service.playing import Playing
from bot.features.rankings.screens.ranking import ranking_screen
from bot.features.rankings.service.rankings import Leaderboard, Rankings
from bot.hosting import memory
from bot.locales import words
from data import day_tables, open_database
from data.columns import Moment
from data.day_tables import DayTable
from data.periods import Period, Span
from data.rankings import boards
from engine import Game
from tests.samples import WINS, played

# The last day of the history on which everyone has played.
NOW, TODAY = history.NOW - timedelta(days=1), history.TODAY - 1
ACTOR = Actor(1, "Player", 1, SERVER, manages_server=True)
VIEWER = Viewer(words("en"), ACTOR)
ROUNDS = 15
MOST_PAGE_MS, MOST_BLOCK_MS = 50, 20

Work = Callable[[], Awaitable[object]]


async def filled(path: Path, days: int, players: int) -> Services:
    await history.fill(path, days=days, players=players, regulars=players)
    with closing(sqlite3.connect(path)) as raw, raw:
        # To have the bot copy every streak would take minutes.
        until = Moment.write(history.NOW + timedelta(days=3))
        raw.execute(
            "UPDATE participants SET streak = ? - user_id % 5, streak_until = ?, recheck_at = NULL", (days, until)
        )
    services = Services(await open_database(str(path)), lambda: NOW, FEATURES)
    await day_tables.put(services.database.writes, DayTable(SERVER, TODAY, 1, looks_back=True))
    return services


async def measure(work: Work) -> tuple[float, float]:
    """The CPU milliseconds that some work takes, and the most for which it holds the event loop at a time."""
    longest = 0.0

    async def watch() -> None:
        nonlocal longest
        while True:
            before = time.thread_time()
            await asyncio.sleep(0.001)
            longest = max(longest, time.thread_time() - before)

    start = time.process_time()
    await work()
    took = time.process_time() - start
    # A second run is watched, because watching costs CPU of its own.
    watching = asyncio.create_task(watch())
    await asyncio.sleep(0)
    await work()
    await asyncio.sleep(0.002)
    watching.cancel()
    return took * 1000, longest * 1000


def pages(services: Services) -> dict[str, Work]:
    async def show(board: Leaderboard, period: Period) -> object:
        ranking = await services[Rankings].ranking(ACTOR, board, period)
        assert ranking.page.own
        return ranking_screen(VIEWER, ranking, False)

    views = [
        (board, period) for board, period in product(Leaderboard, Period) if board.has_periods or period is Period.ALL
    ]
    return {
        f"{board}, {period}" if board.has_periods else board: partial(show, board, period) for board, period in views
    }


async def daily_work(services: Services) -> dict[str, Work]:
    """A finish is a daily's last move, with all that its result shows."""
    game = played(WINS[0])
    newcomers = [replace(ACTOR, user_id=10**9 + number) for number in range(2 * ROUNDS)]
    going = [(actor, (await services[Dailies].open(actor)).record) for actor in newcomers]

    async def finish() -> object:
        actor, record = going.pop()
        turn = await services[Playing].place(
            actor, Turn(record, Game.replay(game.deck, game.moves[:-1])), game.moves[-1]
        )
        ending = await services[Endings].of(actor, turn)
        assert ending.aftermath.page.own
        return ending

    async def edit() -> object:
        table = await services[Posts].table(SERVER, TODAY)
        assert table is not None
        return await drawn(partial(table_screen, VIEWER.t, table))

    return {"a finish": finish, "a table's edit": edit}


def rare_work(services: Services) -> dict[str, Work]:
    week = Span.around(Period.WEEK, TODAY)
    terms = {"period": week.period, "number": week.number, "first_day": week.days[0], "now": NOW}
    return {
        "Most improved": partial(boards.GAINS.leaders, services.database.reports, SERVER, 0, 200, **terms),
        "an export's rows": partial(services[Rankings].whole, ACTOR, Leaderboard.DAILY, Period.ALL, 0),
    }


async def compare(
    small: dict[str, Work], large: dict[str, Work], most_ratio: float, most_ms: float, rounds: int = ROUNDS
) -> list[str]:
    """Print both costs of each piece of work, and return the names of those that cost too much."""
    dear = []
    for name in large:
        runs = [(*await measure(small[name]), *await measure(large[name])) for _ in range(rounds)]
        less, _, more, block = (statistics.median(times) for times in zip(*runs, strict=True))
        print(f"{name:20} {less:8.1f} {more:8.1f} {more / less:6.2f} {block:6.1f}")
        if more > most_ratio * less or more > most_ms or block > MOST_BLOCK_MS:
            dear.append(name)
    return dear


async def main(players: int, days: int) -> list[str]:
    dear, unlimited = [], float("inf")
    async with scratch(None) as (folder, _):
        for unit, sizes in (
            ("players", [(8, players // 50), (8, players)]),
            ("days", [(days // 10, 200), (days, 200)]),
        ):
            small, large = [await filled(folder / f"{size}.db", *size) for size in sizes]
            less, more = (size[unit == "players"] for size in sizes)
            print(f"\nMedian CPU ms\n{unit:20} {less:8,} {more:8,}  ratio   held")
            try:
                dear += await compare(pages(small), pages(large), unlimited if unit == "players" else 1.5, MOST_PAGE_MS)
                dear += await compare(await daily_work(small), await daily_work(large), 2, unlimited)
                dear += await compare(rare_work(small), rare_work(large), unlimited, unlimited, rounds=3)
            finally:
                for services in (small, large):
                    await services.database.close()
    return dear


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=50_000, help="in the large server, 100 or more")
    parser.add_argument("--days", type=int, default=1_000, help=f"of the long history, from 350 to {TODAY}")
    arguments = parser.parse_args()
    if not 350 <= arguments.days <= TODAY or arguments.players < 100:
        parser.error(f"Give 350 to {TODAY} days, so that a tenth holds a month, and 100 players or more.")
    memory.collect_less_often()
    memory.freeze_loaded()
    if too_dear := asyncio.run(main(arguments.players, arguments.days)):
        sys.exit(f"Too dear: {'; '.join(too_dear)}")
