"""Each file in `formats` is a dump of a database that the code of that format wrote. Add one with each migration."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from bot.services.actor import Actor
from bot.services.all import Services
from bot.services.standings import Leaderboard, Period
from data import messages, open_database
from data.day_tables import TABLE_MESSAGE
from data.duels import DUEL_MESSAGE
from data.messages import State
from data.schema import metadata
from data.upkeep.maintenance import maintenance
from data.upkeep.migrate import formats
from tests.samples import RECORDS, played

DUMPS = sorted((Path(__file__).parent / "formats").glob("*.sql"))
BY_CODE = {record["code"]: record for record in RECORDS}


# Columns that a migration has moved or dropped.
MOVED = {("games", "unseen"), ("duels", "message_id"), ("duels", "outdated")}


def rows(path, columns=None):
    """Every row of every table, in the given columns of each or else all of them."""
    with closing(sqlite3.connect(path)) as raw:
        names = [name for (name,) in raw.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        columns = columns or {name: [c[1] for c in raw.execute(f"PRAGMA table_info({name})")] for name in names}
        columns = {name: [c for c in kept if (name, c) not in MOVED] for name, kept in columns.items()}
        columns.pop("alembic_version", None)
        return columns, {
            name: set(raw.execute(f"SELECT {', '.join(kept)} FROM {name}")) for name, kept in columns.items()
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
        assert rows(path, columns)[1] == before
        return Services(opened[0], lambda: datetime(2026, 3, 10, 16, tzinfo=UTC)), path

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
        turn = await services.playing.clicked(actor, game_id, revision)
        whole = played(BY_CODE[turn.record.code])
        for cell in whole.moves[len(turn.record.moves) :]:
            turn = await services.playing.place(actor, turn, cell, sure=True)
        assert (turn.record.result, turn.record.score) == (whole.outcome, whole.score)


async def test_games_from_before_the_rankings_are_ranked(restore):
    services, _ = await restore("0001")
    ranking = await services.standings.ranking(Actor(101, "One", 11, 1), Leaderboard.FORM, Period.ALL)
    assert [(s.user_id, s.points, s.games) for s in ranking.page.standings] == [(101, 18, 2), (102, 0, 2)]


async def test_a_stored_review_and_settings_still_read(restore):
    services, _ = await restore("0003")
    actor = Actor(1, "One", 11, 100)
    turn = await services.dailies.open(actor)
    assert (await services.reviewing.review(actor, turn.record.id)).review.end == turn.record.score
    assert services.workers.slow.pid is None
    assert (await services.accounts.preferences(1)).theme == "town"
    assert (await services.admin.server(actor)).public_channels == (11, 5100)


async def test_a_race_a_vote_and_a_table_in_progress_go_on(restore):
    services, path = await restore("0012")
    with closing(sqlite3.connect(path)) as raw:
        [(race_id, server_id, channel_id)] = raw.execute("SELECT id, server_id, channel_id FROM races")
        [(vote_id,)] = raw.execute("SELECT id FROM vote_games")
        players = raw.execute("SELECT user_id, name FROM racers ORDER BY name").fetchall()
    one, two = (Actor(user_id, name, channel_id, server_id) for user_id, name in players)

    for racer in (one, two):
        await services.playing.resign(racer, await services.races.play(racer, race_id), sure=True)
    sheet = await services.races.sheet(race_id)
    assert (sheet.race.stage, sheet.race.round) == ("over", 2)

    poll = await services.voting.poll(vote_id)
    await services.voting.vote(two, vote_id, 1, poll.votes[0].cell)
    assert (await services.voting.poll(vote_id)).record.moves == played(BY_CODE[poll.record.code]).moves[:2]

    table = await services.posts.table(server_id, 69)
    assert [standing.name for standing in table.results.page.standings] == ["One"]
    assert (await messages.get(services.database.reads, TABLE_MESSAGE.of(server_id, 69))).state is State.POSTED


async def test_a_duels_message_is_still_kept_true(restore):
    with closing(sqlite3.connect(":memory:")) as old:
        old.executescript(DUMPS[0].with_stem("0003").read_text())
        duels = old.execute("SELECT id, channel_id, message_id, outdated FROM duels").fetchall()
    services, _ = await restore("0003")
    assert duels
    for duel_id, *was in duels:
        message = await messages.get(services.database.reads, DUEL_MESSAGE.of(duel_id))
        assert [message.channel_id, message.message_id, message.due_at is not None] == was


async def test_the_migrations_make_the_tables_that_the_queries_expect(database, database_target):
    async with maintenance(database_target, write=False) as connection:
        assert (
            await connection.run_sync(lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)) == []
        )
