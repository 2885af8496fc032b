"""No query may read a whole table."""

import importlib
import pkgutil
import re
import sqlite3
from collections import defaultdict
from contextlib import closing

import pytest
from sqlalchemy.dialects import sqlite

import data
from data import open_database
from data.backends.statement import Statement
from data.schema import metadata


def statements():
    """Every statement that a module of `data` holds, however deep in its lists and objects."""

    def within(name, value):
        if isinstance(value, Statement):
            yield name, value
        elif isinstance(value, list | tuple | dict):
            for number, item in enumerate(value.values() if isinstance(value, dict) else value):
                yield from within(f"{name}[{number}]", item)
        elif type(value).__module__.startswith("data.") and hasattr(value, "__dict__"):
            yield from within(name, vars(value))

    for module in pkgutil.walk_packages(data.__path__, "data."):
        if module.name.startswith(("data.backends", "data.migrations", "data.upkeep")):
            continue
        for name, value in vars(importlib.import_module(module.name)).items():
            if not name.startswith("__"):
                yield from within(f"{module.name}.{name}", value)


@pytest.fixture
async def plan(tmp_path):
    path = tmp_path / "plans.db"
    await (await open_database(str(path))).close()
    with closing(sqlite3.connect(path)) as raw:

        def explain(statement):
            sql, arguments = statement.bind(
                sqlite.dialect(), defaultdict(lambda: None, codes=(1, 2), game_ids=(1, 2), user_ids=(1, 2))
            )
            return [step for *_, step in raw.execute(f"EXPLAIN QUERY PLAN {sql}", [1] * len(arguments))]

        yield explain


async def test_no_query_scans_a_table(plan):
    tables = "|".join([*metadata.tables, "own", "other", "run", "day_before", "later", "earlier"])
    found = dict(statements())
    assert len(found) > 60
    scanning = {
        name for name, query in found.items() if any(re.match(rf"SCAN ({tables})\b", step) for step in plan(query))
    }
    # That table holds only the attempts of players who deleted their data in the last two days.
    # Leases are ended once, at the start. The newest in the backlog is the first row of an index.
    rare = {"data.outbox._DROP_TOKENS", "data.outbox._START_AGEING", "data.reviews._NEWEST"}
    # These run only after downtime or a restore.
    rare |= {"data.games._DAILY_PLAYERS", "data.servers._POSTS_DUE", "data.rankings.participants._DOUBT_ALL"}
    rare |= {"data.rankings.streaks._FORGET"}
    rare |= {"data.outbox._DROP_POSTS", "data.lost_time._UNFINISHED", "data.reminders._DUE_BY", "data.races._ALL_OPEN"}
    # These run when a server changes its zone.
    rare |= {"data.rankings.excused._ADD_MEMBERS", "data.rankings.participants._DOUBT_VENUE"}
    assert scanning - rare == {"data.dailies._FORGET_SPENT", "data.timers._END_LEASES"}
