"""A player's deletion holds through a restore, and is on record no longer than it must be."""

import shutil
from datetime import timedelta
from pathlib import Path

import pytest

from bot.core.erasure import Erasure
from bot.core.refusals import Refusal
from bot.features.daily.service import Dailies
from bot.hosting.commands import storage
from data import champions, duel_pings, privacy
from data.champions import Holder
from tests.bot.features.races.test_service import started
from tests.bot.playing import win_daily
from tests.bot.posting import post_here, wait
from tests.bot.reading import text
from tests.bot.restores.host import Host, has_games, query


@pytest.mark.parametrize("survivor", ["database", "folder", "folder elsewhere"])
async def test_a_deletion_holds_and_the_table_and_the_role_follow(world, host, ada, bo, survivor, tmp_path):
    await post_here(world)
    for player in (ada, bo):
        await win_daily(world.services, player)
    await wait(world, minutes=1)
    await champions.hold(world.database.writes, Holder(world.guild.id, ada.user_id, 7))
    backup = await host.back_up()
    await world.services[Erasure].delete(ada.user_id)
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
    await world.services[Erasure].delete(ada.user_id)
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
    await world.services[Erasure].delete(ada.user_id)
    await host.restore(backup)
    assert not await has_games(world, ada)


async def test_the_id_and_the_replaced_database_age_out_with_the_backups(world, host, ada, tmp_path, capsys):
    await world.one.slash("play")
    backup = (await host.next_day()).path
    forgotten = shutil.copy(backup, tmp_path / "forgotten.db")
    world.clock.advance(hours=1)
    await host.restore(backup)
    await world.services[Erasure].delete(ada.user_id)
    await host.next_day()
    [record] = host.rotation.folder.glob("*-deletion-*")
    assert record.read_text() == f"{ada.user_id}\n"
    assert len(host.files_that_name(ada)) == 3
    await host.next_day()
    assert host.files_that_name(ada) == []
    assert len(list(host.rotation.folder.iterdir())) == 2

    await host.restore(forgotten)
    assert "too old to be made again: 1" in capsys.readouterr().out


async def test_without_automatic_backups_an_id_is_kept_only_for_the_hosts_own(world, ada, bo, tmp_path):
    host, own = await Host(world, keep=0).start(), tmp_path / "mine.db"
    for player in (world.one, world.two):
        await player.slash("play")
    await world.services[Erasure].delete(bo.user_id)
    assert not host.rotation.folder.exists()
    await storage.backup(world.path, str(own))
    await world.services[Erasure].delete(ada.user_id)
    await host.next_day()
    await host.restore(own)
    assert not await has_games(world, ada)
    own.unlink()
    await host.next_day()
    assert host.files_that_name(ada) == []


async def test_deleting_twice_is_recorded_once_although_a_backup_has_the_player(world, host, ada):
    await world.one.slash("play")
    await host.back_up()
    for _ in range(2):
        await world.services[Erasure].delete(ada.user_id)
    assert len(host.rotation.deletions.files()) == 1


async def test_a_player_who_was_only_challenged_is_erased_too(world, bo):
    await world.one.slash("duel", opponent=world.two.actor)
    await duel_pings.expire(world.database.writes, world.clock() + timedelta(days=2))
    await world.services[Erasure].delete(bo.user_id)
    assert query(world.path, "SELECT * FROM duels WHERE opponent_name = 'Two'") == []


async def test_a_deletion_locks_the_race_that_the_player_is_in(world, ada, bo):
    race_id = await started(world.services, ada, bo)
    assert await privacy.locks(world.database.reads, bo.user_id) >= {bo.user_id, bo.server_id, race_id}
