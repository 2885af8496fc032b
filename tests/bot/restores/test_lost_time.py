"""A restore gives the backup as it was, and says what that loses. It gives no second try, and repeats no post."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from bot.core.erasure import Erasure
from bot.core.preferences import PlayerSettings
from bot.core.refusals import Refusal
from bot.features.daily.service import Dailies
from bot.features.play.service.dealing import Dealing
from bot.features.play.service.playing import Playing
from bot.features.races.service.races import Races
from bot.features.races.service.racing import Racing
from bot.features.reminders.service import Reminders
from bot.features.together.service import Voting
from bot.hosting import HostError
from bot.hosting.commands.restore import restore
from data import champions, facts, outbox, servers
from data.champions import Holder
from data.day_tables import TABLE_MESSAGE
from data.games import Kind
from data.rankings import excused, membership
from data.rankings.tables import strikes
from data.servers import Server
from data.upkeep.recount import miscounted
from tests.bot.conftest import DAY, daily_game
from tests.bot.features.races.test_service import started
from tests.bot.playing import play, win_daily
from tests.bot.posting import post_here, requests, wait
from tests.bot.restores.host import has_games, query
from tests.loopback.process import CHECKOUT
from tests.samples import WINS, played


async def test_it_says_what_would_be_lost_and_changes_nothing_unless_the_host_agrees(world, host, ada, bo, capsys):
    await membership.set_hidden(world.database.writes, ada.server_id, 7, "Shown again", True)
    backup = await host.back_up()
    await win_daily(world.services, ada)
    await wait(world, minutes=1)
    await world.two.slash("play")
    await membership.set_hidden(world.database.writes, ada.server_id, 7, "Shown again", False)
    await membership.set_hidden(world.database.writes, ada.server_id, bo.user_id, "Two", True)
    await world.services[PlayerSettings].change(bo, text_only=True)
    await servers.put(world.database.writes, Server(ada.server_id, zone="Asia/Tokyo"))
    await world.stop_bot()
    with closing(sqlite3.connect(world.path)) as connection, connection:
        values = ", ".join("id" if column.name == "game_id" else "1" for column in strikes.c)
        connection.execute(f"INSERT INTO strikes SELECT {values} FROM games WHERE kind = 'daily'")

    with pytest.raises(HostError, match="--yes"):
        await restore(world.path, str(backup), world.clock())
    await world.env.restart_bot(await world.new_bot())
    assert capsys.readouterr().out.splitlines()[1:] == [
        "  Games that were begun or played on: 2",
        "  Results that were struck or put back: 1",
        "  Players who were hidden or shown again: 2",
        "  Servers whose settings or seasons changed: 1",
        "  Players whose settings changed: 1",
    ]
    assert await has_games(world, ada)
    assert list(host.rotation.folder.iterdir()) == [backup]


async def test_a_restore_that_loses_nothing_asks_nothing_and_unranks_nothing(world, host, ada):
    await world.one.slash("play")
    await world.one.slash("daily")
    backup = await host.back_up()
    await world.stop_bot()
    await restore(world.path, str(backup), world.clock())
    await world.env.restart_bot(await world.new_bot())
    assert query(world.path, "SELECT * FROM games") == query(backup, "SELECT * FROM games")


async def test_a_database_of_a_newer_version_is_not_replaced_unasked(tmp_path, migrated_file):
    database = shutil.copy(migrated_file, tmp_path / "newer.db")
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(HostError, match="--yes"):
        await restore(str(database), str(migrated_file))
    await restore(str(database), str(migrated_file), agreed=True)
    assert query(database, "SELECT * FROM alembic_version") != [("9999",)]


@pytest.mark.parametrize(
    ("present", "bos_game"),
    [("sound", Kind.FREE), *((fate, Kind.PRACTICE) for fate in ("gone", "restored", "deleted from", "older"))],
)
async def test_a_game_whose_cards_may_have_been_seen_goes_on_as_practice(
    world, host, ada, bo, deals, present, bos_game
):
    await facts.secret(world.database)
    deals.extend(win["code"] for win in WINS[-2:])
    board, moves = await world.one.slash("play"), played(WINS[-2]).moves
    older = await host.back_up()
    await world.two.slash("play")
    await world.services[PlayerSettings].change(leaver := replace(bo, user_id=7), text_only=True)
    backup = await host.back_up()
    [(game_id,)] = query(backup, f"SELECT id FROM games WHERE user_id = {ada.user_id}")
    await play(world.services, ada, await world.services[Playing].clicked(ada, game_id, 0), moves)
    if present == "restored":
        await host.restore(backup)
    if present == "deleted from":
        await world.services[Erasure].delete(leaver.user_id)
    fates = {"gone": Path(world.path).unlink, "older": lambda: shutil.copy(older, world.path)}
    await host.restore(backup, fates.get(present, lambda: None))

    await world.one.play_through(board, moves)
    assert set(query(world.path, "SELECT user_id, kind, result FROM games")) == {
        (ada.user_id, Kind.PRACTICE, "won"),
        (bo.user_id, bos_game, None),
    }
    assert query(world.path, "SELECT * FROM entries") == []


async def test_of_several_games_in_one_venue_the_newest_goes_on_and_all_are_kept(world, host, ada):
    for command, options in (("play", {"deal": "picnic"}), ("daily", {})):
        await world.one.slash(command, **options)
        world.clock.advance(minutes=1)
    await host.restore(await host.back_up(), Path(world.path).unlink)
    found = query(world.path, "SELECT kind, result FROM games ORDER BY started_at")
    assert found == [("practice", "resigned"), ("practice", None)]


async def test_what_waited_in_the_backups_outbox_is_not_sent(world, host, ada):
    await win_daily(world.services, ada)
    await wait(world, minutes=1)
    async with world.database.transaction() as session:
        await outbox.remove(session, key := TABLE_MESSAGE.of(ada.server_id, DAY))
        await outbox.post(session, key, ada.channel_id)
    await host.restore(await host.back_up())
    assert await wait(world, minutes=1) == []


@pytest.mark.parametrize("present", ["sound", "gone"])
async def test_a_lost_day_gives_no_second_try_costs_no_streak_and_repeats_no_message(world, host, ada, bo, present):
    await post_here(world)
    await world.services[Reminders].set_hour(bo, "en", 14)
    await win_daily(world.services, ada)
    await world.two.click(await world.one.slash("duel", opponent=world.two.actor), "Accept")
    await world.one.slash("race", rounds=2, minutes=600)
    [race] = await world.services[Races].joined(ada)
    await world.services[Racing].join(bo, race.id)
    await world.services[Racing].start(ada, race.id)
    await world.services[Racing].play(ada, race.id)
    await wait(world, minutes=1)
    backup = await host.back_up()
    for _ in range(2):
        await wait(world, days=1)
        seen = (await win_daily(world.services, ada)).record
        await wait(world, minutes=1)
    sent = requests(world, "POST", "/messages")

    await host.restore(backup, Path(world.path).unlink if present == "gone" else lambda: None)
    await wait(world, minutes=1)
    await wait(world, minutes=1)
    assert requests(world, "POST", "/messages") == sent
    assert query(world.path, "SELECT * FROM games WHERE result IS NULL AND kind != 'practice'") == []
    assert (await world.services[Dailies].open(ada)).record.deck != seen.deck
    assert (await excused.of_player(world.database.reads, ada.user_id)) >= {DAY + 1, DAY + 2}
    assert await miscounted(world.path) == []


async def test_a_daily_that_was_played_on_in_the_lost_time_gives_no_result(world, host, ada, bo):
    turn = await world.services[Dailies].open(ada)
    backup = await host.back_up()
    await play(world.services, ada, turn, daily_game(DAY).moves)
    await win_daily(world.services, bo)
    await host.restore(backup)
    for player in (ada, bo):
        with pytest.raises(Refusal):
            await world.services[Dailies].open(player)


async def test_the_lost_time_starts_at_the_last_thing_in_the_backup(world, host, capsys):
    await world.one.slash("play")
    world.clock.advance(hours=1)
    await world.one.resign()
    backup = await host.back_up()
    world.clock.advance(days=2)
    await host.restore(backup)
    assert "from 2026-03-10 16:00 UTC" in capsys.readouterr().out


async def test_a_database_that_is_behind_the_backup_vouches_for_no_game(world, host, ada, bo):
    await world.two.slash("play")
    turn = await world.services[Dealing].play(ada)
    older = await host.back_up()
    await play(world.services, ada, turn, turn.game.placements()[:1])
    await host.restore(await host.back_up(), lambda: shutil.copy(older, world.path))
    assert query(world.path, "SELECT DISTINCT kind FROM games") == [("practice",)]


async def test_a_role_that_was_given_in_the_lost_time_is_still_known(world, host, bo):
    backup = await host.back_up()
    await champions.hold(world.database.writes, holder := Holder(world.guild.id, bo.user_id, 7))
    await host.restore(backup)
    assert await champions.held_by(world.database.reads, bo.user_id) == [holder]


async def test_an_older_format_is_compared_and_kept_as_it_was(tmp_path, clock, capsys):
    database, backup = tmp_path / "old.db", tmp_path / "backup.db"
    for path in (database, backup):
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript((CHECKOUT / "tests/data/formats/0012.sql").read_text())
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("INSERT INTO tutorials (user_id) VALUES (42)")
    await restore(str(database), str(backup), clock(), agreed=True)
    [kept] = tmp_path.glob("backups/*")
    assert "Other records" in capsys.readouterr().out
    assert query(kept, "SELECT * FROM alembic_version") == [("0012",)]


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


async def test_nothing_carries_over_from_a_database_that_was_started_apart(world, host, bo):
    backup = await host.back_up()
    await champions.hold(world.database.writes, Holder(world.guild.id, bo.user_id, 7))
    await facts.put(world.database.writes, facts.SECRET, "another")
    await host.restore(backup)
    assert await champions.held_by(world.database.reads, bo.user_id) == []
