"""What the bot posts in a server, in which language, and how it reads in a notification."""

from dataclasses import replace

from bot.locales import words
from tests.loopback import Place, Player, eventually
from tests.loopback.payloads import EVERYDAY

SEND_MESSAGES, SEND_IN_THREADS, COMPONENTS_V2 = 1 << 11, 1 << 38, 1 << 15


async def test_someone_who_may_not_write_in_a_channel_gets_nothing_posted_there(discord, bot):
    for place, permission in ((Place.server(), SEND_MESSAGES), (Place.server().thread(), SEND_IN_THREADS)):
        muted = Player(discord, place, permissions=EVERYDAY & ~permission)
        for command in ("play", "duel", "race", "together", "leaderboard"):
            reply = await replace(muted, id=muted.id + len(command)).command(command)
            assert (reply.private, "You can’t send messages" in reply.text) == (True, True), command
    assert (await muted.click(await muted.finish(await muted.command("daily")), "Share")).private
    assert (await Player(discord, replace(place, locked=True)).command("play")).private
    await muted.command("play", deal="practice")
    hint = await muted.send_command("hint")
    assert (await hint).private
    assert await bot.stop() == 0
    assert (discord.posts, discord.messages) == ([], {})


async def test_a_public_game_has_its_starters_language_unless_a_community_server_has_one(discord, bot):
    ordinary, community = Place.server(), replace(Place.server(7, user_install=True), community="nl")
    for place, language in ((ordinary, "de"), (community, "nl"), (replace(community, community="en-US"), "en")):
        challenge = await Player(discord, place, locale="de").command("duel")
        assert words(language)("Accept") in challenge.buttons


async def test_a_ping_comes_in_an_ordinary_message_which_then_takes_its_real_form(discord, bot):
    ada, bo = Player(discord), Player(discord, name="Bo")
    challenge = await ada.send_command("duel", opponent=bo)
    await eventually(lambda: len(challenge.replies) == 2)
    ping, card = challenge.replies
    assert f"<@{bo.id}>" in ping.body["content"]
    assert "# " not in ping.body["content"]
    assert [bool(each.body.get("flags", 0) & COMPONENTS_V2) for each in (ping, card)] == [False, True]
    assert (card.id, card.body["content"], card.buttons) == (ping.id, None, ping.buttons)
    assert ping.body["allowed_mentions"]["users"] == card.body["allowed_mentions"]["users"] == [bo.id]


async def test_where_uploads_are_limited_a_game_goes_on_in_text(discord, bot):
    ada = Player(discord)
    board = await ada.command("play")
    discord.uploads_limited = True
    board = await ada.click(board, cell := board.safe_cells[0])
    assert (board.files, board.body["attachments"]) == ({}, [])
    assert board.safe_cells
    assert board.text.count(cell) >= 1
    assert "limited uploads" in (await ada.command("privacy export")).text
    assert "ERROR" not in bot.log


async def test_commands_in_text_can_be_clicked(discord, bot):
    ids = {command["name"]: command["id"] for command in discord.portal.commands}
    ada = Player(discord)
    unknown = await (await ada.send_custom_id(await ada.command("play"), "1:nothing"))
    assert f"</play:{ids['play']}>" in str(unknown.body)
