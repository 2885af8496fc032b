"""The record of deletions. It lies outside the database, so that no restore brings a deleted player's data back.

Each deletion leaves a random mark in the database, and a file that is named after the mark and holds the player's ID.
A database that lacks the mark is from before that deletion, however it came back and whatever the clock said.
"""

import os
import re
import secrets
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path


def new_mark(now: datetime) -> str:
    """The name of a fact. Marks sort by their time."""
    return f"deletion-{now:%Y%m%d%H}-{secrets.token_hex(8)}"


def marks_in(backup: Path) -> set[str]:
    try:
        with closing(sqlite3.connect(f"{backup.absolute().as_uri()}?immutable=1", uri=True)) as connection:
            return {mark for (mark,) in connection.execute("SELECT name FROM facts WHERE name LIKE 'deletion-%'")}
    except sqlite3.Error:
        return set()


@dataclass(frozen=True)
class Deletions:
    folder: Path
    database_name: str

    def _file(self, mark: str) -> Path:
        return self.folder / f"{self.database_name}-{mark}"

    def read(self) -> dict[str, int]:
        """Each deletion's player, by its mark."""
        found = {}
        for path in self.folder.glob("*"):
            if name := re.fullmatch(rf"{re.escape(self.database_name)}-(deletion-\d+-[\da-f]+)", path.name):
                # Another process may be writing or removing this file.
                with suppress(FileNotFoundError, ValueError):
                    found[name[1]] = int(path.read_bytes())
        return found

    def add(self, mark: str, user_id: int) -> None:
        self.folder.mkdir(mode=0o700, exist_ok=True)
        self._file(mark).touch(mode=0o600)
        with self._file(mark).open("w") as file:
            print(user_id, file=file, flush=True)
            os.fsync(file)

    def forget(self, mark: str) -> None:
        self._file(mark).unlink(missing_ok=True)
