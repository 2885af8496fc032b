import random
from dataclasses import replace
from datetime import date, timedelta

from sqlalchemy import select

from bot.chat.screens.viewer import Viewer
from bot.core import lifecycle
from bot.core.trophies import Winnings
from bot.features.account.service.accounts import Accounts
from bot.features.admin.service.admin import Admin
from bot.features.admin.service.doubts import Doubts
from bot.features.duels.service.duelling import Duelling
from bot.features.play.service.dealing import Dealing
from bot.features.play.service.playing import Playing
from bot.features.rankings.service.rankings import Rankings
from bot.features.stats.screens import stats_screen
from bot.features.stats.service import Profiles
from bot.locales import words
from data import champions, games, tallies
from data.backends.statement import Statement
from data.games import Kind, Result
from data.periods import Period, Span
from data.players import Preferences
from render.calendar import Day, Face, calendar_png
from tests.bot.conftest import DAY, stock_dailies
from tests.bot.features.rankings.histories import SKIPPED, store_dailies
from tests.bot.playing import actor, admin, win_daily
from tests.bot.posting import actor_of
from tests.bot.reading import buttons, spoken, text

MARCH_FIRST = DAY - 9
# The coach scores 20 on each of them. Seven in a row earn the rest day.
MARCH = [14, 20, 21, None, 24, 0, 9, SKIPPED, 17]


def said(shown):
    return text(shown).replace("\N{NO-BREAK SPACE}", " ").replace("\N{EN SPACE}", " · ")


async def play_march(database, at):
    await stock_dailies(database, range(MARCH_FIRST, DAY))
    return await store_dailies(database, at, MARCH_FIRST, MARCH)


async def add_game(services, at, kind, score, code="any"):
    record = lifecycle.new_game(at, kind, code, services.clock())
    result = Result.STUCK if score is None else Result.WON
    async with services.database.transaction() as session:
        await games.add(session, lifecycle.ended(record, result, services.clock(), score))


async def test_the_month_is_drawn_and_told_with_each_kind_of_day(world):
    await play_march(world.database, actor_of(world, world.one))
    await store_dailies(world.database, actor(2, 5), MARCH_FIRST, [1])
    for server in (5, world.guild.id):
        # The second title was won alone, and is no trophy.
        title = Span.around(Period.WEEK, MARCH_FIRST), [champions.Champion(world.one.id, None, 9, 3)]
        await champions.add(world.database.writes, server, *title)
    shown = await world.one.slash("stats")
    assert shown.ephemeral
    assert said(shown).splitlines()[:4] == [
        "## One",
        "🎯 Average **13.1**",
        "🔥 Streak **8** · longest **8**",
        "🏆 1 champion title · 🌟 1 perfect game · 💡 2 wins over the coach",
    ]
    assert "-# ❌ lost · 💤 rest day\n" in said(shown)
    assert "Games **8** · won **88%** · best **24**" in said(shown)
    assert spoken(shown).splitlines() == [
        "Daily scores in March 2026:",
        "1 Mar: 14.",
        "2 Mar: 20; 3 Mar: 21, beat the coach; 4 Mar: lost; 5 Mar: 24, Perfect; 6 Mar: 0; 7 Mar: 9; 8 Mar: rest day.",
        "9 Mar: 17.",
    ]
    days = {number: Day(Face.WON, score) for number, score in enumerate(MARCH, 1)}
    days |= {3: Day(Face.BEAT_COACH, 21), 4: Day(Face.LOST), 5: Day(Face.PERFECT, 24), 8: Day(Face.REST)}
    assert await shown.response.attachments[0].read() == calendar_png(date(2026, 3, 1), days, today=10)


async def test_text_only_gets_the_month_in_words(services):
    await play_march(services.database, at := replace(actor(), preferences=Preferences(text_only=True)))
    screen = stats_screen(Viewer(words("en"), at), at.name, await services[Profiles].stats(at, 1))
    assert "5 Mar: 24, Perfect" in screen.text
    assert screen.files == []


