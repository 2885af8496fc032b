"""No query may read a whole table, and no ranking may leave its index."""

import importlib
import re
import sqlite3
from collections import defaultdict
from contextlib import closing

import pytest
from sqlalchemy.dialects import sqlite

from data import open_database, rankings
from data.backends.statement import Statement
from data.tables import metadata

MODULES = [
    "dailies",
    "duels",
    "entries",
    "facts",
    "games",
    "history",
    "players",
    "privacy",
    "rankings",
    "reviews",
    "servers",
]
# That table holds only the attempts of players who deleted their data in the last two days.
MAY_SCAN = {"dailies._FORGET_SPENT"}


def statements():
    def within(name, value):
        if isinstance(value, Statement):
            yield name, value
        elif isinstance(value, list | dict):
            for number, item in enumerate(value.values() if isinstance(value, dict) else value):
                yield from within(f"{name}[{number}]", item)
        elif type(value).__name__ == "_Scope":
            yield from within(name, vars(value))

    for module in MODULES:
        for name, value in vars(importlib.import_module(f"data.{module}")).items():
            if not name.startswith("__"):
                yield from within(f"{module}.{name}", value)


@pytest.fixture
async def plan(tmp_path):
    path = tmp_path / "plans.db"
    await (await open_database(str(path))).close()
    with closing(sqlite3.connect(path)) as raw:

        def explain(statement):
            sql, arguments = statement.bind(sqlite.dialect(), defaultdict(lambda: 1))
            return [row[3] for row in raw.execute(f"EXPLAIN QUERY PLAN {sql}", arguments)]

        yield explain


async def test_no_query_scans_a_table(plan):
    tables = "|".join([*metadata.tables, "own", "other", "run", "day_before"])
    found = dict(statements())
    assert len(found) > 60
    scanning = {
        name for name, query in found.items() if any(re.match(rf"SCAN ({tables})\b", step) for step in plan(query))
    }
    assert scanning == MAY_SCAN


@pytest.mark.parametrize(
    "name", ["DAILY_IN_DAYS", "DAILY_SINCE", "BEST_IN_DAYS", "BEST_SINCE", "FORM", "STREAKS", "SERVER_STREAK"]
)
async def test_a_ranking_reads_one_servers_part_of_a_covering_index(plan, name):
    reads = [step for step in plan(getattr(rankings, name)) if re.match(r"\w+ (entries|own|run|day_before)\b", step)]
    assert reads
    assert all(re.search(r"USING COVERING INDEX entries_by_\w+ \(server_id=\?", step) for step in reads), reads
