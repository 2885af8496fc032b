"""The backups that the bot makes by itself: where they go, what they are called, and which of them stay."""

import os
import re
import shutil
import tempfile
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from data.backends.database import UnusableDatabase
from data.upkeep.backup import ENDINGS, back_up, explaining_files, give_to_owner, require_room
from data.upkeep.checkup import format_of, formats
from data.upkeep.deletions import Deletions

FOLDER = "backups"
STAMP = "%Y%m%d-%H%M%S"
_DAILY, _REPLACED = "daily", "replaced"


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
        return self.database.parent / FOLDER

    @property
    def _scratch_prefix(self) -> str:
        return f".unfinished {self.database.name} "

    @property
    def deletions(self) -> Deletions:
        return Deletions(self.folder, self.database.name, self.restorable)

    def unused_name(self, now: datetime, occasion: str) -> Path:
        path = self.folder / f"{self.database.stem}-{now.astimezone(UTC):{STAMP}}-{occasion}{self.database.suffix}"
        return self.unused_name(now + timedelta(seconds=1), occasion) if os.path.exists(path) else path  # noqa: PTH110

    def own(self) -> list[Backup]:
        """The files that the bot named itself. `foursquare backup` and other databases use other names."""
        stem, suffix, found = re.escape(self.database.stem), re.escape(self.database.suffix), []
        for path in self.folder.glob("*"):
            if name := re.fullmatch(rf"{stem}-(\d{{8}}-\d{{6}})-({_DAILY}|{_REPLACED}|format-\d+){suffix}", path.name):
                with suppress(ValueError):
                    found.append(Backup(datetime.strptime(name[1], STAMP).replace(tzinfo=UTC), name[2], path))
        return found

    def backups(self, now: datetime) -> list[Backup]:
        """The automatic backups, newest first. Those that a wrong clock dated in the future come last."""
        made = (backup for backup in self.own() if backup.occasion != _REPLACED)
        return sorted(made, key=lambda backup: (backup.made <= now, backup.made), reverse=True)

    @property
    def _list_of_copies(self) -> Path:
        return self.folder / f"{self.database.name}-copies"

    def note_copy(self, path: Path) -> None:
        """List a backup that the host made, so that later deletions stay on record while it is at this path."""
        with suppress(OSError):
            self.folder.mkdir(mode=0o700, exist_ok=True)
            with self._list_of_copies.open("ab") as file:
                file.write(bytes(path.absolute()) + b"\n")
            for made in (self.folder, self._list_of_copies):
                give_to_owner(made, self.database)

    def restorable(self) -> list[Path]:
        """Every copy of the database that is known to exist."""
        listed = self._list_of_copies.read_bytes().splitlines() if self._list_of_copies.exists() else []
        copies = map(Path, map(os.fsdecode, filter(os.path.exists, listed)))
        return [*copies, *(backup.path for backup in self.own())]

    def latest(self, now: datetime) -> Backup | None:
        return next((backup for backup in self.backups(now) if backup.made <= now), None)

    def _explaining_errors(self) -> AbstractContextManager[None]:
        return explaining_files(
            f"Cannot keep backups in {self.folder}",
            "Make it a folder that this user can write to.",
        )

    def check(self) -> None:
        """Raise `UnusableDatabase` if the next backup would lack room or a writable folder. Changes nothing."""
        with self._explaining_errors():
            folder = self.folder if self.folder.exists() or self.folder.is_symlink() else self.folder.parent
            tempfile.TemporaryFile(dir=folder).close()
            require_room(self.database, folder)

    async def make(self, now: datetime, occasion: str = _DAILY) -> Path:
        """Write a backup. The caller holds the database's lock. A failure costs no older backup."""
        path = self.unused_name(now, occasion)
        with self._explaining_errors():
            self.folder.mkdir(mode=0o700, exist_ok=True)
            for leftover in self.folder.iterdir():
                if re.fullmatch(rf"{re.escape(self._scratch_prefix)}\w+", leftover.name):
                    shutil.rmtree(leftover, ignore_errors=True)
            # Old backups are also deleted first, so that keeping fewer makes room on a full disk.
            self._thin_out(now)
            await back_up(self.database, path, self._scratch_prefix)
            # A migration that fails at every start makes a backup each time, and those must not push out all the
            # others.
            for backup in self.backups(now):
                if backup.occasion == occasion != _DAILY and backup.path != path:
                    backup.path.unlink()
            self._thin_out(now)
        return path

    def _thin_out(self, now: datetime) -> None:
        """Delete all but the newest backups. A database that a restore replaced goes once every backup is newer."""
        backups = self.backups(now)
        for backup in backups[self.keep :]:
            backup.path.unlink()
        for old in self.own():
            if old.occasion == _REPLACED and len(backups) >= self.keep and old.made <= backups[self.keep - 1].made:
                for ending in ENDINGS:
                    Path(f"{old.path}{ending}").unlink(missing_ok=True)

    async def before_migration(self, now: datetime) -> Path | None:
        """Back the database up if opening it would migrate it."""
        found = await format_of(str(self.database))
        if not self.keep or found in (None, formats()[-1]):
            return None
        try:
            return await self.make(now, f"format-{found}")
        except UnusableDatabase as error:
            raise UnusableDatabase(
                f"The database is not migrated without a backup. {error} FOURSQUARE_BACKUPS=0 goes on without one."
            ) from None
