"""SQLite through aiosqlite: one connection writes, so clicks queue here and never meet "database is locked"."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

import aiosqlite
from sqlalchemy.dialects import sqlite

from data.backends.database import Database, DatabaseFault, Row, Session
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

T = TypeVar("T")


class _Connection(aiosqlite.Connection, Session):
    def __init__(self, path: Path) -> None:
        super().__init__(lambda: sqlite3.connect(path, timeout=LOCK_SECONDS, isolation_level=None), 64)

    async def call(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Do several things in one visit to the connection's thread. A visit costs more than a statement does."""
        try:
            return cast(T, await self._execute(work, self._conn))  # type: ignore[no-untyped-call]
        except sqlite3.Error as error:
            raise DatabaseFault(error) from None

    async def run(self, statement: Statement, /, **values: Any) -> Sequence[Row]:
        sql, arguments = statement.bind(DIALECT, values)
        return statement.named(await self.call(lambda raw: raw.execute(sql, arguments).fetchall()))


class _Files:
    """SQLite goes on committing to a file that was deleted under it, and all of that would be lost at exit."""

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
    done: asyncio.Future[Sequence[Row]]


_Results = list[list[Row] | Exception]


class _Batching(Session):
    """Statements that arrive while the connection is busy share the next visit to its thread."""

    def __init__(self, connection: _Connection) -> None:
        self._connection = connection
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
                results = await self._connection.call(lambda raw: self._carry_out(raw, batch))
            except Exception as error:
                results = [error] * len(batch)
        for request, result in zip(batch, results, strict=True):
            if request.done.cancelled():
                continue
            if isinstance(result, Exception):
                request.done.set_exception(DatabaseFault(result))
            else:
                request.done.set_result(result)

    def _carry_out(self, raw: sqlite3.Connection, batch: list[_Request]) -> _Results:
        results: _Results = []
        in_transaction = raw.in_transaction
        for request in batch:
            try:
                results.append(raw.execute(request.sql, request.arguments).fetchall())
            except Exception as error:
                # A statement that fails is undone alone, unless the fault, such as a full disk, undid them all.
                if in_transaction and not raw.in_transaction:
                    raise
                results.append(error)
        return results

    async def finish(self) -> None:
        async with self._turn:
            pass
        await asyncio.gather(*self._flushes)


class _Writer(_Batching):
    """Each batch is one transaction, and waits for the disk once."""

    def __init__(self, connection: _Connection, files: _Files) -> None:
        super().__init__(connection)
        self._files = files

    def _begin(self, raw: sqlite3.Connection) -> None:
        self._files.check()
        raw.execute("BEGIN IMMEDIATE")

    def _carry_out(self, raw: sqlite3.Connection, batch: list[_Request]) -> _Results:
        self._begin(raw)
        with raw:
            return super()._carry_out(raw, batch)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        async with self._turn:
            try:
                await self._connection.call(self._begin)
                yield self._connection
                await self._connection.call(sqlite3.Connection.commit)
            except BaseException:
                await self._connection.call(sqlite3.Connection.rollback)
                raise


class SqliteDatabase(Database):
    def __init__(self, writer: _Writer, reads: _Batching, reports: Session, closing: AsyncExitStack) -> None:
        self.writes = self._writer = writer
        self.reads = self._reader = reads
        self.reports = reports
        self._closing = closing

    @classmethod
    async def open(cls, target: str) -> "SqliteDatabase":
        path = Path(target)
        with explaining_errors(target):
            async with AsyncExitStack() as opened:

                async def connect(*pragmas: str) -> _Connection:
                    connection = _Connection(path)
                    await opened.enter_async_context(connection)
                    for pragma in pragmas:
                        await connection.execute_fetchall(f"PRAGMA {pragma}")
                    return connection

                # The log's file appears at the first read.
                writer = await connect(*_WRITER_PRAGMAS, "schema_version")
                reads, reports = await connect("query_only=ON"), await connect("query_only=ON")
                return cls(_Writer(writer, _Files(path)), _Batching(reads), reports, opened.pop_all())

    def transaction(self, *locks: int) -> AbstractAsyncContextManager[Session]:
        return self._writer.transaction()

    async def close(self) -> None:
        await self._writer.finish()
        await self._reader.finish()
        await self._closing.aclose()