async def test_it_opens_on_the_latest_month_played_and_pages_from_the_first_to_the_present(world):
    await store_dailies(world.database, actor_of(world, world.one), 31, [5, 6])
    for looking, share in [(world.one, ["Share"]), (world.two, [])]:
        shown = await looking.slash("stats", player=world.one.actor)
        assert (list(buttons(shown)), spoken(shown).splitlines()[1:]) == (["‹ Jan", "Mar ›", *share], ["1 Feb: 6."])
        shown = await looking.click(shown, "‹ Jan")
        assert (list(buttons(shown)), spoken(shown).splitlines()[1:]) == (["Feb ›", *share], ["31 Jan: 5."])
        shown = await looking.click(await looking.click(shown, "Feb ›"), "Mar ›")
        assert list(buttons(shown)) == ["‹ Feb"]
        assert text(shown).startswith("## One\n")
    far = await world.services[Profiles].stats(actor_of(world, world.one), world.one.id, 2**62)
    assert far.profile.month.span.number == 2


async def test_a_month_is_shared_once_and_again_when_it_has_a_new_daily(world):
    await play_march(world.database, actor_of(world, world.one))
    shown = await world.one.slash("stats")
    for _ in range(2):
        await world.one.click(shown, "Share")
    [post] = world.posts()
    assert spoken(post) == spoken(shown)
    assert "2 wins over the coach" in said(post)
    assert "Games" not in said(post)
    assert list(buttons(post)) == ["Play today’s daily"]
    await store_dailies(world.database, actor_of(world, world.one), DAY, [3])
    await world.one.click(shown, "Share")
    assert len(world.posts()) == 2


async def test_others_see_the_one_average_and_streak_but_only_the_days_that_count_with_them(services):
    await store_dailies(services.database, actor(1, 200), DAY - 5, [10] * 4)
    await store_dailies(services.database, actor(1), DAY - 1, [20])
    own, seen = [(await services[Profiles].stats(at, 1)).profile for at in (actor(1, None), actor(2))]
    assert (own.average, own.streak.length) == (seen.average, seen.streak.length) == (120, 5)
    assert (len(own.month.days), list(seen.month.days)) == (5, [DAY - 1])
    assert (await services[Profiles].stats(actor(2), 1)).tally.games == 0
    for elsewhere in (actor(2, 300), actor(2, None)):
        assert (await services[Profiles].stats(elsewhere, 1)).profile is None


async def test_a_group_sees_its_players_until_they_leave_its_rankings(services):
    await stock_dailies(services.database)
    one, two = (replace(actor(user, None), channel_id=777, in_group=True) for user in (1, 2))
    await win_daily(services, one)
    assert list((await services[Profiles].stats(two, 1)).profile.month.days) == [DAY]
    await services[Rankings].leave(one, 777)
    assert (await services[Profiles].stats(two, 1)).profile is None


async def test_only_an_admin_can_tell_a_hidden_player_from_one_who_never_played(world):
    boss = world.join("Boss", admin=True)
    await play_march(world.database, actor_of(world, world.one))
    open_before = await world.two.slash("stats", player=world.one.actor)
    await world.services[Admin].set_hidden(admin(world.guild.id), world.one.id, "One", True)
    never_played = text(await world.two.slash("stats", player=boss.actor))
    assert text(await world.two.slash("stats", player=world.one.actor)) == never_played.replace("Boss", "One")
    assert "Hidden from" not in text(open_before)
    seen = text(await boss.slash("stats", player=world.one.actor))
    assert "Hidden from" in seen
    assert "Streak **8**" in seen


