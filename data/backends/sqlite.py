"""SQLite through aiosqlite: one connection writes, so clicks queue here and never meet "database is locked"."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import aiosqlite
from sqlalchemy.dialects import sqlite

from data.backends.database import Database, DatabaseFault
from data.backends.reports import REPORT_CONNECTIONS
from data.backends.session import Row, Session
from data.backends.statement import Statement
from data.backends.targets import explaining_errors

DIALECT = sqlite.dialect()
LOCK_SECONDS = 3.0
"""How long a write waits for another program to let go of the file."""

_WRITER_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "foreign_keys=ON",
    "secure_delete=ON",
    # The log grows while a backup reads, and would otherwise keep its largest size for good.
    f"journal_size_limit={16 * 2**20}",
)


class _Connection(Session):
    def __init__(self, raw: aiosqlite.Connection) -> None:
        self.raw = raw

    async def fetch(self, sql: str, arguments: Sequence[Any] = ()) -> Iterable[sqlite3.Row]:
        try:
            return await self.raw.execute_fetchall(sql, arguments)
        except sqlite3.Error as error:
            raise DatabaseFault(error) from None

    async def run(self, statement: Statement, /, **values: Any) -> Sequence[Row]:
        return statement.named(await self.fetch(*statement.bind(DIALECT, values)))

    async def run_many(self, statement: Statement, rows: Iterable[Mapping[str, Any]]) -> None:
        if bound := [statement.bind(DIALECT, values) for values in rows]:
            try:
                cursor = await self.raw.executemany(bound[0][0], [arguments for _, arguments in bound])
                # An open cursor keeps the file locked, even after its connection has closed.
                await cursor.close()
            except sqlite3.Error as error:
                raise DatabaseFault(error) from None


class _Pool(Session):
    def __init__(self, connections: Iterable[_Connection]) -> None:
        # The connection last used has the warmest cache, and the others then take no memory.
        self._idle: asyncio.LifoQueue[_Connection] = asyncio.LifoQueue()
        for connection in connections:
            self._idle.put_nowait(connection)

    async def run(self, statement: Statement, /, **values: Any) -> Sequence[Row]:
        connection = await self._idle.get()
        try:
            return await connection.run(statement, **values)
        finally:
            self._idle.put_nowait(connection)


class _Files:
    """Notices a moved or deleted database. SQLite would go on committing to it, and lose all of that at exit."""

    def __init__(self, path: Path) -> None:
        real = path.resolve()
        self._inodes = {file: self._inode(file) for file in (real, real.with_name(f"{real.name}-wal"))}

    @staticmethod
    def _inode(file: Path) -> int | None:
        try:
            return file.stat().st_ino
        except OSError:
            return None

    def check(self) -> None:
        for file, inode in self._inodes.items():
            if self._inode(file) != inode:
                raise DatabaseFault(f"{file} was moved, deleted or replaced. Put it back, or restart the bot.")


class _Request(NamedTuple):
    sql: str
    arguments: list[Any]
    done: asyncio.Future[Iterable[sqlite3.Row]]


_Result = Iterable[sqlite3.Row] | BaseException


class _Writer(Session):
    """Runs all writes. Those that arrive while it is busy share the next transaction, and one wait for the disk."""

    def __init__(self, connection: _Connection, files: _Files) -> None:
        self._connection = connection
        self._files = files
        self._turn = asyncio.Lock()
        self._waiting: list[_Request] = []
        self._flushes: set[asyncio.Task[None]] = set()

    async def run(self, statement: Statement, /, **values: Any) -> Sequence[Row]:
        request = _Request(*statement.bind(DIALECT, values), asyncio.get_running_loop().create_future())
        self._waiting.append(request)
        if len(self._waiting) == 1:
            flush = asyncio.create_task(self._flush())
            self._flushes.add(flush)
            flush.add_done_callback(self._flushes.discard)
        return statement.named(await request.done)

    async def _flush(self) -> None:
        async with self._turn:
            batch, self._waiting = self._waiting, []
            try:
                results = await self._carry_out(batch)
            except Exception as error:
                results = [error] * len(batch)
        for request, result in zip(batch, results, strict=True):
            if request.done.cancelled():
                continue
            if isinstance(result, BaseException):
                request.done.set_exception(DatabaseFault(result))
            else:
                request.done.set_result(result)

    async def _carry_out(self, batch: list[_Request]) -> list[_Result]:
        connection = self._connection
        if len(batch) == 1:
            # A statement on its own commits itself, which spares two visits to the connection's thread.
            self._files.check()
            return [await connection.fetch(batch[0].sql, batch[0].arguments)]
        results: list[_Result] = []
        async with self._begun():
            for request in batch:
                try:
                    results.append(await connection.fetch(request.sql, request.arguments))
                except Exception as error:
                    # A statement that fails is undone alone, unless the fault, such as a full disk, undid them all.
                    if not connection.raw.in_transaction:
                        raise
                    results.append(error)
        return results

    @asynccontextmanager
    async def _begun(self) -> AsyncIterator[None]:
        self._files.check()
        try:
            await self._connection.fetch("BEGIN IMMEDIATE")
            yield
            await self._connection.fetch("COMMIT")
        except BaseException:
            with suppress(sqlite3.Error):
                await self._connection.raw.rollback()
            raise

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        async with self._turn, self._begun():
            yield self._connection

    async def finish(self) -> None:
        async with self._turn:
            pass
        await asyncio.gather(*self._flushes)


class SqliteDatabase(Database):
    shared = False

    def __init__(self, writer: _Writer, reads: Session, reports: Session, closing: AsyncExitStack) -> None:
        super().__init__(reads=reads, reports=reports, writes=writer)
        self._writer = writer
        self._closing = closing

    @classmethod
    async def open(cls, target: str) -> "SqliteDatabase":
        path = Path(target)
        with explaining_errors(target):
            async with AsyncExitStack() as opened:

                async def connect(*pragmas: str) -> _Connection:
                    opening = aiosqlite.connect(path, timeout=LOCK_SECONDS, isolation_level=None)
                    raw = await opened.enter_async_context(opening)
                    for pragma in pragmas:
                        await raw.execute_fetchall(f"PRAGMA {pragma}")
                    return _Connection(raw)

                # The log's file appears at the first read.
                writer = await connect(*_WRITER_PRAGMAS, "schema_version")
                reads, *reports = [await connect("query_only=ON") for _ in range(1 + REPORT_CONNECTIONS)]
                return cls(_Writer(writer, _Files(path)), reads, _Pool(reports), opened.pop_all())

    def _transaction(self, locks: Sequence[int]) -> AbstractAsyncContextManager[Session]:
        return self._writer.transaction()

    async def close(self) -> None:
        await self._writer.finish()
        await self._closing.aclose()
