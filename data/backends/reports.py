"""Shares out the connections for long reads, so that no server's reports hold up another's, or any click."""

import asyncio
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from data.backends.session import Row, Session
from data.backends.statement import Statement

REPORT_CONNECTIONS = 4
_FOR_ONE_VENUE = 2


class Asker(NamedTuple):
    venue_id: int
    about_to_wait: Callable[[], None]
    """This is called before each report, so that the task can free what other clicks need while it waits."""


ASKER: ContextVar[Asker | None] = ContextVar("asker", default=None)
"""The server or player that the present task works for. The bot's own work has None, and shares one quota."""


class Reports(Session):
    def __init__(self, pool: Session) -> None:
        self._pool = pool
        self._shares: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()

    async def run(self, statement: Statement, /, **values: Any) -> Sequence[Row]:
        if asker := ASKER.get():
            asker.about_to_wait()
        share = self._shares.setdefault(asker.venue_id if asker else 0, asyncio.Semaphore(_FOR_ONE_VENUE))
        async with share:
            return await self._pool.run(statement, **values)
