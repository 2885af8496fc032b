"""A restore brings back no deleted player, gives no second try, and repeats no post."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from bot.core.refusals import Refusal
from bot.features.account.service.accounts import Accounts
from bot.features.admin.service.admin import Admin
from bot.features.champions.service import Champions
from bot.features.daily.service import Dailies, DailyReason
from bot.features.play.service.playing import Playing
from bot.features.races.service.races import Races
from bot.features.reminders.service import Reminders
from bot.features.together.service import Voting
from bot.hosting.backups import Backups
from bot.hosting.commands import storage
from bot.hosting.commands.restore import restore
from data import champions, facts, games, servers
from data.champions import Holder
from data.servers import Server
from data.upkeep.rotation import Rotation
from tests.bot.conftest import DAY, daily_game
from tests.bot.features.races.test_service import started
from tests.bot.playing import play, win_daily
from tests.bot.posting import actor_of, post_here, wait
from tests.bot.reading import text
from tests.loopback.process import CHECKOUT


class Host:
    """Does for the world's bot what `foursquare run` does."""

    def __init__(self, world, keep):
        self.world, self.rotation = world, Rotation(Path(world.path), keep)

    async def start(self):
        self.backups = await Backups.open(self.world.services, self.rotation.keep, self.rotation)
        return self

    async def next_day(self):
        self.world.clock.advance(days=1)
        await self.backups.tend()
        return self.rotation.latest(self.world.clock())

    async def back_up(self):
        return await self.rotation.make(self.world.clock())

    async def restore(self, backup, meanwhile=lambda: None):
        await self.world.stop_bot()
        meanwhile()
        await restore(self.world.path, str(backup), self.world.clock())
        await self.world.env.restart_bot(await self.world.new_bot())
        await self.start()

    def files_that_name(self, player):
        """An ID is stored as text in the record of deletions, and as a number in a database."""
        forms = (str(player.user_id).encode(), player.user_id.to_bytes(8))
        return [path for path in self.rotation.folder.glob("*") if any(form in path.read_bytes() for form in forms)]


@pytest.fixture
async def host(world):
    return await Host(world, keep=2).start()


@pytest.fixture
def ada(world):
    return actor_of(world, world.one)


@pytest.fixture
def bo(world):
    return actor_of(world, world.two)


async def has_games(world, player):
    return await games.has_any(world.database.reads, player.user_id)


@pytest.mark.parametrize("survivor", ["database", "folder", "folder elsewhere"])
async def test_a_deletion_holds_and_the_table_and_the_role_follow(world, host, ada, bo, survivor, tmp_path):
    await post_here(world)
    for player in (ada, bo):
        await win_daily(world.services, player)
    await wait(world, minutes=1)
    await champions.hold(world.database.writes, Holder(world.guild.id, ada.user_id, 7))
    backup = await host.back_up()
    await world.services[Accounts].delete(ada)
    if survivor == "folder elsewhere":
        backup = backup.parent.rename(tmp_path / "rescued") / backup.name
    await host.restore(backup, lambda: survivor == "database" or Path(world.path).unlink())

    assert (await has_games(world, ada), await has_games(world, bo)) == (False, True)
    assert [holder.erased for holder in await champions.held_by(world.database.reads, ada.user_id)] == [True]
    with pytest.raises(Refusal):
        await world.services[Dailies].open(ada)
    assert await wait(world, minutes=1) == []
    [table] = map(text, world.posts())
    assert ("One" in table, "Two" in table) == (False, True)


async def test_a_player_who_came_back_stays_in_the_later_backup_only(world, host, ada):
    await world.one.slash("play")
    earlier = await host.back_up()
    await world.services[Accounts].delete(ada)
    await world.one.slash("play")
    later = await host.back_up()
    for backup, stays in ((later, True), (earlier, False), (later, True)):
        await host.restore(backup)
        assert await has_games(world, ada) == stays


async def test_a_deletion_after_a_fresh_start_holds_in_the_old_databases_backup(world, host, ada):
    await world.one.slash("play")
    backup = (await host.next_day()).path
    await world.stop_bot()
    Path(world.path).unlink()
    await world.env.restart_bot(await world.new_bot())
    await host.start()
    await world.services[Accounts].delete(ada)
    await host.restore(backup)
    assert not await has_games(world, ada)


async def test_the_id_and_the_replaced_database_age_out_with_the_backups(world, host, ada, tmp_path, capsys):
    await world.one.slash("play")
    backup = (await host.next_day()).path
    forgotten = shutil.copy(backup, tmp_path / "forgotten.db")
    world.clock.advance(hours=1)
    await host.restore(backup)
    await world.services[Accounts].delete(ada)
    await host.next_day()
    [record] = host.rotation.folder.glob("*-deletion-*")
    assert record.read_text() == f"{ada.user_id}\n"
    assert len(host.files_that_name(ada)) == 3
    await host.next_day()
    assert host.files_that_name(ada) == []
    assert len(list(host.rotation.folder.iterdir())) == 2

    await host.restore(forgotten)
    assert "Players whose data is back: up to 1." in capsys.readouterr().out


