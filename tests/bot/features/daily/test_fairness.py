"""Where and when a result counts, across zones, seasons and deletions. The clock starts at 15:00 UTC."""

import pytest

from bot.core.preferences import PlayerSettings
from bot.features.account.service.accounts import Accounts
from bot.features.admin.service.admin import Admin
from bot.features.admin.service.doubts import Doubts
from bot.features.daily.mode import Absence, DailyMode
from bot.features.daily.service import Dailies
from bot.features.play.service.dealing import Dealing
from bot.features.play.service.playing import Playing
from bot.features.rankings.service.rankings import Rankings
from data import dailies
from data.games import Result
from data.periods import Period
from data.rankings import averages, boards, day_results, membership
from tests.bot.conftest import DAY, daily_game, stock_dailies
from tests.bot.features.daily.figures import DM, SCORE, board, march, on_time, win
from tests.bot.features.rankings.histories import store_dailies
from tests.bot.playing import actor, admin, play, win_daily
from tests.samples import WINS


@pytest.fixture(autouse=True)
async def stocked(database):
    await stock_dailies(database)


async def test_a_result_after_a_servers_close_is_absent_there_and_counts_elsewhere(services, clock):
    await services[Admin].set_zone(admin(100), "Asia/Tokyo")
    clock.now = march(10, 12)
    for at in (DM, actor(server=200), actor(server=100)):
        record = (await services[Dailies].open(at)).record
    assert (record.expires_at, record.subject.reach.until) == (march(11, 0, 30), march(10, 15))
    clock.now = march(11, 0, 29)
    record = (await win(services, actor(server=100), record.id)).record
    assert [await board(services, server=server) for server in (100, 200)] == [{}, {1: SCORE}]
    for server, absence in ((100, Absence.CLOSED), (200, None)):
        result = await services[DailyMode].aftermath(actor(server=server), record, clock.now)
        assert (result.absence, result.streak.length) == (absence, 1)
    assert await board(services, "streak") == {1: 1}


async def test_a_loss_that_is_held_back_past_the_weeks_close_does_not_help_to_be_most_improved(services, clock):
    """15 March is a Sunday. Player 1 loses it in time, and players 2 and 3 finish in Los Angeles after the close."""
    await stock_dailies(services.database, [DAY + 5])
    clock.now = march(15, 20)
    for user in (1, 2, 3):
        await store_dailies(services.database, actor(user), DAY - 6, [1] * 5 + [20] * 3)
        await services[PlayerSettings].change(actor(user), zone="America/Los_Angeles")
    turns = [await services[Dailies].open(actor(user)) for user in (1, 2, 3)]
    await services[Playing].resign(actor(1), turns[0], sure=True)
    clock.now = march(16, 1)
    await win(services, actor(3), turns[2].record.id)
    week = {"period": Period.WEEK, "number": 10, "first_day": DAY - 1, "now": march(16, 0, 30)}
    assert [row.points for row in await boards.GAINS.leaders(services.database.reads, 100, 0, 9, **week)] == [560] * 3


async def test_a_result_counts_by_itself_for_thirty_days_and_does_not_renew_them(services, clock):
    for day in (DAY + 29, DAY + 30):
        await dailies.add(services.database.writes, dailies.Daily(day, f"deal {day}", 20))
    await win_daily(services, actor())
    for days, counted in ((29, True), (1, False)):
        clock.advance(days=days)
        await services[Playing].resign(DM, await services[Dailies].open(DM), sure=True)
        assert bool(await board(services, period="today")) is counted


async def test_a_result_reaches_a_server_whose_day_has_opened_again_during_the_game(services, clock):
    await services[Admin].set_zone(admin(), "Pacific/Auckland")
    await store_dailies(services.database, actor(), DAY - 3, [1])
    await services[PlayerSettings].change(DM, zone="UTC")
    turn = await services[Dailies].open(DM)
    await services[Admin].set_zone(admin(), "UTC")
    await play(services, DM, turn, daily_game(DAY).moves)
    assert await board(services, period="today") == {1: SCORE}


