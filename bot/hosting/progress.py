"""Notices that another tool has put an older copy in the database's place, and applies the rules of a restore.

The database holds a count, which the bot raises after every second of play and also writes to a file. A database
whose count is below the file's is an older copy.

Without the file, as on a new disk, the database may have been restored or merely moved. It counts as restored if it
is a copy that was taken while the bot was running, because the bot went on after that copy.
"""

import asyncio
import logging
from contextlib import suppress
from pathlib import Path

from bot.core.restores import LostTime, make_up_for
from bot.core.services import Services
from data import EVERYTHING, DatabaseFault, Session, facts, lost_time, progress

log = logging.getLogger(__name__)

_LOCK = -1
"""The ID that a transaction locks to raise the count. No player, server or game has it."""
_PLAY_SECONDS, _STOP_SECONDS = 1, 2


def _read(file: Path, name: str) -> int | None:
    """The count in the file, or None if there is no file or it is about another database."""
    try:
        its_name, count = file.read_text().split()
        return int(count) if its_name == name else None
    except FileNotFoundError:
        return None
    except (OSError, ValueError):
        # A power cut can leave the file empty.
        return 0


class Progress:
    def __init__(self, services: Services, beside: Path, name: str) -> None:
        """`beside` is the SQLite file, or a path that stands for PostgreSQL. `name` is the database's fingerprint."""
        self._services, self._database, self._name = services, services.database, name
        self._file = Path(f"{beside.resolve()}-progress")
        self._reached = _read(self._file, name)
        """The highest count that the database is known to have had, or None if there is no file to tell."""
        self._played = asyncio.Event()

    async def is_restored(self, session: Session) -> bool:
        if self._reached is not None:
            return await progress.count(session) < self._reached
        if (served_at := await facts.get(session, progress.SERVED_AT)) is None:
            return False
        # A SQLite database always has the file beside it, but a process on PostgreSQL may be new or have a wiped disk.
        return not self._database.shared or served_at != await progress.location(session)

    async def apply_rules(self, session: Session, lost: LostTime) -> str:
        """Apply a restore's rules, so that no start applies them again. Returns what to tell the host."""
        unranked = await make_up_for(self._services, session, lost)
        # The time in milliseconds is also above the count that any other process has reached.
        await progress.put(session, max(self._reached or 0, int(lost.until.timestamp() * 1000)), serving=False)
        return (
            f"The time from {lost.since:%Y-%m-%d %H:%M} UTC until now is lost, and breaks no streak. "
            f"Ranked games that go on as practice, since their cards may have been seen: {unranked:,}."
        )

    async def _notice_restore(self) -> None:
        if not await self.is_restored(self._database.reads):
            return
        async with self._database.transaction(EVERYTHING) as session:
            # Another process may have seen to it meanwhile.
            if await self.is_restored(session):
                now = self._services.clock()
                told = await self.apply_rules(session, LostTime(await lost_time.start(session, now), now))
                log.warning("The database has been restored from an older copy. %s", told)

    async def advance(self, *, serving: bool = True) -> None:
        """Raise the count, after applying a restore's rules if they are due. Call this before serving a click."""
        await self._notice_restore()
        if self._reached is None:
            # The file comes first, or a crash would leave a database that was being served and has no file.
            self._write()
        async with self._database.transaction(_LOCK) as session:
            count = max(await progress.count(session), self._reached or 0) + 1
            await progress.put(session, count, serving=serving)
        self._reached = count
        self._write()

    def _write(self) -> None:
        # A file that lags behind does no harm. The width is fixed, because processes in one folder share the file.
        with suppress(OSError):
            self._file.parent.mkdir(mode=0o700, exist_ok=True)
            self._file.write_text(f"{self._name} {self._reached or 0:020}\n")

    def note_play(self, *_: object) -> None:
        self._played.set()

    async def keep_up(self) -> None:
        """Advance soon after each interaction. An idle bot makes no query for this."""
        while True:
            await self._played.wait()
            await asyncio.sleep(_PLAY_SECONDS)
            self._played.clear()
            try:
                await self.advance()
            except DatabaseFault:
                log.exception("Could not note the games' progress.")

    async def stop(self) -> None:
        """Note an orderly stop, unless the database is down."""
        with suppress(DatabaseFault, TimeoutError):
            async with asyncio.timeout(_STOP_SECONDS):
                await self.advance(serving=False)
