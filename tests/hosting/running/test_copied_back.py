"""A host copies an old database back after a crash, and tells the bot nothing."""

import shutil
import sqlite3
from contextlib import closing

from data.upkeep.backup import ENDINGS, back_up
from tests.loopback import Player, eventually
from tests.loopback.crowd import game_of
from tests.loopback.kills import stored_moves


async def test_the_game_goes_on_as_practice_and_a_deleted_player_stays_deleted(discord, bot, sqlite_file):
    ada, leaver = Player(discord), Player(discord)
    board, deleted = await ada.command("play"), game_of(await leaver.command("play"))
    await back_up(sqlite_file, copy := sqlite_file.with_name("copy"))
    with closing(sqlite3.connect(copy)) as raw:
        [(in_the_copy,)] = raw.execute("SELECT value FROM facts WHERE name = 'progress'")
    await leaver.click(await leaver.command("privacy delete"), "Delete")
    file = sqlite_file.with_name("foursquare.db-progress")
    await eventually(lambda: int(file.read_text().partition(" ")[2] or 0) > int(in_the_copy))
    await bot.kill()
    for ending in ENDINGS:
        sqlite_file.with_name(sqlite_file.name + ending).unlink(missing_ok=True)
    shutil.copy(copy, sqlite_file)

    await bot.start()
    await eventually(lambda: "Ranked games that go on as practice" in bot.log)
    assert deleted not in await stored_moves(str(sqlite_file))
    assert "practice" in (await ada.click(board, board.safe_cells[0])).text.lower()
    assert "ERROR" not in bot.log
