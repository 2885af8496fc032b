import asyncio
import io
from dataclasses import replace
from itertools import cycle

from openpyxl import load_workbook

from bot.chat.roster import Roster
from bot.core.actor import Actor
from bot.features.play.service.dealing import Dealing
from bot.features.play.service.playing import Playing
from data.rankings import membership
from tests.bot.conftest import DAY, daily_game, stock_dailies
from tests.bot.features.rankings.histories import store_dailies
from tests.bot.playing import play, win_daily
from tests.bot.posting import members, store
from tests.bot.reading import buttons, menus, text
from tests.samples import WINS

NAMES = ["@everyone", "**x** <@1> https://a.example", "مرحبا بالعالم", "👩‍👩‍👧‍👦" * 8, "\u202eevil", "_" * 32, "# big"]


async def crowd(world, count):
    """Returns their IDs."""
    joined = [replace(each, name=name) for each, name in zip(members(world, count), cycle(NAMES))]
    await store(world, DAY, [(each, daily_game(DAY).score) for each in joined])
    return [each.user_id for each in joined]


async def test_an_empty_board_invites_the_first_game_and_a_dm_says_why_it_has_none(world):
    shown = await world.one.slash("leaderboard")
    assert f"Daily #{DAY}" in text(shown)
    assert "Be the first" in text(shown)
    assert "Daily #" in text(await world.one.click(shown, "Play today’s daily"))
    assert "only works in a server" in text(await world.one.actor.user.slash("leaderboard"))


async def test_pages_turn_ties_share_a_place_and_the_callers_place_always_shows(world):
    await crowd(world, 12)
    await world.one.slash("daily")
    await world.one.resign()
    shown = await world.one.slash("leaderboard")
    assert text(shown).count("🥇") == 10
    assert "⋯\n`#13` __**One**__ · lost" in text(shown)
    assert [bad for bad in ("@everyone", "<@1>", "https://", "\u202e", "**x**") if bad in text(shown)] == []
    shown = await world.one.click(shown, "Next")
    assert text(shown).count("🥇") == 2
    assert "Page 2 of 2" in text(shown)
    assert "Next" not in buttons(shown)


async def test_menus_switch_the_board_and_others_get_their_own_copy(world):
    await crowd(world, 1)
    shown = await world.one.pick(await world.one.slash("leaderboard", board="best"), "rankperiod", "daily:all")
    assert "Daily · All time" in text(shown)
    assert len(menus(shown)["rankperiod"]["options"]) == 7
    copy = await world.two.pick(shown, "rankperiod", "streak:today")
    assert copy.ephemeral
    assert "**1** day" in text(copy)
    assert [option["label"] for option in menus(copy)["rankperiod"]["options"] if option["default"]] == ["Streak"]
    assert "Daily · All time" in text(shown)
    assert "## Last 10 free games" in text(await world.two.pick(copy, "rankperiod", "form:today"))


async def test_the_commands_options_reach_every_view_and_say_when_a_period_does_not_apply(world):
    assert "Best · Season 1" in text(await world.one.slash("leaderboard", board="best", period="season"))
    assert "has no periods" in text(await world.one.slash("leaderboard", board="streak", period="week"))
    assert "has no periods" not in text(await world.one.slash("leaderboard", board="streak"))


async def test_each_row_of_a_day_has_its_rarest_feat_and_a_newcomer_is_marked_too(world):
    perfect, crowned, steady, slipping, new = members(world, 5)
    for each in (steady, slipping):
        await store_dailies(world.database, each, DAY - 5, [10] * 5)
    await store(world, DAY, [(perfect, 24), (crowned, 21), (steady, 11), (slipping, 10), (new, 0)])
    _, *rows, legend = text(await world.one.slash("leaderboard")).splitlines()
    assert [row.rpartition("**")[2].strip() for row in rows] == ["🌟", "💡", "🎯", "", "🎯"]
    assert legend == "-# 🌟 Perfect · 💡 Beat the coach · 🎯 Beat their average, or won as a newcomer"


def seat(world, player):
    return Actor(player.id, player.actor.name, world.channel.id, world.guild.id)


async def test_the_past_is_a_step_or_a_date_away(world):
    await stock_dailies(world.database, [59])
    world.clock.advance(days=-10)
    await win_daily(world.services, seat(world, world.two))
    world.clock.advance(days=10)
    await win_daily(world.services, seat(world, world.one))

    shown = await world.one.click(await world.one.slash("leaderboard", period="month"), "‹ Feb")
    assert text(shown).startswith(f"## Daily · February 2026\n🥇 Two · **{daily_game(59).score}** (1/1 won)\n-#")
    assert [label for label in buttons(shown) if "‹" in label or "›" in label] == ["Mar ›"]
    assert "Daily · This month\n🥇 __**One**__" in text(await world.one.click(shown, "Mar ›"))

    assert "Week of 23 February 2026\n🥇 Two" in text(await world.one.slash("leaderboard", period="week", date="#55"))
    shown = await world.one.click(await world.one.slash("leaderboard", date="yesturday"), "Mon, 9 Mar 2026 · #68")
    assert "Daily #68 · 9 Mar 2026\nNo results." in text(shown)
    assert "Practice on daily #68" in text(await world.one.click(shown, "Practise #68"))
    assert "Week of 2 March 2026" in text(await world.one.slash("leaderboard", period="month", date="last week"))
    assert "February 2026\n🥇 Two" in text(
        await world.one.click(await world.one.slash("leaderboard", date="febuary"), "February 2026")
    )
    for typed, heading in (("last month", "· February 2026"), ("last week", "Week of 2 March 2026")):
        [choice] = await world.one.suggestions("leaderboard", "date", typed)
        for sent in (choice["name"], choice["value"]):
            assert heading in text(await world.one.slash("leaderboard", date=sent))
    assert "no such daily" in text(await world.one.slash("leaderboard", date="Nov 2026"))
    assert "no such daily" in text(await world.one.slash("leaderboard", date="tomorrow"))
    assert "A date works only with" in text(await world.one.slash("leaderboard", board="streak", date="yesterday"))


