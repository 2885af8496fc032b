"""Shares out as many connections as the server gives, opens them when they are needed and closes them when idle.

psycopg's own pool does not fit: while the server refuses connections it makes each caller wait out its timeout and
hides the cause, and it pauses for longer after each dropped connection that it finds, which fails the first click.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from enum import Enum, auto
from time import monotonic

from data.backends.database import DatabaseFault
from data.backends.postgres_connection import Connection, fault

MOST_CONNECTIONS = 12
IDLE_SECONDS = 60.0
PING_AFTER_SECONDS = 1.0
ASK_AGAIN_SECONDS = 5.0
"""How long the pool makes do with the connections that it has, after the server has refused another."""


class Use(Enum):
    READ = auto()
    WRITE = auto()
    REPORT = auto()


class Pool:
    def __init__(self, target: str) -> None:
        self._target = target
        self._idle: list[tuple[Connection, float, asyncio.TimerHandle]] = []
        """The idle connections, longest idle first, each with the time of its return and the timer that closes it."""
        self._lent: Counter[Use] = Counter()
        self._queues = {use: asyncio.Lock() for use in Use}
        self._changed = asyncio.Event()
        self._opening: asyncio.Task[None] | None = None
        self._ask_again_at = 0.0
        self._outage: DatabaseFault | None = None
        self._closed = False

    @property
    def _size(self) -> int:
        return len(self._idle) + self._lent.total()

    def _share(self, use: Use) -> int:
        """How many connections this use may hold. Writes leave one free, as a transaction may wait for a read."""
        return max(1, {Use.READ: self._size, Use.WRITE: self._size - 1, Use.REPORT: self._size // 3}[use])

    @asynccontextmanager
    async def connection(self, use: Use, seconds: float) -> AsyncIterator[Connection]:
        """Borrow a connection, waiting for at most this many seconds."""
        try:
            async with asyncio.timeout(seconds), self._queues[use]:
                connection = await self._take(use)
        except TimeoutError as error:
            raise fault(error) from None
        try:
            yield connection
        except DatabaseFault:
            # What broke this connection, such as a failover, has most likely broken the others.
            if connection.closed:
                self._close_idle()
            raise
        finally:
            self._lent[use] -= 1
            self._put(connection)

    async def _take(self, use: Use) -> Connection:
        while not self._closed:
            if not self._idle or self._lent[use] >= self._share(use):
                self._grow()
                await self._wait_for_change()
                if self._outage:
                    raise DatabaseFault(self._outage)
                continue
            connection, returned_at, timer = self._idle.pop()
            timer.cancel()
            self._lent[use] += 1
            try:
                await connection.check(ping=monotonic() - returned_at > PING_AFTER_SECONDS)
            except BaseException:
                connection.close()
                raise
            finally:
                if connection.closed:
                    self._lent[use] -= 1
                    self._close_idle()
            if not connection.closed:
                return connection
        raise DatabaseFault("The database is closed.")

    async def _wait_for_change(self) -> None:
        self._changed.clear()
        await self._changed.wait()

    def _grow(self) -> None:
        """Open one more connection in the background, so that nobody waits for it if another comes free first."""
        may_ask = self._size == 0 or monotonic() >= self._ask_again_at
        if may_ask and not self._opening and self._size < MOST_CONNECTIONS:
            self._outage = None
            self._opening = asyncio.create_task(self._open())

    async def _open(self) -> None:
        try:
            self._put(await Connection.open(self._target))
            self._ask_again_at = 0.0
        except DatabaseFault as refusal:
            self._ask_again_at = monotonic() + ASK_AGAIN_SECONDS
            self._outage = None if self._size else refusal
        finally:
            self._opening = None
            self._changed.set()

    def _put(self, connection: Connection) -> None:
        if connection.closed or self._closed:
            connection.close()
        else:
            timer = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._close_longest_idle)
            self._idle.append((connection, monotonic(), timer))
        self._changed.set()

    def _close_longest_idle(self) -> None:
        connection, _, timer = self._idle.pop(0)
        timer.cancel()
        connection.close()

    def _close_idle(self) -> None:
        while self._idle:
            self._close_longest_idle()
        self._changed.set()

    async def close(self, seconds: float) -> None:
        """Give the work in hand this many seconds to finish."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                for queue in self._queues.values():
                    async with queue:
                        pass
                while self._lent.total():
                    await self._wait_for_change()
        self._closed = True
        self._close_idle()
        if self._opening:
            self._opening.cancel()
            await asyncio.wait([self._opening])
