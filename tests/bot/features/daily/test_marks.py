"""The mark to beat, and streaks with their rest days, as a player reads them."""

from dataclasses import replace

import pytest

from bot.chat.screens.viewer import Viewer
from bot.core import calendar, lifecycle
from bot.core.preferences import PlayerSettings
from bot.core.turn import Turn
from bot.features.admin.service.admin import Admin
from bot.features.daily.screens import share_screen
from bot.features.daily.service import Dailies
from bot.features.play.screens.board import board_screen
from bot.features.play.screens.ending import ending_screen
from bot.features.play.service.endings import Endings
from bot.features.play.service.playing import Playing
from bot.features.rankings.service.rankings import Leaderboard, Rankings
from bot.locales import words
from data.games import Kind, Result
from data.periods import Period
from data.rankings import strikes
from tests.bot.conftest import DAY, daily_game, stock_dailies
from tests.bot.features.rankings.histories import SKIPPED, store_dailies
from tests.bot.playing import actor, admin, play, win_daily
from tests.bot.wired import WIRING

TODAY = DAY + 1
ME, DM, SCORE = actor(), actor(server=None), daily_game(TODAY).score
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
        ([24] * 4, "win this daily", f"Won · score {SCORE}"),
        (
            [SCORE + 1] + [SCORE - 1] * 4,
            f"beat your average of {SCORE - 1}.4",
            f"🎯 Score {SCORE} beats your average of {SCORE - 1}.4",
        ),
        ([SCORE] * 5, f"beat your average of {SCORE}.0", f"Score {SCORE} equals your average"),
        ([None] + [24] * 20, "beat your average of 24.0", f"Won · score {SCORE} (your average: 24.0)"),
    ],
)
async def test_every_board_has_the_mark_and_the_result_leads_with_it(services, before, earlier, mark, headline):
    await before(*earlier)
    first, *rest = daily_game(TODAY).moves
    turn = await play(services, ME, await services[Dailies].open(ME), [first])
    assert f"Your goal: {mark}" in board_screen(VIEWER, await services[Playing].clicked(ME, turn.record.id)).text
    result, shared = await result_and_share(services, await play(services, ME, turn, rest))
    assert f"### {headline}\n" in result
    assert ("Beat my average" in shared, len(shared.splitlines())) == ("🎯" in headline, 8)


@pytest.mark.parametrize(
    ("earlier", "said"),
    [
        ([1] * 6, "Milestone: a streak of 7 days!\n💤 You earned a rest day! You can now miss 1 daily"),
        ([1] * 6 + [SKIPPED], "Streak: 1 day\nYour streak of 6 days has ended."),
        ([None] * 7 + [SKIPPED], "Streak: 8 days\n💤 1 rest day kept"),
        ([1] * 7 + [SKIPPED] * 2, "Streak: 1 day\nYour streak of 7 days"),
        ([1] * 21 + [SKIPPED] * 2, "Streak: 22 days\n💤 2 rest days kept"),
        ([1] * 21 + [SKIPPED] * 3, "Streak: 1 day\nYour streak of 21 days"),
        ([1] * 10 + [SKIPPED] + [1] * 4 + [SKIPPED], "Streak: 1 day\nYour streak of 14 days"),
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
    assert "### Struck from the rankings" in result
    assert ":share:" not in str(ending_screen(VIEWER, await services[Endings].of(ME, turn)).parts)
    assert "Streak: 3 days" in result
    assert shared == "⚠️ An admin struck this result from the server’s rankings."
    assert "Streak: 3 days" in (await result_and_share(services, turn, actor(server=200)))[0]
    async with services.database.transaction() as session:
        await strikes.put_back(session, 100, turn.record.id)
    assert await result_and_share(services, turn) == counted


@pytest.mark.parametrize(
    ("score", "headline", "shared", "picture"),
    [
        (24, None, "🌟 Perfect · score 24", "perfect.png"),
        (21, "💡 You beat the coach · score 21", "💡 Beat the coach", "coach.png"),
        (20, None, "🎯 Beat my average", None),
    ],
)
async def test_the_rarest_true_thing_leads_and_a_feat_is_shared_with_its_picture(
    services, before, score, headline, shared, picture
):
    await before(*[5] * 5)
    turn = await services[Dailies].open(ME)
    game = daily_game(TODAY)
    async with services.database.transaction() as session:
        record = lifecycle.ended(replace(turn.record, moves=game.moves), Result.WON, services.clock(), score)
        await lifecycle.finish(services, session, record)
    ending = await services[Endings].of(ME, Turn(record, game))
    own, share = VIEWER.mode_screens[Kind.DAILY].headline(VIEWER, ending), share_screen(VIEWER, ending)
    assert own == headline, "With None, the screen that all games share words it."
    assert shared in share.text
    assert [file.name for file in share.files] == ([picture] if picture else [])


@pytest.mark.parametrize(
    ("earlier", "said"), [(3, "Your streak of 3 days has ended."), (7, "1 rest day kept your streak going")]
)
async def test_resigning_says_what_became_of_the_streak_and_is_not_first_to_finish(services, before, earlier, said):
    await before(*[1] * earlier)
    turn = await services[Playing].resign(ME, await services[Dailies].open(ME), sure=True)
    result, shared = await result_and_share(services, turn)
    assert said in result
    assert "First" not in result + shared


async def test_a_hidden_player_is_told_why_they_have_no_rank_and_nobody_else_is(services, before):
    await before(1)
    await services[Admin].set_hidden(admin(), 1, "Player 1", True)
    result, shared = await result_and_share(services, await win_daily(services, ME))
    assert "has hidden you" in result
    assert "hidden" not in shared


async def test_the_board_warns_of_a_server_that_closes_before_the_deadline(services, before):
    await before()
    await services[PlayerSettings].change(ME, zone="America/Los_Angeles")
    midnight = int(calendar.at(TODAY + 1, "UTC").timestamp())
    assert f"server’s day closes <t:{midnight}:R>" in board_screen(VIEWER, await services[Dailies].open(ME)).text


async def test_the_board_and_the_result_say_where_it_counts_and_a_share_names_no_venue(services, clock, before):
    await before()
    clock.advance(days=-1)
    for at in (replace(ME, venue_name="Chess **club**"), replace(actor(server=None), in_group=True)):
        await services[Dailies].open(at)
    clock.advance(days=1)
    here = actor(server=200)
    assert "Your result counts in 2 servers or groups." in board_screen(VIEWER, await services[Dailies].open(DM)).text
    turn = await services[Dailies].open(here)
    assert "Your result counts here and in 2 other servers or groups." in board_screen(VIEWER, turn).text
    result, shared = await result_and_share(services, await play(services, here, turn, daily_game(TODAY).moves), here)
    assert "Also counted in Chess \\*\\*club\\*\\* and a group." in result
    assert "Chess" not in shared
