"""Each file in `formats` is a dump of a database that the code of that format wrote. Add one with each migration."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from bot.chat.outbox.topics import outbox_jobs
from bot.core.actor import Actor
from bot.core.preferences import PlayerSettings
from bot.core.services import Services
from bot.core.venues import Venues
from bot.features import FEATURES
from bot.features.coaching.service.reviewing import Reviewing
from bot.features.daily.service import Dailies
from bot.features.day_table.service.posts import Posts
from bot.features.play.service.playing import Playing
from bot.features.races.service.races import Races
from bot.features.races.service.racing import Racing
from bot.features.rankings.service.rankings import Leaderboard, Rankings
from bot.features.together.service import Voting
from data import open_database, outbox
from data.day_tables import TABLE_MESSAGE
from data.duels import DUEL_MESSAGE
from data.outbox import State
from data.periods import Period
from data.schema import metadata
from data.upkeep.checkup import formats
from data.upkeep.maintenance import maintenance
from tests.bot.wired import WIRING
from tests.samples import RECORDS, played

DUMPS = sorted((Path(__file__).parent / "formats").glob("*.sql"))
BY_CODE = {record["code"]: record for record in RECORDS}


# Columns that a migration has moved or dropped.
MOVED = {("games", "unseen"), ("duels", "message_id"), ("duels", "outdated"), ("review_backlog", "free_at")}
MOVED |= {("servers", name) for name in ("post_fault", "role_fault", "posted_day", "season_started_at")}
MOVED |= {("reminders", name) for name in ("zone", "server_id", "channel_id")} | {("entries", "rests")}
RENAMED = {"place_id": "venue_id"}
MOVED_TABLES = {"short_days", "alembic_version", "messages", "post_timers", "duel_notices", "shard_leases"}


def rows(path, columns=None):
    """Every row of every table: in all its columns, or in those given, which are read under their present names."""
    renamed = RENAMED if columns else {}
    with closing(sqlite3.connect(path)) as raw:
        names = [name for (name,) in raw.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        columns = columns or {name: [c[1] for c in raw.execute(f"PRAGMA table_info({name})")] for name in names}
        columns = {
            name: [c for c in kept if (name, c) not in MOVED]
            for name, kept in columns.items()
            if name not in MOVED_TABLES
        }
        return columns, {
            name: set(raw.execute(f"SELECT {', '.join(renamed.get(c, c) for c in kept)} FROM {name}"))
            for name, kept in columns.items()
        }


@pytest.fixture
async def restore(tmp_path):
    opened = []

    async def restored(name):
        path = tmp_path / "old.db"
        with closing(sqlite3.connect(path)) as raw:
            raw.executescript(DUMPS[0].with_stem(name).read_text())
        columns, before = rows(path)
        opened.append(await open_database(str(path)))
        after = rows(path, columns)[1]
        if "facts" in after:
            after["facts"] -= {fact for fact in after["facts"] - before["facts"] if fact[0] == "first rest day"}
        # A player who had only a reminder gets a row for its zone, and each day gets totals.
        for name in after.keys() & {"players", "totals"}:
            after[name] &= before[name]
        assert after == before
        return Services(opened[0], lambda: datetime(2026, 3, 10, 16, tzinfo=UTC), FEATURES), path

    yield restored
    await opened[0].close()


def test_the_current_format_has_a_dump():
    assert DUMPS[-1].stem == max(formats())


@pytest.mark.parametrize("name", [dump.stem for dump in DUMPS])
async def test_an_old_database_migrates_whole_and_its_games_can_be_finished(restore, name):
    services, path = await restore(name)
    with closing(sqlite3.connect(path)) as raw:
        going = raw.execute("SELECT id, user_id, server_id, revision FROM games WHERE result IS NULL").fetchall()
    assert len(going) >= 2
    for game_id, user_id, server_id, revision in going:
        actor = Actor(user_id, "Player", 11, server_id)
        turn = await services[Playing].clicked(actor, game_id, revision)
        whole = played(BY_CODE[turn.record.code])
        for cell in whole.moves[len(turn.record.moves) :]:
            turn = await services[Playing].place(actor, turn, cell, sure=True)
        assert (turn.record.result, turn.record.score) == (whole.outcome, whole.score)


async def test_games_from_before_the_rankings_are_ranked(restore):
    services, _ = await restore("0001")
    ranking = await services[Rankings].ranking(Actor(101, "One", 11, 1), Leaderboard.FORM, Period.ALL)
    assert [(s.user_id, s.points, s.games) for s in ranking.page.standings] == [(101, 18, 2), (102, 0, 2)]


async def test_a_stored_review_and_settings_still_read(restore):
    services, _ = await restore("0003")
    actor = Actor(1, "One", 11, 100)
    turn = await services[Dailies].open(actor)
    finished = await services[Reviewing].own(actor, turn.record.id)
    assert (await services[Reviewing].review(actor, finished)).end == turn.record.score
    assert services.workers.slow.pid is None
    assert (await services[PlayerSettings].of(1)).theme == "town"
    assert (await services[Venues].server(actor)).public_channels == (11, 5100)


async def test_a_race_a_vote_and_a_table_in_progress_go_on(restore):
    services, path = await restore("0012")
    with closing(sqlite3.connect(path)) as raw:
        [(race_id, server_id, channel_id)] = raw.execute("SELECT id, server_id, channel_id FROM races")
        [(vote_id,)] = raw.execute("SELECT id FROM vote_games")
        players = raw.execute("SELECT user_id, name FROM racers ORDER BY name").fetchall()
    one, two = (Actor(user_id, name, channel_id, server_id) for user_id, name in players)

    for racer in (one, two):
        await services[Playing].resign(racer, await services[Racing].play(racer, race_id), sure=True)
    sheet = await services[Races].sheet(race_id)
    assert (sheet.race.stage, sheet.race.round) == ("over", 2)

    poll = await services[Voting].poll(vote_id)
    await services[Voting].vote(two, vote_id, 1, poll.votes[0].cell)
    assert (await services[Voting].poll(vote_id)).record.moves == played(BY_CODE[poll.record.code]).moves[:2]

    table = await services[Posts].table(server_id, 69)
    assert [standing.name for standing in table.results.finished] == ["One"]
    assert (await outbox.get(services.database.reads, TABLE_MESSAGE.of(server_id, 69))).state is State.POSTED


async def test_a_duels_message_is_still_kept_true(restore):
    with closing(sqlite3.connect(":memory:")) as old:
        old.executescript(DUMPS[0].with_stem("0003").read_text())
        duels = old.execute("SELECT id, channel_id, message_id, outdated FROM duels").fetchall()
    services, _ = await restore("0003")
    assert duels
    for duel_id, *was in duels:
        message = await outbox.get(services.database.reads, DUEL_MESSAGE.of(duel_id))
        assert [message.channel_id, message.message_id, message.outdated] == was


async def test_the_migrations_make_the_tables_that_the_queries_expect(database, database_target):
    async with maintenance(database_target, write=False) as connection:
        assert (
            await connection.run_sync(lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)) == []
        )


async def test_timers_and_messages_that_were_pending_carry_over(tmp_path):
    path = tmp_path / "old.db"
    with closing(sqlite3.connect(path)) as raw:
        raw.executescript(DUMPS[0].with_stem("0012").read_text())
        [(duel_id, channel_id, user_id)] = raw.execute(
            "SELECT id, channel_id, challenger_id FROM duels WHERE stage = 'accepted'"
        )
        raw.executescript(
            f"""
            INSERT INTO duel_notices VALUES ({duel_id}, {user_id}, 5, 0);
            INSERT INTO post_timers VALUES (7, 'season', 1, 70, 9, 0, 0, 0), (7, 'role', 0, NULL, 9, 0, 1, 0);
            INSERT INTO messages VALUES ('welcome', 7, 0, 70, NULL, 'unsent', 1, 3, 0, 0, 0, 0, NULL, NULL);
            INSERT INTO messages VALUES ('welcome', 8, 0, 80, NULL, 'unconfirmed', 1, 3, 0, 0, 0, 0, NULL, NULL);
            INSERT INTO spent_attempts VALUES (5, 69);
            INSERT INTO reminders (user_id, zone, hour, language, due_at, ignored)
                VALUES (5, 'UTC', 9, 'en', 9, 0);
            """
        )
        known = set(raw.execute("SELECT topic, subject_id, part, channel_id, message_id, token FROM messages"))
    await (await open_database(str(path))).close()
    with closing(sqlite3.connect(path)) as raw:
        assert known < set(raw.execute("SELECT topic, subject_id, part, channel_id, message_id, token FROM outbox"))
        assert set(raw.execute("SELECT topic, channel_id, user_id, state FROM outbox WHERE message_id IS NULL")) == {
            ("duel notice", channel_id, user_id, "unsent"),
            ("season", 70, None, "awaited"),
            ("welcome", 70, None, "unsent"),
            ("welcome", 80, None, "awaited"),
        }
        assert len(set(raw.execute("SELECT nonce FROM outbox"))) == len(known) + 2
        kinds = {kind for (kind,) in raw.execute("SELECT kind FROM timers")}
    assert kinds <= {*WIRING.jobs, *(job.timer.kind for job in outbox_jobs(WIRING))}
    assert kinds >= {"duel notice", "welcome", "expiry", "duel lapse", "race deadline", "vote turn", "reminder"}
    assert kinds >= {"daily post", "table changes", "season end", "champion role", "spent attempts", "review backlog"}
