"""The list of deleted players that lies with the backups, so that no restore brings their data back.

Deletions are numbered, and a database stores how many it has carried out. So every backup knows which came after it,
whatever it is called and whatever the clock said. Each deletion is a file that holds the player's ID and nothing else.
"""

import os
import re
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

COUNT = "deletions carried out"
"""The name of the fact that holds a database's count."""


def count_in(backup: Path) -> int:
    try:
        with closing(sqlite3.connect(f"{backup.absolute().as_uri()}?immutable=1", uri=True)) as connection:
            return int(connection.execute("SELECT total(value) FROM facts WHERE name = ?", [COUNT]).fetchone()[0])
    except sqlite3.Error:
        return 0


class Deletions:
    def __init__(self, folder: Path, database_name: str) -> None:
        self._folder = folder
        self._prefix = f"{database_name}-deletion-"

    def _files(self) -> dict[int, Path]:
        named = ((re.fullmatch(rf"{re.escape(self._prefix)}(\d+)", path.name), path) for path in self._folder.glob("*"))
        return {int(match[1]): path for match, path in named if match}

    def read(self) -> dict[int, int]:
        """Each deletion's player, by its number. A file is empty if the process died before that deletion was made."""
        texts = {number: path.read_bytes().strip() for number, path in self._files().items()}
        return {number: int(text) for number, text in texts.items() if text.isdigit()}

    def add(self, number: int, user_id: int) -> None:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        path = self._folder / f"{self._prefix}{number}"
        path.touch(mode=0o600)
        with path.open("w") as file:
            print(user_id, file=file, flush=True)
            os.fsync(file)

    def keep_only_for(self, backups: Iterable[Path]) -> None:
        """Forget the deletions that came before all of these backups."""
        counts = [count_in(backup) for backup in backups]
        for number, path in self._files().items():
            if all(number <= count for count in counts):
                path.unlink()