async def test_a_struck_game_counts_for_nothing_in_its_server_and_only_its_player_is_told(services):
    perfect = (await play_march(services.database, actor()))[4]
    await services[Doubts].strike(admin(), perfect, True)
    here, away = [await services[Profiles].stats(at, 1) for at in (actor(), actor(1, None))]
    assert here.tally == tallies.Tally(games=7, wins=6, perfects=0, coach_wins=1, best=21)
    assert away.tally == tallies.Tally(games=8, wins=7, perfects=1, coach_wins=2, best=24)
    assert [each.profile.average for each in (here, away)] == [116, 131]
    assert [each.profile.streak.length for each in (here, away)] == [8, 8]
    assert here.profile.month.days[MARCH_FIRST + 4] == Day(Face.STRUCK)
    assert [record.id for record in here.struck] == [perfect]
    for public in (
        await services[Profiles].to_share(actor(), 2),
        (await services[Profiles].stats(actor(2), 1)).profile,
    ):
        assert (public.perfects, public.coach_wins) == (0, 1)
        assert MARCH_FIRST + 4 not in public.month.days


async def test_a_perfect_game_is_kept_from_others_while_a_rival_is_playing_its_deal(services, deals):
    await store_dailies(services.database, actor(), DAY - 1, [5])
    deals.append("foursquare")
    rivals = await services[Dealing].play(actor(2))
    await add_game(services, actor(), Kind.DUEL, 24, "foursquare")

    async def counts():
        own, seen = [(await services[Profiles].stats(at, 1)).profile for at in (actor(), actor(2))]
        return own.perfects, seen.perfects, (await services[Profiles].to_share(actor(), 2)).perfects

    assert await counts() == (1, 0, 0)
    await services[Playing].resign(actor(2), rivals, sure=True)
    assert await counts() == (1, 1, 1)


async def test_each_features_trophies_are_added_up(services, monkeypatch):
    async def answers(*_):
        return [Winnings(2, 4, lambda t, n: f"{n} bouts"), Winnings(1, 0, lambda t, n: "no heats")]

    monkeypatch.setattr(services, "announce", answers)
    screen = stats_screen(Viewer(words("en"), actor()), "Ada", await services[Profiles].stats(actor(), 1))
    assert "🏆 3 champion titles · 4 bouts\n" in screen.text.replace("\N{NO-BREAK SPACE}", " ").replace(
        "\N{EN SPACE}", " · "
    )


async def test_the_stored_count_always_agrees_with_the_games_and_goes_with_its_player(services, clock, monkeypatch):
    monkeypatch.setattr(tallies, "_COUNTED_AFRESH", 3)
    chance, ranked, database = random.Random(1), [], services.database
    for _ in range(40):
        # Some games end in the same millisecond.
        clock.now += timedelta(minutes=chance.choice([0, 1, 1]))
        kind, score = chance.choice([Kind.FREE, Kind.FREE, Kind.PRACTICE]), chance.choice([None, 0, 12, 24])
        await add_game(services, actor(), kind, score)
        ranked += [score] if kind is Kind.FREE else []
        wins = [each for each in ranked if each is not None]
        if chance.random() < 0.5:
            expected = len(ranked), len(wins), wins.count(24), 0, max(wins, default=None)
            assert await tallies.of_player(database, 1) == expected
    [stored] = await database.reads.run(rows := Statement(select(tallies.tallies)))
    assert stored.games > len(ranked) - 10
    await services[Accounts].delete(actor())
    assert await tallies.of_player(database, 1) == tallies.Tally()
    assert await database.reads.run(rows) == []


async def test_the_average_shows_its_change_in_a_week_and_a_dm_has_nobody_to_share_with(world):
    await store_dailies(world.database, actor_of(world, world.one), DAY - 11, [10] * 5 + [22] * 5)
    shown = await world.one.actor.user.slash("stats")
    assert "Average **16.0** ▲6.0\n" in text(shown)
    assert list(buttons(shown)) == ["‹ Feb"]


async def test_another_players_page_has_only_the_duels_against_them(services):
    for rival in (actor(2), actor(3)):
        match, _ = await services[Duelling].challenge(actor(), None, "en")
        match = await services[Duelling].accept(rival, match.duel.id)
        for side in (actor(), rival):
            await services[Playing].resign(side, await services[Duelling].board(side, match), sure=True)
    pages = [await services[Profiles].stats(actor(), whose) for whose in (1, 3)]
    assert [[rivalry.name for rivalry in page.rivalries] for page in pages] == [["Player 2", "Player 3"], ["Player 3"]]
