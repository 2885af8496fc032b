"""The backups that the bot makes by itself: where they go, what they are called, and which of them stay."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from data.backends.database import UnusableDatabase
from data.upkeep.backup import back_up, format_of, reason_of, require_room
from data.upkeep.migrate import formats

STAMP = "%Y%m%d-%H%M%S"
_DAILY = "daily"


class Backup(NamedTuple):
    made: datetime
    occasion: str
    path: Path


@dataclass(frozen=True)
class Rotation:
    database: Path
    keep: int

    @property
    def folder(self) -> Path:
        return self.database.parent / "backups"

    @property
    def _scratch_prefix(self) -> str:
        return f".unfinished {self.database.name} "

    def _own(self) -> Iterator[Backup]:
        """Known by their exact names. `foursquare backup` names its files otherwise, and so does another database."""
        stem, suffix = re.escape(self.database.stem), re.escape(self.database.suffix)
        for path in self.folder.iterdir():
            if name := re.fullmatch(rf"{stem}-(\d{{8}}-\d{{6}})-({_DAILY}|format-\d{{4}}){suffix}", path.name):
                with suppress(ValueError):
                    yield Backup(datetime.strptime(name[1], STAMP).replace(tzinfo=UTC), name[2], path)

    def backups(self, now: datetime) -> list[Backup]:
        """The newest first. Those that a wrong clock dated in the future come last."""
        try:
            return sorted(self._own(), key=lambda backup: (backup.made <= now, backup.made), reverse=True)
        except OSError:
            return []

    def latest(self, now: datetime) -> Backup | None:
        return next((backup for backup in self.backups(now) if backup.made <= now), None)

    @contextmanager
    def _explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise UnusableDatabase(
                f"Cannot keep backups in {self.folder} ({reason_of(error)}). "
                "Make it a folder that this user can write to."
            ) from None

    def check(self) -> None:
        """Raise what the next backup would, for want of room or of a folder. Changes nothing."""
        with self._explaining_errors():
            folder = self.folder if self.folder.exists() or self.folder.is_symlink() else self.folder.parent
            tempfile.TemporaryFile(dir=folder).close()
            require_room(self.database, folder)

    async def make(self, now: datetime, occasion: str = _DAILY) -> Path:
        """Only for the process that holds the database's lock. No backup makes way for one that has failed."""
        path = self.folder / f"{self.database.stem}-{now.astimezone(UTC):{STAMP}}-{occasion}{self.database.suffix}"
        with self._explaining_errors():
            self.folder.mkdir(mode=0o700, exist_ok=True)
            for leftover in self.folder.iterdir():
                if re.fullmatch(rf"{re.escape(self._scratch_prefix)}\w+", leftover.name):
                    shutil.rmtree(leftover, ignore_errors=True)
            # Beforehand too, so that lowering the number makes room on a full disk.
            self._thin_out(now)
            await back_up(self.database, path, self._scratch_prefix)
            # A migration that fails at every start must not push out all the others.
            for backup in self.backups(now):
                if backup.occasion == occasion != _DAILY and backup.path != path:
                    backup.path.unlink()
            self._thin_out(now)
        return path

    def _thin_out(self, now: datetime) -> None:
        for backup in self.backups(now)[self.keep :]:
            backup.path.unlink()

    async def before_migration(self, now: datetime) -> Path | None:
        """Back the database up if opening it would migrate it."""
        found = await format_of(self.database)
        if found in (None, formats()[-1]):
            return None
        try:
            return await self.make(now, f"format-{found}")
        except UnusableDatabase as error:
            raise UnusableDatabase(
                f"The database is not migrated without a backup. {error} FOURSQUARE_BACKUPS=0 goes on without one."
            ) from None
