"""Backups, copies and monitoring, around a bot that is serving games."""

import asyncio

from tests.loopback import TOKEN, Crowd, Player
from tests.loopback.crowd import game_of
from tests.loopback.kills import stored_moves
from tests.loopback.process import FOURSQUARE
from tests.process.marks import postgres_only
from tests.process.watching import Monitor


async def test_a_backup_made_under_load_is_restored_and_played_on(discord, host, bot, sqlite_file):
    ada, crowd = Player(discord), Crowd(discord, 100)
    board = await ada.command("play")
    board = await ada.click(board, board.safe_cells[0])

    backup = await host((*FOURSQUARE, "backup", "safe.db")).spawn()
    finished = asyncio.create_task(backup.exited())
    while not finished.done():
        await crowd.at_rate(50, 0.2)
    assert await finished == 0, backup.log
    assert crowd.refused == 0
    await bot.kill()

    final = await stored_moves(str(sqlite_file))
    for file in sqlite_file.parent.glob("foursquare.db*"):
        file.unlink()
    sqlite_file.with_name("safe.db").rename(sqlite_file)
    restored = await stored_moves(str(sqlite_file))
    assert len(restored) > 1
    assert all(final[game][: len(moves)] == moves for game, moves in restored.items())

    await bot.start()
    next_board = await ada.click(board, board.safe_cells[0])
    assert "older board" not in next_board.text
    assert "Play again" in (await ada.finish(next_board)).buttons


@postgres_only
async def test_a_game_begun_on_sqlite_goes_on_in_postgres(discord, host, bot, database_target):
    ada = Player(discord)
    board = await ada.command("play")
    await bot.stop()
    copy = await host((*FOURSQUARE, "copy-database", database_target)).spawn()
    assert await copy.exited() == 0, copy.log
    assert "100%" in copy.log
    assert database_target not in copy.log or "@" not in database_target

    await host(FOURSQUARE_DATABASE=database_target).start()
    await ada.click(board, board.safe_cells[0])
    assert await stored_moves(database_target) == {game_of(board): board.safe_cells[:1]}
    assert discord.portal.command_syncs == 1


async def test_metrics_count_clicks_and_name_nobody(discord, host):
    monitor = Monitor()
    await host(FOURSQUARE_METRICS_ADDRESS=monitor.address).start()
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
    _, page = await monitor.get("/metrics")
    assert 'foursquare_queue_depth{queue="interactions"} 0' in page
    for secret in ("Lovelace", "my own deal", ada.id, ada.place.server_id, game_of(board), TOKEN):
        assert str(secret) not in page

    second = await host(FOURSQUARE_METRICS_ADDRESS=monitor.address).spawn()
    assert await second.exited() == 1
    assert "Set FOURSQUARE_METRICS_ADDRESS to a free port" in second.log.splitlines()[-1]
