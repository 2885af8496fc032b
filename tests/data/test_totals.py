"""The rankings' storage: what it makes of format 0003, and that no ranking reads a server's whole history."""

import random
import re
import sqlite3
from collections import defaultdict
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from itertools import count, product

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData
from sqlalchemy.dialects import sqlite

from bot.core import calendar
from bot.core.services import Services
from bot.features import FEATURES
from bot.features.rankings.service.rankings import Leaderboard, Rankings
from data import games, open_database
from data.columns import Moment
from data.periods import Period, day_of
from data.rankings import streaks
from data.upkeep.maintenance import maintenance
from data.upkeep.recount import miscounted
from tests.bot.features.rankings.histories import store_dailies
from tests.bot.features.rankings.reckoning import DAY, Ledger, Person, Played
from tests.bot.playing import actor
from tests.data.test_plans import statements

NOW = datetime(2026, 3, 10, 15, tzinfo=UTC)
SEASON_START = NOW - timedelta(days=6)


def invent(ledger):
    """Rows of format 0003 for server 100, whose third season began in the middle of a day."""
    chance, ids, rows = random.Random(0), count(1), defaultdict(list)
    for user, ago, kind in product(range(1, 6), range(14), ("daily", "free")):
        if chance.random() < 0.2:
            continue
        began = NOW - timedelta(days=ago, hours=chance.randrange(-6, 7) if ago else 1)
        date, game_id, result = ledger.today(began), next(ids), chance.choice(["won"] * 8 + ["stuck", "resigned"])
        ended, score = began + timedelta(minutes=9), chance.choice([0, 3, 20]) if result == "won" else None
        season = None if kind == "daily" else 3 - (began < SEASON_START)
        game = Played(user, kind, date, season, began, ended, ended, score, result != "resigned")
        ledger.games[game], person = None, ledger.people[user]
        if kind == "daily":
            person.dailies[date] = game
            person.venues[ledger] = max(person.venues.get(ledger, ()), (began, date))
        day = day_of(date) if kind == "daily" else None
        both = {
            "user_id": user,
            "server_id": 100,
            "kind": kind,
            "day": day,
            "ended_at": Moment.write(ended),
            "score": score,
        }
        blank = {"code": "", "deck": "", "moves": "", "revision": 1, "private": False, "unseen": False}
        rows["games"].append(
            both | blank | {"id": game_id, "place_id": 100, "started_at": Moment.write(began), "result": result}
        )
        rows["entries"].append(both | {"game_id": game_id, "played_out": result != "resigned"})
    season = {"season": 3, "season_started_at": Moment.write(SEASON_START)}
    rows["servers"].append({"id": 100, "zone": ledger.zone, "public_channels": "", "post_minute": 540} | season)
    return rows


def write_format_0003(connection, rows):
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "data:migrations")
    command.upgrade(config, "0003")
    tables = MetaData()
    tables.reflect(connection)
    for name, listed in rows.items():
        connection.execute(tables.tables[name].insert(), listed)


async def test_a_history_in_format_0003_is_ranked_whole(database_target):
    ledger = Ledger(100, {user: Person(first_rest_day=date.max) for user in range(1, 6)}, "America/Los_Angeles")
    # The daily of the day on which the season began had been opened by then.
    ledger.season_dates += [ledger.season_dates[0], ledger.today(SEASON_START) + DAY]
    async with maintenance(database_target, write=True) as connection:
        await connection.run_sync(write_format_0003, invent(ledger))
    database = await open_database(database_target)
    standings = Services(database, lambda: NOW, FEATURES)[Rankings]
    try:
        for board, period, ago in product(Leaderboard, Period, (0, 9, 12)):
            which = ledger.today(NOW) - ago * DAY
            if board.has_periods and period is not Period.ALL:
                ranking = await standings.on_date(actor(), board, period, day_of(which))
            else:
                ranking = await standings.ranking(actor(), board, period)
            listed = [(s.rank, s.user_id, s.points, s.wins, s.games) for s in ranking.page.standings]
            expected = ledger.ranking(board, period, 3 - (ago > 0) if period is Period.SEASON else which, NOW)
            assert listed == expected != [], (board, period, ago)
    finally:
        await database.close()
    assert await miscounted(database_target) == []


