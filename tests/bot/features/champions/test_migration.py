"""A server that had chosen a champion role, and its titles, carry over."""

import sqlite3
from contextlib import closing
from pathlib import Path

from data import champions, open_database, servers, timers
from data.champions import ROLE_TIMER, Champion, Holder
from data.columns import EPOCH
from data.periods import Period, Span

SERVER = 1456074443980800020


async def test_a_chosen_role_gives_way_to_one_of_the_bots_own(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as raw:
        raw.executescript((Path(__file__).parents[3] / "data" / "formats" / "0012.sql").read_text())
        raw.executescript(
            f"""UPDATE servers SET champion_role_id = 77, role_fault = 'powerful';
            INSERT INTO role_holders VALUES ({SERVER}, 5, 77, 0);
            INSERT INTO titles VALUES ({SERVER}, 'month', 1, 60);
            INSERT INTO champions VALUES ({SERVER}, 'month', 1, 5, 120);"""
        )
    database = await open_database(str(tmp_path / "old.db"))
    try:
        server = await servers.get(reads := database.reads, SERVER)
        assert (server.gives_role, server.champion_role_id) == (True, None)
        assert (await timers.look(reads, ROLE_TIMER, EPOCH)).woken
        assert await champions.holders(reads, SERVER) == [Holder(SERVER, 5, 77)]
        assert (await champions.title(reads, SERVER, Span(Period.MONTH, 1))).winners == [Champion(5, None, 120, 1)]
    finally:
        await database.close()
