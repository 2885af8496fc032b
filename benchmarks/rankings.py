"""Rankings at two ages of one server: `python -m benchmarks.rankings [--days N] [--players N]`.

Each command is timed in CPU, through its service and its screen, on the whole history and on a tenth of it in turn.
It fails if a ranking costs over 1.5 times as much with the whole history, or over 50 ms.
"""

import argparse
import asyncio
import sqlite3
import statistics
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from itertools import product
from pathlib import Path

from sqlalchemy.dialects import sqlite

from benchmarks.rig import scratch
from bot.chat.screens.viewer import Viewer
from bot.core import calendar
from bot.core.actor import Actor
from bot.core.services import Services
from bot.features import FEATURES
from bot.features.play.service.dealing import Dealing
from bot.features.play.service.playing import Playing
from bot.features.rankings.screens.ranking import ranking_screen
from bot.features.rankings.screens.stats import stats_screen
from bot.features.rankings.service.rankings import Leaderboard, Rankings
from bot.locales import words
from data import open_database
from data.backends.statement import Statement
from data.columns import Moment
from data.periods import Period, Span
from data.rankings import boards, day_results
from data.rankings.boards import Viewpoint
from data.rankings.tables import totals
from data.rankings.totals import sums

# A Sunday that ends a month, so that the present week and month are full.
NOW = datetime(2028, 12, 31, 20, tzinfo=UTC)
TODAY = calendar.today(NOW, "UTC")
SERVER = 1
ACTOR = Actor(1, "Player", 1, SERVER)
VIEWER = Viewer(words("en"), ACTOR)
MOST_RATIO, MOST_MILLISECONDS = 1.5, 50
ROUNDS = 15

Command = Callable[[], Awaitable[object]]

# Everyone plays every daily, so no streak is broken, and a free game every third day.
_GAMES = """
WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < :days * :players * 2),
g AS MATERIALIZED (SELECT i, i / 2 % :players + 1 AS player, :today - :days + 1 + i / 2 / :players AS day,
                          i % 2 AS daily, abs(random() % 30) AS luck FROM n WHERE daily OR (day + player) % 3 = 0)
INSERT INTO games (id, user_id, place_id, server_id, kind, code, deck, moves, revision, private,
                   started_at, ended_at, result, score, day)
SELECT i + 1, player, 1, 1, iif(daily, 'daily', 'free'), '', '', '', 1, 0, at, at,
       iif(luck < 25, 'won', 'stuck'), iif(luck < 25, luck, NULL), iif(daily, day, NULL)
FROM (SELECT *, :now - (:today - day) * 86400000 - i % 1000 AS at FROM g)
"""
# The present season has lasted for half of the history.
_SEASON = "INSERT INTO seasons VALUES (1, 2, :now - :days / 2 * 86400000, :today - :days / 2)"
_ENTRIES = """
INSERT INTO entries (game_id, server_id, user_id, kind, day, ended_at, score, played_out,
                     counts_on, month, season, streak, run, rests)
SELECT id, 1, user_id, kind, day, ended_at, score, 1, on_day, months.number, 1 + (on_day >= :today - :days / 2),
       run, run, min(2, run / 7)
FROM (SELECT *, :today - (:now - ended_at) / 86400000 AS on_day, coalesce(day - :today + :days, 0) AS run
      FROM games) JOIN months ON months.of_day = on_day
"""
_NAMES = "INSERT INTO members (user_id, server_id, name, hidden) SELECT DISTINCT user_id, 1, 'Player', 0 FROM totals"