async def test_form_is_the_points_of_up_to_ten_games_for_thirty_days(world, deals):
    at, game = seat(world, world.one), daily_game(0)
    deals += [WINS[0]["code"], "lost"]
    await play(world.services, at, await world.services[Dealing].play(at), game.moves)
    await world.services[Playing].resign(at, await world.services[Dealing].play(at), sure=True)
    for days, listed in ((0, True), (29, True), (1, False)):
        world.clock.advance(days=days)
        shown = text(await world.one.slash("leaderboard", board="form"))
        assert (f"One**__ · **{game.score}** (1/2 won)" in shown) is listed


async def test_an_admin_exports_every_page_but_hidden_players(world):
    first, *_ = await crowd(world, 12)
    await win_daily(world.services, Actor(2**62 + 1, "Zoë", world.channel.id, world.guild.id))
    await membership.set_hidden(world.database.writes, world.guild.id, first, "First", True)
    assert "Export" not in buttons(await world.one.slash("leaderboard"))
    boss = world.join("Boss", admin=True)
    shown = await boss.slash("leaderboard", period="month")
    assert "Manage Server" in text(await world.one.click(shown, "Export"))

    sent = await boss.click(shown, "Export")
    [file] = sent.response.attachments
    assert (sent.ephemeral, file.filename) == (True, "foursquare-daily-2026-03.xlsx")
    head, *rows = load_workbook(io.BytesIO(await file.read())).active.values
    assert (head, len(rows)) == (("Rank", "Name", "Discord ID", "Points", "Wins", "Games"), 12)
    assert rows[-1] == (1, "Zoë", "4611686018427387905", daily_game(DAY).score, 1, 1)


async def test_only_a_hidden_player_is_told_of_the_hide(world):
    await win_daily(world.services, seat(world, world.one))
    public = await world.one.slash("leaderboard")
    await membership.set_hidden(world.database.writes, world.guild.id, world.one.id, "One", True)
    for own in (await world.one.slash("leaderboard"), await world.one.pick(public, "rankperiod", "daily:week")):
        assert own.ephemeral
        assert "has hidden you" in text(own)
    assert [post for post in world.posts() if "hidden" in text(post)] == []


async def test_someone_who_left_is_off_the_rankings_until_they_play_again(world):
    async def listed():
        return "Two" in text(await world.one.slash("leaderboard", period="all"))

    def look_ups():
        return sum(request.path.endswith(f"/members/{world.two.id}") for request in world.env.http_requests)

    await win_daily(world.services, seat(world, world.two))
    assert (await listed(), await listed(), look_ups()) == (True, True, 1)
    world.guild.remove_member(world.two.actor)
    world.clock.advance(hours=2)
    assert (await listed(), await listed(), look_ups()) == (True, False, 2)
    await world.services[Dealing].play(seat(world, world.two))
    assert await listed()


async def test_a_ranking_does_not_wait_for_discord_to_say_who_has_left(world, monkeypatch):
    shown_before = []

    async def has(_roster, _user_id):
        shown_before.append(bool(world.posts()))
        return False

    monkeypatch.setattr(Roster, "has", has)
    await store(world, DAY, [(world.two, 3)])
    assert "Two" in text(await world.one.slash("leaderboard"))
    assert shown_before == [True]
    assert await membership.gone(world.database.reads, world.guild.id) == {world.two.id}


async def test_average_ranks_with_the_weeks_movement(world):
    await store_dailies(world.database, seat(world, world.one), DAY - 11, [10] * 5 + [None, 20, 20])
    await store_dailies(world.database, seat(world, world.two), DAY - 11, [20] * 5 + [None])
    await store_dailies(world.database, Actor(3, "New", 5, world.guild.id), DAY - 11, [24] * 4)
    shown = await world.one.slash("leaderboard", board="average")
    assert text(shown).startswith("## Average\n🥇 Two · **16.7** ▼3.3\n🥈 __**One**__ · **11.3** ▲1.3\n-#")


async def test_the_fullest_ranking_has_five_controls(world):
    for user in (world.join(f"Member {number}").id for number in range(22)):
        await store_dailies(world.database, Actor(user, "Someone", 5, world.guild.id), DAY - 2, [1, 1])
    shown = await world.one.click(await world.one.slash("leaderboard", date="yesterday"), "Next")
    assert (list(buttons(shown)), len(menus(shown))) == (["Previous", "Next", "‹ 8 Mar", "10 Mar ›"], 1)


async def test_nobody_holds_a_slot_while_waiting_for_a_report(world, monkeypatch):
    slots = world.bot.admission.slots = asyncio.Semaphore(1)
    run, held = world.database.reports._pool.run, []

    async def watched(statement, **values):
        held.append(slots.locked())
        return await run(statement, **values)

    monkeypatch.setattr(world.database.reports._pool, "run", watched)
    await world.one.slash("daily")
    ending = await world.one.resign()
    for label in ("Share", "Rankings"):
        await world.one.click(ending, label)
    for command in ("leaderboard", "stats", "history", "review", "privacy export"):
        await world.one.slash(command)
    assert set(held) == {False}