async def test_someone_who_asked_to_leave_takes_no_part_until_they_play_there_again(services, clock):
    await win_daily(services, actor())
    assert [venue.id for venue in await services[Rankings].venues(DM)] == [100]
    await services[Rankings].leave(DM, 100)
    clock.advance(days=1)
    await win_daily(services, DM)
    assert (await board(services), await board(services, "streak"), await services[Rankings].venues(DM)) == ({}, {}, [])
    clock.advance(days=1)
    await services[Dailies].open(actor())
    assert (await board(services), await board(services, "streak")) == ({1: SCORE}, {1: 2})


async def test_a_strike_changes_the_average_of_one_server_and_no_streak(services):
    await store_dailies(services.database, actor(), DAY - 5, [1] * 5)
    await services[Dailies].open(actor(server=200))
    await services[Doubts].strike(admin(100), (await win_daily(services, actor())).record.id, True)
    own = await averages.of_player(services.database.reads, 1)
    assert (
        [await board(services, "average", server=server) for server in (100, 200)]
        == [{1: 10}, {1: own}]
        != [{1: 10}] * 2
    )
    assert await board(services, "streak") == {1: 6}


async def test_a_game_lasts_while_it_can_count_in_one_of_the_players_servers(services, clock):
    await services[Admin].set_zone(admin(), "America/Los_Angeles")
    game_id = (await services[Dailies].open(DM)).record.id
    await services[Dailies].open(actor())
    clock.now = march(11, 7, 29)
    assert (await on_time(services, game_id)).expires_at == march(11, 7, 30)
    await win(services, actor(), game_id)
    assert await board(services) == {1: SCORE}


async def test_a_game_expires_with_the_last_close(services, clock):
    await services[Admin].set_zone(admin(200), "America/Los_Angeles")
    await services[Dailies].open(actor(server=200))
    game_id = (await services[Dailies].open(actor())).record.id
    clock.advance(days=2)
    record = await on_time(services, game_id)
    assert (record.result, record.ended_at) == (Result.EXPIRED, march(11, 7, 30))
    assert [await board(services, server=server) for server in (100, 200)] == [{}, {1: 0}]


async def test_a_hide_outlives_a_deletion_as_an_id_alone(services, clock):
    await win_daily(services, actor())
    await services[Admin].set_hidden(admin(), 1, "Player 1", True)
    await services[Accounts].delete(actor())
    assert await membership.hidden(services.database.reads, 100) == {1: ""}
    clock.advance(days=1)
    await win_daily(services, actor())
    assert await board(services) == {}
    assert await day_results.venue_streak(services.database.reports, 100, DAY + 1) == 0

    await services[Accounts].delete(actor())
    await services[Admin].set_hidden(admin(), 1, "", False)
    assert (
        await membership.servers_of(services.database.reads, 1)
        == [*await membership.hidden(services.database.reads, 100)]
        == []
    )


async def test_a_daily_is_in_one_season_for_everyone_and_another_game_where_it_began(services, clock):
    await win_daily(services, actor(1))
    free = await services[Dealing].play(actor(3))
    clock.advance(minutes=1)
    await services[Admin].end_season(admin(), 1)
    await win_daily(services, actor(2))
    await services[Playing].resign(actor(3), free, sure=True)
    assert await board(services, "best", "season") == {}
    assert await board(services, "best", "season", which=1) == {1: SCORE, 2: SCORE, 3: 0}

    clock.advance(days=1)
    await services[Admin].end_season(admin(), 2)
    await win_daily(services, actor(1))
    assert [await board(services, "daily", "season", which=number) for number in (2, 3)] == [
        {},
        {1: daily_game(DAY + 1).score},
    ]


async def test_a_free_game_that_was_held_back_counts_on_the_day_that_it_began(services, clock, deals):
    deals.append(WINS[0]["code"])
    *moves, last = daily_game(0).moves
    turn = await play(services, actor(), await services[Dealing].play(actor()), moves)
    clock.advance(days=100)
    await services[Admin].set_zone(admin(), "Pacific/Auckland")
    await play(services, actor(), turn, [last])
    assert await board(services, "best", "today") == await board(services, "form") == {}
    assert await board(services, "best", "today", which=DAY) == {1: daily_game(0).score}
