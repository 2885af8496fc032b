from dataclasses import replace

from bot.locales import words
from tests.loopback import Place, Player
from tests.loopback.payloads import EVERYDAY, USE_EXTERNAL_APPS


async def test_a_dutch_client_plays_in_dutch_and_an_unknown_language_gets_english(discord, bot):
    again = words("nl")("Play again")
    assert again != "Play again"
    fleur = Player(discord, locale="nl")
    board = await fleur.command("play")
    assert "In hand" not in board.text
    assert "In hand" in (await replace(fleur, locale="fi").command("play")).text
    assert again in (await fleur.finish(board)).buttons
    [play] = [command for command in discord.portal.commands if command["name"] == "play"]
    assert play["description_localizations"]["nl"] != play["description"]
    assert not any(command.get("name_localizations") for command in discord.portal.commands if command["type"] == 1)


async def test_a_user_install_plays_everywhere_and_says_what_it_cannot_do(discord, bot):
    for command in discord.portal.commands:
        assert (command["integration_types"], command["contexts"]) == ([0, 1], [0, 1, 2])
    ada = Player(discord, Place.server(7, user_install=True), admin=True)
    assert "Add me to the server" in (await ada.command("server")).text

    assert not (await ada.command("duel")).private
    muted = Player(discord, ada.place, permissions=EVERYDAY & ~USE_EXTERNAL_APPS)
    board, challenge = await muted.command("play"), await muted.command("duel")
    assert all(reply.private and "allows external apps" in reply.text for reply in (board, challenge))
    assert board.safe_cells
    assert not challenge.buttons
    assert not (await replace(muted, place=Place.server()).command("play")).private

    in_group = replace(ada, place=Place.group_dm())
    assert "No results yet" in (await in_group.command("leaderboard")).text
    daily = await in_group.command("daily")
    assert daily.private
    assert "Share" in (await in_group.finish(daily)).buttons
    assert not discord.posts
    assert "ERROR" not in bot.log


async def test_commands_offer_user_installs_once_the_application_has_them(discord, host):
    installs = discord.portal.application["integration_types_config"]
    del installs["1"]
    bot = await host().start()
    assert {tuple(command["integration_types"]) for command in discord.portal.commands} == {(0,)}
    assert "tick User Install" in bot.log

    await bot.stop()
    installs["1"] = {}
    await bot.start()
    assert {tuple(command["integration_types"]) for command in discord.portal.commands} == {(0, 1)}
    assert "&integration_type=1" in bot.log
