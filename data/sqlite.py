"""SQLite through aiosqlite: one connection writes, so clicks queue here and never meet "database is locked"."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

import aiosqlite
from sqlalchemy import URL
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError

from data.database import Database, Row, Session, UnusableDatabase
from data.migrate import migrate
from data.statement import Statement

DIALECT = sqlite.dialect()


class _Connection(Session):
    def __init__(self, raw: aiosqlite.Connection) -> None:
        self.raw = raw

    async def run(self, statement: Statement, /, **values: Any) -> Sequence[Row]:
        return list(await self.raw.execute_fetchall(*statement.bind(DIALECT, values)))

    @asynccontextmanager
    async def atomically(self) -> AsyncIterator[None]:
        try:
            await self.raw.execute_fetchall("BEGIN IMMEDIATE")
            yield
            await self.raw.commit()
        except BaseException:
            await self.raw.rollback()
            raise


class _SharedCommits(Session):
    """Statements that arrive while the writer is busy go into one transaction, and wait for the disk once."""

    def __init__(self, writer: _Connection, lock: asyncio.Lock) -> None:
        self._writer = writer
        self._lock = lock
        self._waiting: list[tuple[Statement, dict[str, Any], asyncio.Future[Sequence[Row]]]] = []
        self._flushes: set[asyncio.Task[None]] = set()

    async def run(self, statement: Statement, /, **values: Any) -> Sequence[Row]:
        done: asyncio.Future[Sequence[Row]] = asyncio.get_running_loop().create_future()
        self._waiting.append((statement, values, done))
        if len(self._waiting) == 1:
            flush = asyncio.create_task(self._flush())
            self._flushes.add(flush)
            flush.add_done_callback(self._flushes.discard)
        return await done

    async def _flush(self) -> None:
        async with self._lock:
            batch, self._waiting = self._waiting, []
            try:
                if len(batch) == 1:
                    results = [await self._writer.run(batch[0][0], **batch[0][1])]
                else:
                    async with self._writer.atomically():
                        results = [await self._writer.run(statement, **values) for statement, values, _ in batch]
            except Exception as error:
                for *_, done in batch:
                    if not done.done():
                        done.set_exception(error)
            else:
                for (*_, done), rows in zip(batch, results, strict=True):
                    if not done.done():
                        done.set_result(rows)


class SqliteDatabase(Database):
    def __init__(self, writer: _Connection, reads: Session, reports: Session, closing: AsyncExitStack) -> None:
        self._writer = writer
        self._lock = asyncio.Lock()
        self._closing = closing
        self.reads = reads
        self.reports = reports
        self.writes = _SharedCommits(writer, self._lock)

    @classmethod
    async def open(cls, target: str) -> "SqliteDatabase":
        path = Path(target).expanduser()
        try:
            await migrate(URL.create("sqlite+aiosqlite", database=str(path)), str(path))
            async with AsyncExitStack() as opened:

                async def connect(*pragmas: str) -> _Connection:
                    raw = await opened.enter_async_context(aiosqlite.connect(path, isolation_level=None))
                    for pragma in pragmas:
                        await raw.execute_fetchall(f"PRAGMA {pragma}")
                    return _Connection(raw)

                writer = await connect("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
                reads, reports = await connect("query_only=ON"), await connect("query_only=ON")
                return cls(writer, reads, reports, opened.pop_all())
        except (sqlite3.Error, DBAPIError) as error:
            reason = error.orig if isinstance(error, DBAPIError) else error
            raise UnusableDatabase(
                f"Cannot use the database {path} ({reason}). Set FOURSQUARE_DATABASE to a writable file."
            ) from error

    @asynccontextmanager
    async def transaction(self, *locks: int) -> AsyncIterator[Session]:
        async with self._lock, self._writer.atomically():
            yield self._writer

    async def close(self) -> None:
        async with self._lock:
            await self._closing.aclose()