async def test_an_upgrade_revives_no_streak_and_gives_a_running_one_its_rest_day(database_target):
    """The migration reads the real clock. Player 1 missed yesterday, and player 2 is to miss today."""
    ids, rows = count(1), defaultdict(list)
    today, blank = (
        day_of(datetime.now(UTC).date()),
        {"code": "", "deck": "", "moves": "", "revision": 1, "private": True},
    )
    for user, last in ((1, today - 2), (2, today - 1)):
        for day in range(last - 9, last + 2 if user == 2 else last + 1):
            ended = {"ended_at": 1, "score": day - last + 9} if day <= last else {"ended_at": None, "score": None}
            both, game_id = {"user_id": user, "server_id": 100, "kind": "daily", "day": day} | ended, next(ids)
            game = {"id": game_id, "place_id": 100, "started_at": 1, "result": "won" if day <= last else None}
            rows["games"].append(both | blank | game | {"unseen": False})
            rows["entries"].append(both | {"game_id": game_id, "played_out": day <= last})
    async with maintenance(database_target, write=True) as connection:
        await connection.run_sync(write_format_0003, rows)
    database = await open_database(database_target)
    try:
        assert (await games.get(database.reads, game_id)).mark == 45
        await store_dailies(database, actor(1), today, [1, 1])
        await store_dailies(database, actor(2), today + 1, [1])
        rankings = Services(database, lambda: calendar.at(today + 1, "UTC", minute=60), FEATURES)[Rankings]
        board = (await rankings.ranking(actor(), Leaderboard.STREAK, Period.ALL)).page.standings
        assert {row.user_id: row.points for row in board} == {1: 2, 2: 11}
        assert [
            (await streaks.of_player(database.reads, user, rankings.clock())).current.length for user in (1, 2)
        ] == [2, 11]
    finally:
        await database.close()
    assert await miscounted(database_target) == []


async def test_an_upgrade_does_not_end_a_streak_by_closing_a_day_that_was_open(database_target):
    """The player's dailies were in Kiritimati. Their other server, a day or two behind, kept the next one open."""
    now, rows = datetime.now(UTC), defaultdict(list)
    day = calendar.today(now, "Pacific/Pago_Pago") - 1
    for server_id, zone in ((100, "Pacific/Kiritimati"), (200, "Pacific/Pago_Pago")):
        rows["servers"].append({"id": server_id, "zone": zone, "public_channels": "", "post_minute": 540, "season": 1})
        rows["members"].append({"user_id": 1, "server_id": server_id, "name": "One", "hidden": False})
    both = {"user_id": 1, "server_id": 100, "kind": "daily", "day": day, "ended_at": 1, "score": 5}
    blank = {"code": "", "deck": "", "moves": "", "revision": 1, "private": True, "unseen": False}
    rows["games"].append(both | blank | {"id": 1, "place_id": 100, "started_at": 1, "result": "won"})
    rows["entries"].append(both | {"game_id": 1, "played_out": True})
    async with maintenance(database_target, write=True) as connection:
        await connection.run_sync(write_format_0003, rows)
    database = await open_database(database_target)
    try:
        assert (await streaks.of_player(database.reads, 1, now)).current.length == 1
    finally:
        await database.close()


async def test_no_query_of_the_rankings_goes_through_a_servers_history(tmp_path):
    path = tmp_path / "plans.db"
    await (await open_database(str(path))).close()
    checked = 0
    narrow = r"SEARCH \w+ USING (COVERING INDEX \w+|INDEX \w+|PRIMARY KEY) \((server_id=\? AND |game_id=|user_id=)"
    with closing(sqlite3.connect(path)) as raw:
        for name, statement in statements():
            if name.startswith("data.rankings.") and not name.endswith(("_FIRST_DAY", "_LATEST_DAY")):
                sql, arguments = statement.bind(sqlite.dialect(), defaultdict(lambda: None, user_ids=(1, 2)))
                steps = [step for *_, step in raw.execute(f"EXPLAIN QUERY PLAN {sql}", [1] * len(arguments))]
                reads = [step for step in steps if re.match(r"\w+ (entries|earlier|totals|forms|day_scores)\b", step)]
                assert all(re.match(narrow, step) for step in reads), (name, reads)
                checked += len(reads)
    assert checked > 25