async def test_without_automatic_backups_an_id_is_kept_only_for_the_hosts_own(world, ada, bo, tmp_path):
    host, own = await Host(world, keep=0).start(), tmp_path / "mine.db"
    for player in (world.one, world.two):
        await player.slash("play")
    await world.services[Accounts].delete(bo)
    assert not host.rotation.folder.exists()
    await storage.backup(world.path, str(own))
    await world.services[Accounts].delete(ada)
    await host.next_day()
    await host.restore(own)
    assert not await has_games(world, ada)
    own.unlink()
    await host.next_day()
    assert host.files_that_name(ada) == []


async def test_attempts_posts_and_roles_carry_over(world, host, ada, bo):
    moves = daily_game(DAY).moves
    backup_before_the_table = await host.back_up()
    turn = await play(world.services, ada, await world.services[Dailies].open(ada), moves[:2])
    backup = await host.back_up()
    await play(world.services, ada, turn, moves[2:])
    await world.services[Dailies].open(bo)
    await wait(world, minutes=1)
    holder = Holder(world.guild.id, bo.user_id, 7)
    await champions.hold(world.database.writes, holder)

    await host.restore(backup)
    assert (await world.services[Dailies].open(ada)).record.score == daily_game(DAY).score
    assert await champions.held_by(world.database.reads, bo.user_id) == [holder]
    await wait(world, minutes=1)
    await host.restore(backup_before_the_table)
    for player in (ada, bo):
        with pytest.raises(Refusal) as refusal:
            await world.services[Dailies].open(player)
        assert refusal.value.reason is DailyReason.ATTEMPT_SPENT
    await win_daily(world.services, actor_of(world, world.join("Three")))
    await wait(world, minutes=1)
    [table] = world.posts()
    assert "Three" in text(table)


async def test_an_open_round_of_a_race_gives_no_second_go(world, host, ada, bo):
    race_id = await started(world.services, ada, bo, actor_of(world, world.join("Three")))
    backup = await host.back_up()
    going = await world.services[Races].play(ada, race_id)
    going = await play(world.services, ada, going, going.game.placements()[:1])
    ended = await world.services[Playing].resign(bo, await world.services[Races].play(bo, race_id), sure=True)
    await host.restore(backup)
    for player, turn in ((ada, going), (bo, ended)):
        assert (await world.services[Races].play(player, race_id)).record == turn.record


async def test_a_reminder_is_not_sent_again(world, host, ada):
    await world.services[Reminders].set_hour(ada, "en", 16)
    backup = await host.back_up()
    await wait(world, hours=1)
    sent = [request for request in world.env.http_requests if request.path.endswith("/messages")]
    assert len(sent) == 1
    await host.restore(backup)
    await wait(world, minutes=1)
    assert [request for request in world.env.http_requests if request.path.endswith("/messages")] == sent


async def test_an_older_format_carries_over_and_is_kept_as_it_was(tmp_path, clock):
    database, backup = tmp_path / "old.db", tmp_path / "backup.db"
    for path in (database, backup):
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript((CHECKOUT / "tests/data/formats/0012.sql").read_text())
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("INSERT INTO spent_attempts VALUES (42, ?)", [DAY])
    await restore(str(database), str(backup), clock())
    [kept] = tmp_path.glob("backups/*")
    with closing(sqlite3.connect(database)) as restored, closing(sqlite3.connect(kept)) as replaced:
        assert restored.execute("SELECT day FROM spent_attempts WHERE user_id = 42").fetchall() == [(DAY,)]
        assert replaced.execute("SELECT * FROM alembic_version").fetchall() == [("0012",)]


async def test_what_began_after_the_backup_leaves_no_job_that_is_retried_for_ever(world, host, ada, bo):
    backup = await host.back_up()
    await started(world.services, ada, bo)
    game = await world.services[Voting].open(ada, "en", None)
    await world.services[Voting].vote(ada, game.id, 0, game.replay().placements()[0])
    await host.restore(backup)
    await wait(world)
    with closing(sqlite3.connect(world.path)) as restored:
        assert restored.execute("SELECT kind FROM timers WHERE failures > 0").fetchall() == []
        assert restored.execute("SELECT topic FROM outbox WHERE version != written").fetchall() == []


async def test_a_server_that_came_later_keeps_its_role_and_an_ended_season_stays_ended(world, host, ada):
    await win_daily(world.services, ada)
    backup = await host.back_up()
    await servers.put(world.database.writes, later := Server(5, gives_role=True, champion_role_id=7))
    await world.services[Admin].end_season(replace(ada, manages_server=True), 1)
    await wait(world, days=1)
    await host.restore(backup)
    assert await servers.get(world.database.reads, later.id) == later
    assert (await servers.get(world.database.reads, ada.server_id)).season == 2
    assert await world.services[Champions].season_title(ada.server_id, 1)


async def test_a_database_that_was_started_apart_from_the_backup_overwrites_nothing(world, host):
    await servers.put(world.database.writes, server := Server(5, gives_role=True, champion_role_id=7))
    backup = await host.back_up()
    await facts.put(world.database.writes, "daily secret", "another")
    await servers.put(world.database.writes, Server(5))
    await host.restore(backup)
    assert await servers.get(world.database.reads, server.id) == server
