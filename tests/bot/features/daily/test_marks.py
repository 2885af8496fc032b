"""The mark to beat, and streaks with their rest days, as a player reads them."""

from dataclasses import replace

import pytest

from bot.chat.screens.viewer import Viewer
from bot.features.admin.service.admin import Admin
from bot.features.daily.screens import share_screen
from bot.features.daily.service import Dailies
from bot.features.play.screens.board import board_screen
from bot.features.play.screens.ending import ending_screen
from bot.features.play.service.endings import Endings
from bot.features.play.service.playing import Playing
from bot.features.rankings.screens.stats import stats_screen
from bot.features.rankings.service.rankings import Leaderboard, Rankings
from bot.locales import words
from data.periods import Period
from data.rankings import strikes
from tests.bot.conftest import DAY, daily_game, stock_dailies
from tests.bot.features.rankings.histories import SKIPPED, store_dailies
from tests.bot.playing import actor, admin, play, win_daily
from tests.bot.wired import WIRING

TODAY = DAY + 1
ME, SCORE = actor(), daily_game(TODAY).score
VIEWER = Viewer(words("en"), ME, WIRING.mode_screens)


@pytest.fixture
def before(services, clock):
    clock.advance(days=1)

    async def store(*scores):
        await stock_dailies(services.database)
        return await store_dailies(services.database, ME, TODAY - len(scores), scores)

    return store


async def result_and_share(services, turn, at=ME):
    ending = await services[Endings].of(at, turn)
    return ending_screen(replace(VIEWER, actor=at), ending).text, share_screen(VIEWER, ending).text


@pytest.mark.parametrize(
    ("earlier", "mark", "headline"),
    [
        ([24] * 4, "a win", f"🎯 Won with {SCORE}: you beat your mark"),
        ([SCORE] * 4 + [SCORE - 1], f"{SCORE - 1}.8, your average", f"🎯 {SCORE} beats your average of {SCORE - 1}.8"),
        ([SCORE] * 5, f"{SCORE}.0, your average", f"{SCORE} equals your average"),
        ([None] + [24] * 20, "24.0, your average", f"{SCORE} is below your average of 24.0"),
    ],
)
async def test_every_board_has_the_mark_and_the_result_leads_with_it(services, before, earlier, mark, headline):
    await before(*earlier)
    first, *rest = daily_game(TODAY).moves
    turn = await play(services, ME, await services[Dailies].open(ME), [first])
    assert f"Mark to beat: {mark}" in board_screen(VIEWER, await services[Playing].clicked(ME, turn.record.id)).text
    result, shared = await result_and_share(services, await play(services, ME, turn, rest))
    assert f"### {headline}\n" in result
    assert ("Beat my mark" in shared, len(shared.splitlines())) == ("🎯" in headline, 8)


@pytest.mark.parametrize(
    ("earlier", "said"),
    [
        ([1] * 6, "Milestone: a streak of 7 days!\n💤 Seven in a row: you have 1 rest day"),
        ([1] * 6 + [SKIPPED], "Streak: 1 day\n-#"),
        ([None] * 7 + [SKIPPED], "Streak: 8 days\n💤 1 rest day kept"),
        ([1] * 7 + [SKIPPED] * 2, "Streak: 1 day\n-#"),
        ([1] * 21 + [SKIPPED] * 2, "Streak: 22 days\n💤 2 rest days kept"),
        ([1] * 21 + [SKIPPED] * 3, "Streak: 1 day\n-#"),
        ([1] * 10 + [SKIPPED] + [1] * 4 + [SKIPPED], "Streak: 1 day\n-#"),
        ([1] * 29, "Milestone: a streak of 30 days!\n-#"),
    ],
)
async def test_seven_in_a_row_earn_a_rest_day_and_two_can_be_held(services, before, earlier, said):
    await before(*earlier)
    assert said in (await result_and_share(services, await win_daily(services, ME)))[0]


async def test_a_skipped_day_is_missed_although_others_can_still_finish_it(services, clock, before):
    await before(1, 1)
    clock.advance(hours=9, minutes=10)
    assert (await services[Rankings].ranking(ME, Leaderboard.STREAK, Period.ALL)).page.standings == []
    for said in await result_and_share(services, await win_daily(services, ME)):
        assert "Streak: 1 day" in said


async def test_a_struck_result_says_so_and_playing_again_does_not_put_it_back(services, before):
    await before(1, 1)
    turn = await win_daily(services, ME)
    counted = await result_and_share(services, turn)
    async with services.database.transaction() as session:
        await strikes.strike(session, 100, turn.record.id)
    result, shared = await result_and_share(services, await services[Dailies].open(ME))
    assert "An admin struck this result" in result
    assert "mark" not in result
    assert [word for word in ("First", "Streak", "mark") if word in shared] == []
    assert (
        "Struck from this server’s rankings: Daily #70"
        in stats_screen(VIEWER, "Me", await services[Rankings].stats(ME, 1), True).text
    )
    assert "Streak: 3 days" in (await result_and_share(services, turn, actor(server=200)))[0]
    async with services.database.transaction() as session:
        await strikes.put_back(session, 100, turn.record.id)
    assert await result_and_share(services, turn) == counted


async def test_a_late_result_claims_no_mark_and_no_place_where_it_is_a_loss(services, clock, before):
    await before(*[1] * 5)
    await services[Admin].set_zone(admin(200), "America/Los_Angeles")
    await services[Dailies].open(ME)
    turn = await services[Dailies].open(actor(server=200))
    clock.advance(hours=10)
    result, shared = await result_and_share(services, await play(services, ME, turn, daily_game(TODAY).moves))
    assert "there it counts as a loss" in result
    assert [word for word in ("🎯", "average", "Place", "First") if word in result + shared] == []


async def test_in_a_dm_a_servers_daily_has_its_place_and_is_shared_only_there(services, before):
    await before()
    await win_daily(services, actor(2))
    turn = await win_daily(services, ME)
    result, shared = await result_and_share(services, turn, actor(server=None))
    assert "Place 1 of 2" in result
    assert shared == "To share it, use `/daily` in your server."
