"""The emoji on the cells' buttons, from a new application to one whose emoji was deleted."""

import asyncio

from bot.hosting.emoji_sync import emoji_name
from render.emoji import FACES, Face
from tests.loopback import Player, eventually, payloads
from tests.loopback.emoji import UPLOAD

OURS = {emoji_name(face) for face in FACES}


def has_cards(board):
    [answer] = {"emoji" in board.buttons[cell] and "label" not in board.buttons[cell] for cell in board.safe_cells}
    return answer


async def board_with_cards(player):
    for _ in range(100):
        if has_cards(board := await player.command("play")):
            return board
        await asyncio.sleep(0.5)
    raise AssertionError("The cards never came.")


async def test_play_goes_on_while_emoji_are_uploaded_replaced_and_deleted(discord, host):
    emoji, player = discord.emoji, Player(discord)
    emoji.stored.clear()
    emoji.add("foursquare_7_000000")
    others = {"party", "foursquare_logo", "foursquare_8_000000"}
    emoji.add("party")
    emoji.add("foursquare_logo")
    emoji.add("foursquare_8_000000", payloads.user(1, "host"))
    hanging, limited = discord.fail(UPLOAD), discord.fail(UPLOAD, 429, times=2)
    bot = await host().start()

    await eventually(lambda: hanging.hits)
    named = await player.command("play", deal="foursquare")
    assert not has_cards(named)
    hanging.release.set()
    await eventually(lambda: emoji.names == OURS | others)
    assert (limited.hits, len(emoji.uploads)) == (2, len(FACES))

    board = await player.click(named, "E4")
    assert board.buttons["D4"]["emoji"]["name"] == emoji_name(Face("back"))
    assert board.buttons["E4"]["emoji"]["name"] == emoji_name(Face("9"))
    assert board.buttons["F4"]["emoji"]["name"] == emoji_name(Face("F4"))

    del emoji.stored[board.buttons["E4"]["emoji"]["id"]]
    board = await player.click(board, "D3")
    assert "on D3" in board.text
    assert (has_cards(board), emoji.refused) == (False, 1)
    await eventually(lambda: "Discord refused a board's emoji" in bot.log)
    await board_with_cards(player)
    assert (len(emoji.uploads), emoji.refused) == (len(FACES) + 1, 1)

    assert await bot.stop() == 0
    await bot.start()
    assert has_cards(await player.command("play"))
    assert len(emoji.uploads) == len(FACES) + 1
