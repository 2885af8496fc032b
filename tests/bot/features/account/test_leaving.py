from bot.chat.screens.viewer import Viewer
from bot.features.account.screens.leaving import leave_screen
from bot.features.daily.service import Dailies
from bot.locales import words
from data.rankings.membership import Venue
from tests.bot.playing import actor, win_daily
from tests.bot.reading import menus, text


def offered(shown):
    return {option["label"]: option["value"] for option in menus(shown)["leaverankings"]["options"]}


async def test_a_player_leaves_one_servers_rankings_until_they_play_there_again(world):
    assert "No server or group" in text(await world.one.slash("privacy leave"))
    await win_daily(world.services, actor(world.one.id, 5))
    other = world.env.create_guild("Other")
    await world.services[Dailies].open(actor(world.one.id, other.id))
    await world.one.slash("daily")
    assert "One" in text(await world.two.slash("leaderboard"))
    shown = await world.one.slash("privacy leave")
    assert shown.ephemeral
    assert list(offered(shown)) == ["Here: Test", "A server", "Other"]
    shown = await world.one.pick(shown, "leaverankings", str(world.guild.id))
    assert "You have left these rankings: Test." in text(shown)
    assert list(offered(shown)) == ["A server", "Other"]
    assert "One" not in text(await world.two.slash("leaderboard"))
    await world.one.slash("daily")
    assert "One" in text(await world.two.slash("leaderboard"))


def test_the_present_venue_is_offered_however_many_there_are_and_names_stay_text():
    venues = [Venue(number, "@everyone **hi**") for number in range(60, 101)]
    screen = leave_screen(Viewer(words("en"), actor()), venues, venues[0])
    assert screen.parts[1]["components"][0]["options"][0]["value"] == "100"
    assert "@everyone" not in screen.text
