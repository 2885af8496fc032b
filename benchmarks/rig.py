"""What the benchmarks of the real process share: a bot on a loopback Discord, and its use of the machine (Linux)."""

import argparse
import statistics
import tempfile
import time
import uuid
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlsplit

from tests.loopback import BotProcess, Discord, Exchange

DISCORD_DEADLINE = 3.0


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--postgres", metavar="URL", help="a server on which to make a database, instead of SQLite")
    return parser


@asynccontextmanager
async def scratch(postgres: str | None) -> AsyncIterator[tuple[Path, str]]:
    """A folder and a new database, both gone afterwards."""
    # Not in /tmp, which may be memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(prefix="foursquare-", dir="/var/tmp") as folder:
        if postgres is None:
            yield Path(folder), f"{folder}/foursquare.db"
            return
        import psycopg

        name, server = f"benchmark_{uuid.uuid4().hex}", await psycopg.AsyncConnection.connect(postgres, autocommit=True)
        await server.execute(f"CREATE DATABASE {name}")
        try:
            yield Path(folder), urlsplit(postgres)._replace(path=f"/{name}").geturl()
        finally:
            await server.execute(f"DROP DATABASE {name} WITH (FORCE)")
            await server.close()


@asynccontextmanager
async def running_bot(postgres: str | None) -> AsyncIterator[tuple[Discord, BotProcess]]:
    async with (
        scratch(postgres) as (folder, target),
        Discord(deadline=DISCORD_DEADLINE) as discord,
        BotProcess(discord, folder, FOURSQUARE_DATABASE=target) as bot,
    ):
        yield discord, bot


def cpu_seconds(pid: int) -> float:
    """User and system time of all of a process's threads."""
    # This is how Linux names a process's CPU clock, which is far finer than the ticks in /proc.
    return time.clock_gettime(~pid << 3 | 2)


def megabytes(pid: int, kind: str = "VmRSS") -> float:
    """Resident memory now, or with `VmHWM` at its peak."""
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return int(status[kind].split()[0]) * 1024 / 1e6


def children(pid: int) -> list[int]:
    """The processes that the main thread has started, as it does the workers."""
    return list(map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split()))


def percentile(exchanges: Iterable[Exchange], which: int) -> float:
    """Milliseconds from click to reply."""
    return (
        1000
        * statistics.quantiles([exchange.replied_after for exchange in exchanges], n=100, method="inclusive")[which - 1]
    )
