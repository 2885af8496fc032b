"""No typed move places a card that the player has not seen, and no picture is lost to a route that Discord refuses."""

import sqlite3
from contextlib import closing

from tests.loopback import CALLBACK, EDIT, Place, Player, eventually
from tests.loopback.crowd import game_of
from tests.loopback.kills import stored_moves
from tests.loopback.payloads import EVERYDAY, USE_EXTERNAL_APPS, snowflake

TOO_LATE = 10062


async def lose_the_answer(discord, sending):
    fault = discord.fail(CALLBACK, 404, code=TOO_LATE)
    await sending
    await eventually(lambda: fault.hits)


async def test_a_typed_move_needs_a_board_that_arrived(discord, bot, sqlite_file):
    async def moves(board):
        return (await stored_moves(str(sqlite_file)))[game_of(board)]

    async def confirmed(board):
        """A test can type before the bot has heard that its board arrived, which no person can."""
        query = "SELECT 1 FROM sightings s JOIN games g ON g.id = s.game_id AND g.revision = s.revision WHERE g.id = ?"
        with closing(sqlite3.connect(sqlite_file)) as stored:
            await eventually(lambda: stored.execute(query, [game_of(board)]).fetchall())
        return board

    async def places_nothing(player):
        board = await player.command("place", cell="E4")
        assert "had not seen this board" in board.text
        return board

    repeating = Player(discord)
    await confirmed(await repeating.command("play"))
    hanging = discord.fail(CALLBACK)
    await repeating.send_command("place", cell="E4")
    await eventually(lambda: hanging.hits)
    assert await moves(await places_nothing(repeating)) == ["E4"]
    hanging.release.set()

    hasty = Player(discord)
    board = await confirmed(await hasty.command("play"))
    for exchange in [await hasty.send_command("place", cell="E4") for _ in range(3)]:
        await exchange
    assert await moves(board) == ["E4"]

    refused_a_hint = Player(discord)
    await Player(discord).command("daily")
    await lose_the_answer(discord, refused_a_hint.send_command("daily"))
    assert "no hints" in (await refused_a_hint.command("hint")).text
    assert await moves(await places_nothing(refused_a_hint)) == []

    accepting = Player(discord)
    challenge = await Player(discord).command("duel")
    await lose_the_answer(discord, accepting.send_click(challenge, "Accept"))
    board = await confirmed(await places_nothing(accepting))
    assert await moves(board) == []
    await accepting.command("place", cell="E4")
    assert await moves(board) == ["E4"]
    await eventually(lambda: "Play the duel" in discord.messages[challenge.id].buttons)

    learning = Player(discord)
    board = await confirmed(await learning.command("play"))
    await learning.click(board, "Tutorial")

    killed = Player(discord)
    saved = await confirmed(await killed.command("play"))
    hanging = discord.fail(CALLBACK)
    await killed.send_command("place", cell="E4")
    await eventually(lambda: hanging.hits)
    await bot.kill()
    await bot.start()
    await places_nothing(killed)
    assert await moves(saved) == ["E4"]
    assert "another board" in (await learning.command("place", cell="E4")).text
    assert await moves(board) == []

    await bot.stop()
    await bot.start()
    await killed.command("place", cell="E4")
    assert await moves(saved) == ["E4", "E4"], "a board that has arrived stays seen across a restart"


async def test_a_late_picture_takes_whichever_route_discord_allows(discord, bot):
    def left_standing(exchange):
        return [m for m in {m.id: m for m in exchange.replies}.values() if m.id not in discord.deleted]

    for discord.late_pictures in ("edit", "follow-up"):
        ada, bo = Player(discord), Player(discord)
        accepting = await bo.send_click(await ada.command("duel"), "Accept")
        await eventually(lambda: accepting.replies and accepting.replies[-1].safe_cells)  # noqa: B023
        assert [m.text for m in left_standing(accepting) if m.text == "⏳"] == []
        ending = await bo.click(await bo.click(accepting.replies[-1], "Resign"), "Resign")
        review = await bo.click(ending, "Review")
        assert review.private
        assert "Review" in review.text

    discord.late_pictures = "edit"
    challenge = await ada.command("duel")
    discord.fail(EDIT, 403, code=50001)
    accepting = await Player(discord).send_click(challenge, "Accept")
    await eventually(lambda: accepting.replies and "Show the board" in accepting.replies[-1].buttons)
    assert [m.text for m in left_standing(accepting) if m.text == "⏳"] == []

    # A message of someone else's install, in a server where the one who taps may not use external apps.
    place = Place.server(7, user_install=True)
    ada, bo = Player(discord, place), Player(discord, place, permissions=EVERYDAY & ~USE_EXTERNAL_APPS)
    duel = await bo.click(await ada.command("duel"), "Accept")
    for player in (ada, bo):
        await player.click(await player.click(await player.click(duel, "Play the duel"), "Resign"), "Resign")
    rematch = await eventually(lambda: discord.messages[duel.id].buttons.get("Rematch"))
    origin = place.origin({"id": str(bo.id), "username": "Bo", "discriminator": "0", "avatar": None}, bo.permissions)
    origin["authorizing_integration_owners"] = {"1": str(snowflake())}
    data = {"component_type": 2, "custom_id": rematch["custom_id"]}
    refused = await (await discord.interact(place, {"type": 3, "data": data, "locale": "en-US", **origin}, duel))
    assert refused.private
    assert "allows external apps" in refused.text
