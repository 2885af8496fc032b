"""What a restored backup takes from the database that it replaces: the things that a restore cannot undo.

Players have seen their deals, messages are in channels, and roles are given. Both files have the current format.
"""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

_ATTEMPTS = (
    "INSERT OR IGNORE INTO spent_attempts SELECT * FROM replaced.spent_attempts",
    """INSERT OR IGNORE INTO spent_attempts (user_id, day) SELECT user_id, day FROM replaced.games
       WHERE day >= :first_sealed_day AND id NOT IN (SELECT id FROM main.games)""",
    # A race has no such list, so the games of its open round come along, as unfinished.
    """CREATE TEMP TABLE runs AS SELECT run.* FROM replaced.race_games AS run JOIN main.race_rounds AS open
       ON (open.race_id, open.number) = (run.race_id, run.round) AND open.closed_at IS NULL
       WHERE run.game_id NOT IN (SELECT id FROM main.games)""",
    "INSERT OR IGNORE INTO games SELECT * FROM replaced.games WHERE id IN (SELECT game_id FROM runs)",
    """UPDATE games SET revision = 0, result = NULL, score = NULL, ended_at = NULL
       WHERE id IN (SELECT game_id FROM runs)""",
    "INSERT OR IGNORE INTO race_games SELECT * FROM runs",
    """INSERT OR IGNORE INTO racers SELECT * FROM replaced.racers
       WHERE (race_id, user_id) IN (SELECT race_id, user_id FROM runs)""",
    """UPDATE race_rounds SET spent = later.spent FROM replaced.race_rounds AS later
       WHERE later.code = race_rounds.code AND later.spent != ''""",
    # The caller stores each game's last revision, so that its ending counts wherever it should.
    """UPDATE games SET revision = later.revision - 1 FROM replaced.games AS later
       WHERE later.id = games.id AND later.revision > games.revision
       AND games.result IS NULL AND games.kind IN ('daily', 'duel', 'race') RETURNING id""",
)
_POSTS_AND_ROLES = (
    # Whatever waited to be sent and has no row any longer was sent, or has lost its point.
    "DELETE FROM outbox WHERE state = 'unsent'",
    # A title may have been passed on since.
    """DELETE FROM champions
       WHERE (server_id, period, number) IN (SELECT server_id, period, number FROM replaced.titles)""",
    *(
        f"INSERT OR REPLACE INTO {table} SELECT * FROM replaced.{table}"
        for table in ("outbox", "day_tables", "reminders", "seasons", "titles", "champions", "timers")
    ),
    """INSERT OR IGNORE INTO members SELECT * FROM replaced.members
       WHERE (server_id, user_id) IN (SELECT server_id, user_id FROM champions)""",
    "INSERT OR IGNORE INTO servers SELECT * FROM replaced.servers",
    """UPDATE servers SET (gives_role, champion_role_id, season) =
       (later.gives_role, later.champion_role_id, later.season)
       FROM replaced.servers AS later WHERE later.id = servers.id""",
    "DELETE FROM role_holders WHERE server_id IN (SELECT server_id FROM replaced.role_holders)",
    "INSERT OR IGNORE INTO role_holders SELECT * FROM replaced.role_holders",
    # Every job works out again when it is due.
    "UPDATE timers SET due_at = 0, lease = NULL",
)


def _run(restored: Path, replaced: Path, statements: Sequence[str], **values: int) -> list[tuple[int]]:
    """Run the statements in one transaction, and return the rows of the last."""
    with closing(sqlite3.connect(restored)) as connection, connection:
        connection.execute("ATTACH ? AS replaced", [str(replaced)])
        return [connection.execute(statement, values).fetchall() for statement in statements][-1]


def carry_attempts(restored: Path, replaced: Path, first_sealed_day: int) -> list[int]:
    """Returns the IDs of the ranked games that were played on since the backup, for the caller to bring up to date."""
    return [game_id for (game_id,) in _run(restored, replaced, _ATTEMPTS, first_sealed_day=first_sealed_day)]


def carry_posts_and_roles(restored: Path, replaced: Path) -> None:
    _run(restored, replaced, _POSTS_AND_ROLES)
