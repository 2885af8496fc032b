"""`kill -9` under load, and the audit of what it left."""

import asyncio
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from data.backends.targets import is_postgres
from tests.loopback.crowd import Crowd
from tests.loopback.process import BotProcess


async def stored_moves(target: str) -> dict[int, list[str]]:
    """Every game's moves, read without the bot's code. A SQLite file must pass its integrity check too."""
    query = "SELECT id, moves FROM games"
    if is_postgres(target):
        import psycopg

        async with await psycopg.AsyncConnection.connect(target) as server:
            rows = await (await server.execute(query)).fetchall()
    else:
        # From a copy, so that recovering the log is left to the bot's next start.
        with tempfile.TemporaryDirectory() as folder:
            for file in (Path(target), Path(f"{target}-wal")):
                with suppress(FileNotFoundError):
                    shutil.copy(file, folder)
            with closing(sqlite3.connect(Path(folder, Path(target).name))) as copy:
                assert copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                assert copy.execute("PRAGMA foreign_key_check").fetchall() == []
                rows = copy.execute(query).fetchall()
    return {game: moves.split() for game, moves in rows}


async def kill_under_load(bot: BotProcess, crowd: Crowd, target: str) -> int:
    """Start the bot, kill it at a random moment, and audit. Returns how many moves were saved but never shown."""
    await bot.start()
    # Whoever got no answer clicks the same button again, which is when a move could be doubled.
    await crowd.all_at_once()
    load = asyncio.create_task(crowd.flat_out(10_000))
    await asyncio.sleep(crowd.chance.uniform(0.05, 0.6))
    await bot.kill()
    load.cancel()
    with suppress(asyncio.CancelledError):
        await load
    return crowd.check(await stored_moves(target))
