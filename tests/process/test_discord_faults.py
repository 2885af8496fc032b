"""Discord's REST API and gateway, failing in each way that its documentation names."""

import asyncio

import pytest

from tests.loopback import CALLBACK, HANG_UP, TOKEN, Player, eventually
from tests.loopback.crowd import game_of
from tests.loopback.kills import stored_moves
from tests.process.watching import Monitor


async def test_a_rate_limit_a_server_error_or_a_closed_connection_is_got_over(discord, bot, sqlite_file):
    ada = Player(discord)
    board, cells = await ada.command("play"), []
    for status in (429, 500, 503, HANG_UP):
        fault = discord.fail(CALLBACK, status)
        cells.append(board.safe_cells[0])
        board = await ada.click(board, cells[-1])
        assert fault.hits == 1
        assert "board.png" in board.files
    assert await stored_moves(str(sqlite_file)) == {game_of(board): cells}
    assert "Traceback" not in bot.log


async def test_an_answer_that_arrived_counts_although_its_receipt_was_lost(discord, host, sqlite_file):
    monitor = Monitor()
    bot = await host(FOURSQUARE_METRICS_ADDRESS=monitor.address).start()
    ada, bo = Player(discord), Player(discord)
    discord.fail(CALLBACK, 502, carried_out=True)
    challenge = await ada.command("duel")
    await monitor.reaches(1, "foursquare_interactions_total", outcome="ok")
    assert "Closes <t:" in (await bo.click(challenge, "Accept")).text

    discord.fail(CALLBACK, HANG_UP, carried_out=True)
    board = await ada.command("play")
    await monitor.reaches(3, "foursquare_interactions_total", outcome="ok")
    await ada.command("place", cell="E4")
    assert (await stored_moves(str(sqlite_file)))[game_of(board)] == ["E4"]
    assert "ERROR" not in bot.log


async def test_suggestions_that_come_too_late_are_dropped_quietly(discord, bot):
    ada = Player(discord)
    await ada.command("play")
    late = discord.fail(CALLBACK, 404, code=10062)
    dropped = await ada.send_typing("place", "cell", "")
    await eventually(lambda: late.hits)
    typing = await ada.send_typing("place", "cell", "e")
    assert await eventually(lambda: typing.choices) == [{"name": "E4", "value": "E4"}]
    assert await bot.stop() == 0
    assert dropped.callback_type is None
    assert "ERROR" not in bot.log


@pytest.mark.parametrize("code", [10062, 10008], ids=["unknown interaction", "deleted message"])
async def test_no_card_is_placed_on_a_board_that_never_arrived(discord, host, sqlite_file, code):
    monitor = Monitor()
    bot = await host(FOURSQUARE_METRICS_ADDRESS=monitor.address).start()
    ada = Player(discord)
    board = await ada.command("play")
    cell = board.safe_cells[0]
    fault = discord.fail(CALLBACK, 404, code=code, times=1 if code == 10008 else 99)
    lost = await ada.send_click(board, cell)
    await monitor.reaches(1, "foursquare_errors_total")
    assert fault.hits == 1
    fault.times = 0
    if code == 10008:
        assert "Your game is saved" in (await lost).text

    true_board = await ada.command("place", cell=cell)
    assert "had not seen this board" in true_board.text
    assert await stored_moves(str(sqlite_file)) == {game_of(true_board): [cell]}
    assert bot.log.count(f"code {code}") == 1
    assert lost.token not in bot.log
    assert "Traceback" not in bot.log


async def test_a_request_that_hangs_holds_up_nobody_else_and_is_given_up(discord, bot):
    ada, bo = Player(discord), Player(discord)
    board = await ada.command("play")
    hanging = discord.fail(CALLBACK)
    lost = await ada.send_click(board, board.safe_cells[0])
    await eventually(lambda: hanging.hits)
    assert (await bo.command("play")).safe_cells
    assert "Your game is saved" in (await lost).text
    assert "TimeoutError" in bot.log


async def test_the_gateway_comes_back_after_each_kind_of_break(discord, host):
    gateway, monitor = discord.gateway, Monitor()
    bot = await host(FOURSQUARE_METRICS_ADDRESS=monitor.address).start()
    ada = Player(discord)
    board = await ada.command("play")

    await gateway.ask_to_reconnect()
    await eventually(lambda: gateway.resumes == 1)
    board = await ada.click(board, board.safe_cells[0])

    gateway.drop()
    missed = await ada.send_click(board, board.safe_cells[0])
    board = await missed
    assert (gateway.resumes, gateway.identifies) == (2, 1)

    limits = discord.fail("GET /gateway/bot")
    await gateway.invalidate()
    await monitor.finds(gateway="down")
    assert await monitor.value("foursquare_gateway_up") == 0
    limits.release.set()
    await monitor.finds()
    await eventually(gateway.connected)
    assert gateway.identifies == 2
    assert "older board" not in (await ada.click(board, board.safe_cells[0])).text
    assert "Traceback" not in bot.log


async def test_a_gateway_that_keeps_hanging_up_is_called_ever_more_slowly(discord, bot):
    gateway = discord.gateway
    gateway.close_with = 4000
    gateway.drop()
    await eventually(lambda: len(gateway.connected_at) >= 5)
    gateway.close_with = None
    await eventually(lambda: gateway.resumes)
    # A lower bound, which a slow machine only makes safer.
    assert gateway.connected_at[-1] - gateway.connected_at[2] > 0.75 * (1 + 2)
    assert (await Player(discord).command("play")).safe_cells


async def test_a_gateway_that_is_down_is_called_at_our_own_pace_alone(discord, bot):
    gateway = discord.gateway
    gateway.down = True
    gateway.drop()
    await eventually(lambda: gateway.refused >= 3)
    gateway.down = False
    await eventually(lambda: gateway.identifies == 2 and gateway.connected())
    assert (await Player(discord).command("play")).safe_cells
    assert bot.log.count("Shard 0 cannot connect") == gateway.refused
    assert "Traceback" not in bot.log


async def test_a_signal_ends_a_reconnection(discord, bot):
    discord.gateway.close_with = 4000
    discord.gateway.drop()
    await eventually(lambda: bot.log.count("Connecting again") >= 2)
    assert await bot.stop() == 0
    assert "Traceback" not in bot.log


@pytest.mark.parametrize(("code", "advice"), [(4004, "rejected DISCORD_TOKEN"), (4011, "FOURSQUARE_SHARD_COUNT")])
async def test_a_final_close_code_ends_the_process_with_advice(discord, host, code, advice):
    discord.gateway.close_with = code
    bot = await host().spawn()
    assert await bot.exited() == 1
    assert advice in bot.log.splitlines()[-1]
    assert discord.gateway.identifies == 1
    assert "Traceback" not in bot.log
    assert TOKEN not in bot.log


async def test_the_last_sessions_of_the_day_are_not_spent(discord, host):
    discord.portal.sessions_left = 3
    bot = await host().spawn()
    await eventually(lambda: "gateway sessions are left" in bot.log)
    await asyncio.sleep(0.2)
    assert await bot.stop() == 0
    assert discord.gateway.identifies == 0


async def test_games_go_on_when_the_commands_cannot_be_synced(discord, host):
    discord.fail("PUT /applications", 503)
    bot = await host().start()
    assert "Could not sync" in bot.log
    assert (await Player(discord).command("play")).safe_cells
