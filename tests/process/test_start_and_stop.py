import asyncio
import signal
import sys
from urllib.parse import urlsplit

import pytest

from bot.hosting.client import PERMISSIONS
from tests.hosting.proxy import Proxy, pass_on
from tests.loopback import CALLBACK, TOKEN, Player, eventually
from tests.loopback.crowd import game_of
from tests.loopback.kills import stored_moves
from tests.loopback.payloads import APPLICATION_ID
from tests.loopback.process import CHECKOUT, free_port
from tests.process.marks import postgres_only
from tests.process.watching import Monitor


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": TOKEN + "-revoked"}, "Discord rejected DISCORD_TOKEN"),
        ({"FOURSQUARE_SHARD_COUNT": "many"}, "FOURSQUARE_SHARD_COUNT must be"),
        ({"FOURSQUARE_DATABASE": "missing/games.db"}, "missing does not exist"),
    ],
)
async def test_a_start_that_cannot_work_ends_with_one_line(host, settings, advice):
    bot = await host(**settings).spawn()
    assert await bot.exited() == 1
    (line,) = [line for line in bot.log.splitlines() if " INFO " not in line and " WARNING " not in line]
    assert advice in line
    assert TOKEN not in line


async def test_a_first_start_reads_notepads_file_and_outlasts_an_outage(discord, host, tmp_path):
    (tmp_path / ".env").write_bytes(f'export DISCORD_TOKEN = "{TOKEN}"\r\n'.encode("utf-16"))
    discord.fail("GET /oauth2", 503)
    bot = await host(first_start=True, DISCORD_TOKEN="").start()
    assert "Cannot reach Discord" in bot.log
    assert f"client_id={APPLICATION_ID}&scope=bot+applications.commands&permissions={PERMISSIONS.value}" in bot.log
    assert {"play", "place", "help"} <= {command["name"] for command in discord.portal.commands}
    assert "Traceback" not in bot.log


async def test_a_panel_starts_main_with_no_arguments_and_is_told_where_the_token_goes(discord, host, tmp_path):
    bot = await host((sys.executable, str(CHECKOUT / "main.py")), DISCORD_TOKEN="").spawn()
    assert await bot.exited() == 1
    assert f"{tmp_path / '.env'}." in bot.log
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}")
    await bot.start()
    assert (await Player(discord).command("play")).safe_cells
    assert await bot.stop() == 0


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals to send")
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_lets_the_click_in_hand_finish(discord, bot, sqlite_file, number):
    ada, bo = Player(discord), Player(discord)
    board, other = await ada.command("play"), await bo.command("play")
    slow = discord.fail(CALLBACK)
    click = await ada.send_click(board, board.safe_cells[0])
    await eventually(lambda: slow.hits)

    bot.signal(number, group=True)
    await eventually(lambda: "Finishing the clicks in hand" in bot.log)
    assert "restarting" in (await bo.click(other, other.safe_cells[0])).text
    slow.release.set()

    assert (await click).safe_cells
    assert await bot.exited() == 0
    assert await stored_moves(str(sqlite_file)) == {game_of(board): board.safe_cells[:1], game_of(other): []}
    assert "Traceback" not in bot.log
    left = {file.name for file in sqlite_file.parent.iterdir()}
    assert left == {"foursquare.db", "foursquare.db-lock", "foursquare.db-progress", "backups"}


async def test_a_signal_ends_a_start_that_hangs(discord, host):
    hanging = discord.fail("GET /users/@me")
    bot = await host().spawn()
    await eventually(lambda: hanging.hits)
    assert await bot.stop() == 0
    assert "Traceback" not in bot.log


async def test_a_signal_ends_a_migration_cleanly(discord, host):
    bot = await host(first_start=True).spawn()
    await eventually(lambda: "Setting up a new database" in bot.log)
    assert await bot.stop() == 0
    assert "Traceback" not in bot.log


async def test_the_api_the_gateway_and_replies_go_through_the_proxy(discord, host, tmp_path):
    async with Proxy(discord, tmp_path) as proxy:
        bot = await host(**proxy.settings, SSL_CERT_FILE=str(proxy.certificate), NO_PROXY="", no_proxy="").start()
        ada = Player(discord)
        board = await ada.command("play")
        assert (await ada.click(board, board.safe_cells[0])).safe_cells
        assert await bot.stop() == 0


@postgres_only
async def test_a_database_that_comes_up_late_is_waited_for(discord, host, database_target):
    async def relay(reader, writer) -> None:
        answers, requests = await asyncio.open_connection(server.hostname, server.port)
        await asyncio.gather(pass_on(reader, requests), pass_on(answers, writer))

    server, port, monitor = urlsplit(database_target), free_port(), Monitor()
    late = database_target.replace(f"{server.hostname}:{server.port}", f"127.0.0.1:{port}")
    impatient = await host(first_start=True, DATABASE_URL=late).spawn()
    bot = await host(first_start=True, DATABASE_URL=late, PORT=monitor.address.partition(":")[2]).spawn()
    await eventually(lambda: "Waiting for it" in bot.log and "Waiting for it" in impatient.log)
    await monitor.finds(gateway="down", database="down")
    assert await impatient.stop() == 0
    async with await asyncio.start_server(relay, "127.0.0.1", port):
        await monitor.finds()
        board = await Player(discord).command("play")
        assert await bot.stop() == 0
    assert game_of(board) in await stored_moves(database_target)
