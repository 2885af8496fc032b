"""Makes up the history of one large server, for the benchmarks that need an old database."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bot.core import calendar
from data import open_database
from data.columns import Cards, Cells, Moment
from data.periods import Period, Span
from data.schema import metadata
from data.upkeep.recount import recount
from tests.samples import RECORDS, played

# A Sunday that ends a month, so that the present week and month are full.
NOW = datetime(2028, 12, 31, 20, tzinfo=UTC)
TODAY = calendar.today(NOW, "UTC")
SERVER = 1

_FILL = """
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < :players)
INSERT INTO members (user_id, server_id, name, hidden, checked_at) SELECT i, :server, 'Player ' || i, 0, :now FROM n;

INSERT INTO participants (server_id, user_id, opened_at, last_day)
SELECT :server, user_id, :now - 86400000, :today + 29 FROM members;

INSERT INTO dailies (day, code, par) SELECT day, 'day ' || day, 18 FROM days;

INSERT INTO servers (id, zone, public_channels, post_minute, season) VALUES (:server, 'UTC', '', 540, 2);

INSERT INTO seasons VALUES (:server, 2, :now - :days / 2 * 86400000, :today - :days / 2);

INSERT INTO games (user_id, venue_id, server_id, kind, code, deck, moves, revision, private,
                   started_at, ended_at, result, score, day, id)
SELECT user_id, :server, :server, kind, iif(kind = 'daily', 'day ' || day, code), deck, moves, 1, 0,
       ended_at - 300000, ended_at, result, score, iif(kind = 'daily', day, NULL), 1000000 + row_number() OVER ()
FROM (SELECT *, :now - (:today - day) * 86400000 - user_id * 100 - length(kind) AS ended_at
      FROM days CROSS JOIN members CROSS JOIN (SELECT 'daily' AS kind UNION ALL SELECT 'free')
      WHERE CASE WHEN kind = 'free' THEN (day + user_id) % iif(user_id <= :regulars, 7, 180) = 0
                 WHEN user_id <= :regulars THEN day < :today
                 ELSE day > :today - 7 OR (day + user_id) % 60 = 0 END)
CROSS JOIN samples ON number = (user_id * user_id + day * 7 + user_id * day / 3) % :samples;

INSERT INTO entries (game_id, server_id, user_id, kind, day, ended_at, score, played_out,
                     counts_on, month, season, streak, run)
SELECT id, :server, user_id, kind, games.day, ended_at, score, 1, days.day, month, 1 + (days.day >= :today - :days / 2),
       run, run
FROM (SELECT *, iif(day, max(1, day - :today + iif(user_id <= :regulars, :days, 7)), 0) AS run FROM games) AS games
CROSS JOIN days ON days.day = :today - (:now - ended_at) / 86400000
"""


async def fill(path: Path, *, days: int, players: int, regulars: int) -> None:
    """Make a SQLite database in which players with the IDs 1 to `players` have played until `NOW`.

    The first `regulars` of them have played every daily but today's, and a free game each week. The others have played
    the last seven dailies, and before that one in sixty.
    """
    await (await open_database(str(path))).close()
    samples = [
        (number, record["code"], Cards.write(game.deck), Cells.write(game.moves), game.outcome.value, game.score)
        for number, (record, game) in enumerate(zip(RECORDS, map(played, RECORDS), strict=True))
    ]
    months = [(day, Span.around(Period.MONTH, day).number) for day in range(TODAY - days + 1, TODAY + 1)]
    values = {"days": days, "players": players, "regulars": regulars, "samples": len(samples)}
    values |= {"today": TODAY, "now": Moment.write(NOW), "server": SERVER}
    with closing(sqlite3.connect(path)) as raw, raw:
        raw.executescript("""
            PRAGMA cache_size = -500000; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
            CREATE TEMPORARY TABLE days (day INTEGER PRIMARY KEY, month INTEGER);
            CREATE TEMPORARY TABLE samples (number INTEGER PRIMARY KEY, code, deck, moves, result, score);
        """)
        raw.executemany("INSERT INTO days VALUES (?, ?)", months)
        raw.executemany("INSERT INTO samples VALUES (?, ?, ?, ?, ?, ?)", samples)
        for statement in _FILL.split(";"):
            raw.execute(statement, values)
    await recount(str(path), [SERVER])


async def copy_to_postgres(path: Path, target: str) -> None:
    """Copy a history with PostgreSQL's COPY. `foursquare copy-database` checks each row, and takes far longer."""
    import psycopg

    await (await open_database(target)).close()
    with closing(sqlite3.connect(path)) as source, psycopg.connect(target) as connection:
        for table in metadata.sorted_tables:
            columns = ", ".join(f'"{name}"' for name in table.c.keys())  # noqa: SIM118
            connection.execute(f"DELETE FROM {table.name}")
            with connection.cursor().copy(f"COPY {table.name} ({columns}) FROM STDIN") as copy:
                for row in source.execute(f"SELECT {columns} FROM {table.name}"):
                    copy.write_row(row)
        connection.execute("ANALYZE")
