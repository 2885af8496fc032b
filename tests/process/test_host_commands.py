"""Backups, copies and monitoring, around a bot that is serving games."""

import asyncio
import copy
import shutil
import sqlite3
from contextlib import closing

from tests.data.test_providers import through_pgbouncer
from tests.loopback import TOKEN, Crowd, Player, eventually
from tests.loopback.crowd import game_of
from tests.loopback.kills import stored_moves
from tests.loopback.process import CHECKOUT, FOURSQUARE
from tests.process.marks import postgres_only
from tests.process.watching import Monitor


async def test_a_backup_made_under_load_is_restored_and_played_on(discord, host, bot, sqlite_file):
    ada, crowd = Player(discord), Crowd(discord, 100)
    board = await ada.command("play")
    board = await ada.click(board, board.safe_cells[0])
    leaver = Player(discord)
    deleted = game_of(await leaver.command("play"))
    await crowd.at_rate(50, 0.2)

    backup = await host((*FOURSQUARE, "backup", "safe.db")).spawn()
    finished = asyncio.create_task(backup.exited())
    while not finished.done():
        await crowd.at_rate(50, 0.2)
    assert await finished == 0, backup.log
    assert crowd.refused == 0
    await eventually(lambda: list(sqlite_file.parent.glob("backups/*-daily.db")))
    await leaver.click(await leaver.command("privacy delete"), "Delete")
    await bot.kill()

    final = await stored_moves(str(sqlite_file))
    not_agreed = await host((*FOURSQUARE, "restore", "safe.db")).spawn()
    assert await not_agreed.exited() == 1
    assert "Nothing was changed" in not_agreed.log
    restore = await host((*FOURSQUARE, "restore", "--yes", "safe.db")).spawn()
    assert await restore.exited() == 0, restore.log
    (replaced,) = sqlite_file.parent.glob("backups/*-replaced.db")
    assert await stored_moves(str(replaced)) == final
    restored = await stored_moves(str(sqlite_file))
    assert len(restored) > 1
    assert deleted in await stored_moves(str(sqlite_file.with_name("safe.db")))
    assert deleted not in restored
    assert all(final[game][: len(moves)] == moves for game, moves in restored.items())

    await bot.start()
    next_board = await ada.click(board, board.safe_cells[0])
    assert "older board" not in next_board.text
    assert "Review" in (await ada.finish(next_board)).buttons


@postgres_only
async def test_a_game_begun_on_sqlite_goes_on_in_postgres(discord, host, bot, database_target):
    ada = Player(discord)
    board = await ada.command("play")
    await bot.stop()
    copier = await host((*FOURSQUARE, "copy-database", database_target)).spawn()
    assert await copier.exited() == 0, copier.log
    assert "Copied and verified" in copier.log
    assert database_target not in copier.log or "@" not in database_target

    await host(FOURSQUARE_DATABASE=database_target).start()
    await ada.click(board, board.safe_cells[0])
    assert await stored_moves(database_target) == {game_of(board): board.safe_cells[:1]}
    assert discord.portal.command_syncs == 1


async def test_metrics_count_clicks_and_name_nobody(discord, host):
    monitor, public = Monitor(), Monitor()
    await host(FOURSQUARE_METRICS_ADDRESS=monitor.address, PORT=public.address.partition(":")[2]).start()
    ada = Player(discord, name="Lovelace")
    board = await ada.command("play", deal="my own deal")
    await ada.click(board, board.safe_cells[0])
    await (await ada.send_custom_id(board, "made up by Lovelace"))

    await monitor.reaches(3, "foursquare_interactions_total")
    assert await monitor.value("foursquare_interactions_total", kind="place", outcome="ok") == 1
    assert await monitor.value("foursquare_interaction_seconds_count") == 3
    assert await monitor.value("foursquare_gateway_up", shard="0") == 1
    assert await monitor.value("foursquare_servers") == len(discord.gateway.servers)
    await monitor.finds()
    await public.finds()
    assert [(await public.get(path))[0] for path in ("/metrics", "/")] == [404, 404]
    _, page = await monitor.get("/metrics")
    assert 'foursquare_queue_depth{queue="interactions"} 0' in page
    for secret in ("Lovelace", "my own deal", ada.id, ada.place.server_id, game_of(board), TOKEN):
        assert str(secret) not in page

    second = await host(FOURSQUARE_METRICS_ADDRESS=monitor.address, FOURSQUARE_DATABASE="other.db").spawn()
    assert await second.exited() == 1
    assert "Set FOURSQUARE_METRICS_ADDRESS to a free port" in second.log.splitlines()[-1]


@postgres_only
async def test_twenty_games_at_once_through_pgbouncer(discord, host, database_target):
    pooled = through_pgbouncer(database_target, "transaction")
    bot = await host(FOURSQUARE_DATABASE=pooled).start()

    async def play(player: Player) -> None:
        board = await player.command("play")
        for _ in range(3):
            board = await player.click(board, board.safe_cells[0])

    await asyncio.gather(*(play(Player(discord)) for _ in range(20)))
    assert [len(moves) for moves in (await stored_moves(database_target)).values()] == [3] * 20
    assert "ERROR" not in bot.log


async def test_an_upgrade_with_backups_that_fail_a_second_run_and_commands_that_others_changed(
    discord, host, sqlite_file
):
    async def doctor() -> dict[str, str]:
        process = await host((*FOURSQUARE, "doctor"), FOURSQUARE_METRICS_ADDRESS=monitor.address).spawn()
        assert await process.exited() == 1
        return {line.split()[1]: line for line in process.log.splitlines()}

    with closing(sqlite3.connect(sqlite_file)) as connection:
        connection.executescript((CHECKOUT / "tests/data/formats/0003.sql").read_text())
    launch = {"id": "7", "type": 4, "name": "launch", "description": "", "handler": 2, "integration_types": [0]}
    discord.portal.commands = [launch]
    monitor, folder = Monitor(), sqlite_file.with_name("backups")
    bot = await host(FOURSQUARE_METRICS_ADDRESS=monitor.address).start()
    (backup,) = folder.iterdir()
    assert backup.name.endswith("-format-0003.db")
    assert await monitor.value("foursquare_backup_timestamp_seconds") > 0
    assert {"launch", "play"} <= {command["name"] for command in discord.portal.commands}

    second = await host().spawn()
    assert await second.exited() == 1
    (line,) = second.log.splitlines()
    assert "already running" in line

    await bot.kill()
    shutil.rmtree(folder)
    folder.touch()
    synced = copy.deepcopy(discord.portal.commands)
    next(command for command in discord.portal.commands if command["name"] == "place")["options"] = []
    await bot.start()
    assert [command.get("options") for command in discord.portal.commands] == [c.get("options") for c in synced]
    await monitor.reaches(1, "foursquare_backup_failures_total")
    assert "The backup failed" in bot.log

    discord.portal.commands = [command for command in discord.portal.commands if command["name"] != "play"]
    report = await doctor()
    assert [subject for subject, line in report.items() if line.startswith("FAULT")] == ["backups"]
    assert "differ from this version's: /play." in report["commands"]
    assert "The running bot reports gateway: up, database: up" in report["metrics"]
