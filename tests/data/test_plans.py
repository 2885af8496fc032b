"""No query may read a whole table, and no ranking may leave its index."""

import importlib
import pkgutil
import re
import sqlite3
from collections import defaultdict
from contextlib import closing

import pytest
from sqlalchemy.dialects import sqlite

import data
from data import open_database, rankings
from data.backends.statement import Statement
from data.tables import metadata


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

    for module in pkgutil.iter_modules(data.__path__):
        for name, value in vars(importlib.import_module(f"data.{module.name}")).items():
            if not name.startswith("__"):
                yield from within(f"{module.name}.{name}", value)


@pytest.fixture
async def plan(tmp_path):
    path = tmp_path / "plans.db"
    await (await open_database(str(path))).close()
    with closing(sqlite3.connect(path)) as raw:

        def explain(statement):
            sql, arguments = statement.bind(sqlite.dialect(), defaultdict(lambda: (1, 2)))
            return [step for *_, step in raw.execute(f"EXPLAIN QUERY PLAN {sql}", [1] * len(arguments))]

        yield explain


async def test_no_query_scans_a_table(plan):
    tables = "|".join([*metadata.tables, "own", "other", "run", "day_before"])
    found = dict(statements())
    assert len(found) > 60
    scanning = {
        name for name, query in found.items() if any(re.match(rf"SCAN ({tables})\b", step) for step in plan(query))
    }
    # That table holds only the attempts of players who deleted their data in the last two days.
    assert scanning == {"dailies._FORGET_SPENT"}


@pytest.mark.parametrize(
    "name", ["DAILY_IN_DAYS", "DAILY_SINCE", "BEST_IN_DAYS", "BEST_SINCE", "FORM", "STREAKS", "SERVER_STREAK"]
)
async def test_a_ranking_reads_one_servers_part_of_a_covering_index(plan, name):
    reads = [step for step in plan(getattr(rankings, name)) if re.match(r"\w+ (entries|own|run|day_before)\b", step)]
    assert reads
    assert all(re.search(r"USING COVERING INDEX entries_by_\w+ \(server_id=\?", step) for step in reads), reads