async def filled(path: Path, days: int, players: int) -> Services:
    await (await open_database(str(path))).close()
    values = {"days": days, "players": players, "today": TODAY, "now": Moment.write(NOW)}
    months = [(day, Span.around(Period.MONTH, day).number) for day in range(TODAY - days, TODAY + 1)]
    with closing(sqlite3.connect(path)) as raw, raw:
        raw.executescript("PRAGMA cache_size = -500000; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        raw.execute("CREATE TEMPORARY TABLE months (of_day INTEGER PRIMARY KEY, number INTEGER)")
        raw.executemany("INSERT INTO months VALUES (?, ?)", months)
        for statement in (_GAMES, _SEASON, _ENTRIES):
            raw.execute(statement, values)
        raw.execute(*Statement(totals.insert().from_select(totals.c.keys(), sums())).bind(sqlite.dialect(), {}))
        raw.execute(_NAMES)
    return Services(await open_database(str(path)), lambda: NOW, FEATURES)


async def milliseconds(work: Command, timer: Callable[[], float] = time.process_time) -> float:
    start = timer()
    await work()
    return (timer() - start) * 1000


def leaderboards(services: Services) -> dict[str, Command]:
    async def show(board: Leaderboard, period: Period, which: int | None) -> object:
        ranking = await services[Rankings].ranking(ACTOR, board, period, which=which)
        assert ranking.page.own
        return ranking_screen(VIEWER, ranking, False)

    found: dict[str, Command] = {}
    for board, period in product(Leaderboard, Period):
        if not board.has_periods:
            found[board] = partial(show, board, Period.TODAY, None)
            continue
        found[f"{board}, {period}"] = partial(show, board, period, None)
        if period is not Period.ALL:
            before = 1 if period is Period.SEASON else Span.around(period, TODAY).before.number
            found[f"{board}, {period}, the one before"] = partial(show, board, period, before)
    return found


def others(services: Services) -> dict[str, Command]:
    """The last two go through one player's history."""

    async def stats(user_id: int) -> object:
        return stats_screen(VIEWER, "Player", await services[Rankings].stats(ACTOR, user_id), user_id == ACTOR.user_id)

    reports = services.database.reports
    return {
        "the day's table": partial(day_results.get, reports, SERVER, TODAY, NOW),
        "the server's streak": partial(day_results.server_streak, reports, SERVER, TODAY),
        "the week's second title": partial(boards.gains, reports, SERVER, Span.around(Period.WEEK, TODAY), Viewpoint()),
        "/stats": partial(stats, 1),
        "/stats player": partial(stats, 2),
    }


async def compare(young: dict[str, Command], old: dict[str, Command]) -> list[str]:
    """Print both costs of each command, and return the names of those that are too dear."""
    dear = []
    for name in old:
        pairs = [(await milliseconds(young[name]), await milliseconds(old[name])) for _ in range(ROUNDS)]
        tenth, whole = (statistics.median(times) for times in zip(*pairs, strict=True))
        print(f"{name:32} {tenth:8.1f} {whole:8.1f} {whole / tenth:6.2f}")
        if whole > MOST_RATIO * tenth or whole > MOST_MILLISECONDS:
            dear.append(name)
    return dear


async def click(services: Services) -> float:
    """The wall time of one placement's durable write."""
    turn = await services[Dealing].play(ACTOR)
    cell = turn.game.safe_placements()[0]
    return await milliseconds(partial(services[Playing].place, ACTOR, turn, cell), time.perf_counter)


async def compare_clicks(young: Services, old: Services) -> None:
    pairs = [(await click(young), await click(old)) for _ in range(300)]
    tenth, whole = (statistics.median(times) for times in zip(*pairs, strict=True))
    print(f"\nStoring a move: {whole:.2f} ms, {whole / tenth:.2f} times that with a tenth of the history")

    async def hammer() -> None:
        while True:
            for command in leaderboards(old).values():
                await command()

    hammering = asyncio.create_task(hammer())
    busy = statistics.median([await click(old) for _ in range(300)])
    hammering.cancel()
    print(f"With rankings running without pause: {busy:.2f} ms, {busy / whole:.2f} times as long")


async def main(days: int, players: int) -> list[str]:
    async with scratch(None) as (folder, _):
        young, old = [await filled(folder / f"{age}.db", age, players) for age in (days // 10, days)]
        print(f"{players:,} players; median CPU ms of {ROUNDS}\n\n{'days':32} {days // 10:8} {days:8}  ratio")
        try:
            dear = await compare(leaderboards(young), leaderboards(old))
            print()
            await compare(others(young), others(old))
            await compare_clicks(young, old)
        finally:
            for services in (young, old):
                await services.database.close()
    return dear


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=TODAY, help=f"of history, from 620 to {TODAY}")
    parser.add_argument("--players", type=int, default=1_000)
    arguments = parser.parse_args()
    if not 620 <= arguments.days <= TODAY or arguments.players < 2:
        parser.error(
            f"A tenth of the history must hold two months, so give 620 to {TODAY} days, and 2 players or more."
        )
    if too_dear := asyncio.run(main(arguments.days, arguments.players)):
        sys.exit(f"Too dear: {'; '.join(too_dear)}")
