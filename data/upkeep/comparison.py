"""Compares a backup that is being restored with the database that it would replace. Both have the current format."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import Table

from data.columns import Moment
from data.facts import SECRET
from data.games import games
from data.players import players
from data.rankings.tables import members, strikes
from data.schema import metadata
from data.servers import servers

_BOOKKEEPING = ("facts", "timers")


def _only_in(side: str, select: str) -> str:
    """A query for the rows that only one side has. In `select`, {} stands for either database."""
    other = "present" if side == "main" else "main"
    return f"SELECT * FROM ({select.format(side)} EXCEPT {select.format(other)})"


def _changed(table: Table, where: str = "true") -> str:
    """A query for the keys of the rows that were added, changed or removed. It ignores their times."""
    columns = ", ".join(f'"{column.name}"' for column in table.c if not isinstance(column.type, Moment))
    key = ", ".join(column.name for column in table.primary_key)
    rows = f"SELECT {columns} FROM {{}}.{table.name} WHERE {where}"
    return f"SELECT DISTINCT {key} FROM ({_only_in('main', rows)} UNION ALL {_only_in('present', rows)})"


_REVISIONS = f"SELECT id, revision, code FROM {{}}.{games.name}"
_LOSSES = {
    "Games that were begun or played on": _only_in("present", _REVISIONS),
    "Results that were struck or put back": _changed(strikes),
    "Players who were hidden or shown again": _changed(members, where="hidden"),
    "Servers whose settings or seasons changed": _changed(servers),
    "Players whose settings changed": _changed(players),
}


class Comparison:
    def __init__(self, backup: Path, present: Path) -> None:
        self._backup, self._present = backup, present

    def _run(self, sql: str) -> list[Any]:
        with closing(sqlite3.connect(self._backup)) as connection, connection:
            connection.execute("ATTACH ? AS present", [str(self._present)])
            return connection.execute(sql).fetchall()

    def _facts_agree(self, condition: str) -> bool:
        facts = f"SELECT * FROM {{}}.facts WHERE {condition}"
        return not self._run(f"{_only_in('main', facts)} UNION ALL {_only_in('present', facts)}")

    def _same_bot(self) -> bool:
        """Whether both databases have the same secret, and so belong to one bot. Starting afresh makes a new secret."""
        return self._facts_agree(f"name = '{SECRET}'")

    def losses(self) -> dict[str, int]:
        """What the present database has and the backup lacks, as counts under their descriptions."""
        counts = {name: self._run(f"SELECT count(*) FROM ({query})")[0][0] for name, query in _LOSSES.items()}
        if not any(counts.values()):
            rows = (_only_in("present", f"SELECT * FROM {{}}.{t}") for t in metadata.tables if t not in _BOOKKEEPING)
            counts["Other records"] = sum(self._run(f"SELECT count(*) FROM ({query})")[0][0] for query in rows)
        return counts

    def deals_played(self) -> set[str] | None:
        """The codes of the deals that were played since the backup, or None if the present database cannot tell.

        It can tell only if it grew out of the backup, and no deletion or restore has removed games from it since.
        """
        whole = self._same_bot() and self._facts_agree("name LIKE 'deletion-%' OR name LIKE 'restore-%'")
        ahead = "SELECT 1 FROM main.games AS old LEFT JOIN present.games AS new USING (id)"
        if not whole or self._run(f"{ahead} WHERE new.id IS NULL OR new.revision < old.revision LIMIT 1"):
            return None
        return {code for (code,) in self._run(f"SELECT DISTINCT code FROM ({_only_in('present', _REVISIONS)})")}

    def carry_over(self) -> None:
        """Copy the tables with `info["on_discord"]` into the backup. They list what the bot must undo on Discord."""
        for table in metadata.sorted_tables:
            if table.info.get("on_discord") and self._same_bot():
                self._run(f"INSERT OR REPLACE INTO main.{table.name} SELECT * FROM present.{table.name}")
