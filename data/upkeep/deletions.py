"""The record of deletions. It lies outside the database, so that no restore brings a deleted player's data back.

Each deletion leaves a random receipt in the database, and a file that is named after the receipt and holds the
player's ID. A database that lacks the receipt is from before that deletion, however it came back and whatever the
clock said.
"""

import os
import re
import secrets
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from data import privacy


def new_receipt(now: datetime) -> str:
    """The name of the fact that proves a deletion. Receipts sort by their time."""
    return f"deletion-{now:%Y%m%d%H}-{secrets.token_hex(8)}"


def _read(backup: Path, sql: str) -> set[Any]:
    """The values that a query finds in a backup. There are none if the backup is damaged or lacks the table."""
    try:
        with closing(sqlite3.connect(f"{backup.absolute().as_uri()}?immutable=1", uri=True)) as connection:
            return {value for (value,) in connection.execute(sql)}
    except sqlite3.Error:
        return set()


def receipts_in(backup: Path) -> set[str]:
    return _read(backup, "SELECT name FROM facts WHERE name LIKE 'deletion-%'")


@dataclass(frozen=True)
class Deletions:
    folder: Path
    database_name: str
    backups: Callable[[], list[Path]] = list
    """Lists the SQLite backups that the record guards."""
    _unsaved: dict[str, int] = field(default_factory=dict)

    def _file(self, receipt: str) -> Path:
        return self.folder / f"{self.database_name}-{receipt}"

    def files(self) -> list[Path]:
        return list(map(self._file, self.read()))

    def read(self) -> dict[str, int]:
        """Each deletion's player, by its receipt."""
        found = {}
        for path in self.folder.glob("*"):
            if name := re.fullmatch(rf"{re.escape(self.database_name)}-(deletion-\d+-[\da-f]+)", path.name):
                # Another process may be writing or removing this file.
                with suppress(FileNotFoundError, ValueError):
                    found[name[1]] = int(path.read_bytes())
        return found

    def could_return(self, user_id: int) -> bool:
        """Whether a backup holds data of this player that no deletion on record would remove after a restore."""
        own = {receipt for receipt, deleted_id in self.read().items() if deleted_id == user_id}
        return any(
            _read(backup, f"SELECT 1 FROM {table.name} WHERE user_id = {user_id:d} LIMIT 1")
            for backup in self.backups()
            if own <= receipts_in(backup)
            for table in privacy.ERASED
        )

    def add(self, receipt: str, user_id: int) -> None:
        self._unsaved[receipt] = user_id
        self.save()

    def save(self) -> None:
        """Write the deletions that are not yet on the disk. One that fails is written by a later call."""
        for receipt, user_id in list(self._unsaved.items()):
            self.folder.mkdir(mode=0o700, exist_ok=True)
            self._file(receipt).touch(mode=0o600)
            with self._file(receipt).open("w") as file:
                print(user_id, file=file, flush=True)
                os.fsync(file)
            self._unsaved.pop(receipt, None)

    def forget(self, receipt: str) -> None:
        self._file(receipt).unlink(missing_ok=True)
