"""What SimCord cannot do: overlapping clicks, stale IDs, restarts and every kind of channel."""

import asyncio
import os
from dataclasses import replace

import pytest

from tests.loopback import Crowd, Place, Player
from tests.loopback.crowd import game_of
from tests.loopback.kills import stored_moves

INSTALLED = [path for path in os.environ.get("FOURSQUARE_TEST_INSTALLED", "").split(os.pathsep) if path]


async def test_a_button_places_one_card_whenever_and_however_often_it_is_clicked(discord, host, database_target):
    bot = await host(FOURSQUARE_DATABASE=database_target).start()
    ada = Player(discord)
    opening = await ada.command("play")
    first, second = opening.safe_cells[:2]

    overlapping = [await ada.send_click(opening, cell) for cell in (first, first, second, first)]
    replies = await asyncio.gather(*overlapping)
    assert sum("older board" not in reply.text for reply in replies) == 1
    assert all(reply.buttons == replies[0].buttons for reply in replies)

    assert await bot.stop() == 0
    (move,) = (await stored_moves(database_target))[game_of(opening)]
    await bot.start()
    assert discord.portal.command_syncs == 1

    true_board = await ada.click(opening, second)
    assert "older board" in true_board.text
    assert (true_board.id, true_board.buttons) == (opening.id, replies[0].buttons)
    cell = true_board.safe_cells[0]
    await ada.click(true_board, cell)
    assert await bot.stop() == 0
    assert await stored_moves(database_target) == {game_of(opening): [move, cell]}
    # The bot rightly warns if the test's folder does not last, as in a container.
    assert [line for line in bot.log.splitlines() if "WARNING" in line and "lasting volume" not in line] == []
    assert "ERROR" not in bot.log


async def test_a_click_that_is_not_for_this_game_gets_a_private_note(discord, bot, sqlite_file):
    ada = Player(discord)
    board = await ada.command("play")
    game = game_of(board)
    note = await Player(discord).click(board, board.safe_cells[0])
    assert note.private
    assert "/play" in note.text

    unknown = ["", "x", "1:", "1:place", f"9:place:{game}:0:E4", f"1:place:{game}:0:Z9", f"1:place:{game}:-1:E4"]
    unknown += [f"1:place:{2**64}:0:E4", "1:place:1:0:E4", f"1:place:{game}:0:A1", "🂡" * 100]
    for custom_id in unknown:
        note = await (await ada.send_custom_id(board, custom_id))
        assert note.private, custom_id
        assert note.id != board.id
    assert (await ada.command("retired")).private
    assert await stored_moves(str(sqlite_file)) == {game: []}
    assert "ERROR" not in bot.log


async def test_whole_games_are_played_at_once_in_every_kind_of_channel(discord, bot):
    server, elsewhere = Place.server(), Place.server(7, user_install=True)
    places = [server, server.thread(), elsewhere, elsewhere.thread()]
    places += [Place.dm(), Place.dm(user_install=True), Place.group_dm()]

    async def play(player: Player) -> str:
        return (await player.finish(await player.command("play"))).buttons

    for buttons in await asyncio.gather(*(play(Player(discord, place)) for place in places)):
        assert "Play again" in buttons

    ada = Player(discord, server)
    board = await ada.command("play")
    assert game_of(await replace(ada, place=server.thread()).command("play")) == game_of(board)
    assert game_of(await replace(ada, place=Place.dm()).command("play")) != game_of(board)
    assert "ERROR" not in bot.log


async def test_a_crowd_in_the_same_instant_all_get_their_boards(discord, bot, sqlite_file):
    crowd = Crowd(discord, 200)
    await crowd.all_at_once()
    await crowd.all_at_once()
    assert (crowd.refused, len(crowd.shown)) == (0, 200)
    assert crowd.check(await stored_moves(str(sqlite_file))) == 0
    assert "ERROR" not in bot.log


@pytest.mark.parametrize("command", INSTALLED)
async def test_the_installed_package_plays_a_game(discord, host, command):
    bot = await host((command, "run")).start()
    ada = Player(discord)
    assert "Play again" in (await ada.finish(await ada.command("play"))).buttons
    assert await bot.stop() == 0
    doctor = await host((command, "doctor")).spawn()
    assert await doctor.exited() == 0, doctor.log
