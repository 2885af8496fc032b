"""`foursquare run`, with a watch on its event loop: `python -m benchmarks.speed.watched_bot FILE SECONDS`.

The file holds the CPU time of the longest step that a task has taken, until its reader clears it. The clock is SECONDS
ahead, and no player is asked to slow down.
"""

import asyncio
import mmap
import sys
import time
from collections.abc import Coroutine
from datetime import UTC, datetime, timedelta
from pathlib import Path


def shared_number(path: Path) -> memoryview:
    with path.open("r+b") as file:
        return memoryview(mmap.mmap(file.fileno(), 8)).cast("d")


class Watched(Coroutine):
    def __init__(self, coroutine: Coroutine, longest: memoryview) -> None:
        self._coroutine, self._longest = coroutine, longest

    def _step(self, step, *arguments):
        start = time.thread_time()
        try:
            return step(*arguments)
        finally:
            self._longest[0] = max(self._longest[0], time.thread_time() - start)

    def send(self, value):
        return self._step(self._coroutine.send, value)

    def throw(self, *error):
        return self._step(self._coroutine.throw, *error)

    def __await__(self):
        return self._coroutine.__await__()


def main() -> int:
    longest, ahead = shared_number(Path(sys.argv[1])), timedelta(seconds=float(sys.argv[2]))
    from bot import cli

    cli.collect_less_often()
    import discord
    import uvloop

    def new_event_loop() -> asyncio.AbstractEventLoop:
        loop = uvloop.Loop()
        loop.set_task_factory(lambda loop, work, **options: asyncio.Task(Watched(work, longest), loop=loop, **options))
        return loop

    cli.new_event_loop = new_event_loop
    discord.utils.utcnow = lambda: datetime.now(UTC) + ahead
    from bot.chat import admission

    admission.FAST_RATE = sys.maxsize
    return cli.main(["run"])


if __name__ == "__main__":
    sys.exit(main())
