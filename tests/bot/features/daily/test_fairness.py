"""Where and when a result counts, across zones, seasons and deletions. The clock starts at 15:00 UTC."""

from dataclasses import replace
from datetime import UTC, datetime
from unittest.mock import Mock

import pytest

from bot.chat.outbox.requests import Requests
from bot.core import lifecycle
from bot.core.preferences import PlayerSettings
from bot.core.venues import Venues
from bot.features.account.service.accounts import Accounts
from bot.features.admin.service.admin import Admin
from bot.features.admin.service.doubts import Doubts
from bot.features.daily.mode import Absence, DailyMode
from bot.features.daily.service import Dailies
from bot.features.play.service.dealing import Dealing
from bot.features.play.service.playing import Playing
from bot.features.rankings.jobs import HEARTBEAT, heartbeat
from bot.features.rankings.service.rankings import Leaderboard, Rankings
from bot.features.rankings.service.upkeep import StreakUpkeep
from data import dailies, games
from data.games import Result
from data.periods import Period
from data.rankings import averages, boards, day_results, membership, participants, streaks
from tests.bot.conftest import DAY, daily_game, stock_dailies
from tests.bot.features.rankings.histories import store_dailies
from tests.bot.playing import actor, admin, play, run_timers, win_daily
from tests.samples import WINS

DM = actor(server=None)
SCORE = daily_game(DAY).score


@pytest.fixture(autouse=True)
async def stocked(database):
    await stock_dailies(database)


def march(day, hour, minute=0):
    return datetime(2026, 3, day, hour, minute, tzinfo=UTC)


async def board(services, name="daily", period="all", server=100, which=None):
    ranking = await services[Rankings].ranking(admin(server), Leaderboard(name), Period(period), which=which)
    return {standing.user_id: standing.points for standing in ranking.page.standings}


async def win(services, at, game_id):
    turn = await services[Playing].clicked(replace(at, asked_at=services.clock()), game_id)
    return await play(services, at, turn, daily_game(turn.record.day).moves)


async def streak(services, at):
    return (await streaks.of_player(services.database.reads, at.user_id, services.clock())).current.length


async def on_time(services, game_id):
    return await lifecycle.on_time(services, await games.get(services.database.reads, game_id), services.clock())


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


async def test_a_players_own_zone_sets_their_day_in_a_dm(services, clock):
    """They play at 08:00 on three days, and at 19:00 on the fourth."""
    await services[PlayerSettings].change(DM, zone="America/Los_Angeles")
    for hours in (0, 24, 24, 35):
        clock.advance(hours=hours)
        day = (await win_daily(services, DM)).record.day
    assert (day, await streak(services, DM)) == (DAY + 3, 4)


async def test_without_a_zone_a_dm_follows_the_server_of_the_last_daily(services, clock):
    await services[Admin].set_zone(admin(200), "Pacific/Auckland")
    for server, day in ((200, DAY + 1), (100, DAY)):
        clock.advance(minutes=1)
        await services[Dailies].open(actor(server=server))
        assert await services[Venues].today(DM) == day


@pytest.mark.parametrize("daily", [True, False])
async def test_a_first_game_in_a_server_that_is_a_day_ahead_costs_no_streak(services, daily):
    await store_dailies(services.database, DM, DAY - 2, [1, 1])
    await services[Admin].set_zone(admin(), "Pacific/Auckland")
    await (services[Dailies].open(actor()) if daily else services[Dealing].play(actor()))
    assert (await services[Venues].today(DM), await streak(services, DM)) == (DAY + 1, 2)


async def test_a_servers_move_costs_no_streak_of_a_player_who_only_follows_its_zone(services):
    await store_dailies(services.database, DM, DAY - 2, [1, 1])
    await services[Dealing].play(actor())
    await services[Admin].set_zone(admin(), "Pacific/Auckland")
    assert (await services[Venues].today(DM), await streak(services, DM)) == (DAY + 1, 2)


async def test_only_one_move_in_a_month_excuses_the_day_that_it_skips(services, clock):
    await store_dailies(services.database, DM, DAY - 2, [1, 1])
    for length in (2, 0):
        for zone in ("Pacific/Auckland", "UTC") if length else ("Pacific/Auckland",):
            await services[PlayerSettings].change(DM, zone=zone)
        assert await streak(services, DM) == length
        clock.advance(days=1)


@pytest.mark.parametrize(("hours", "lengths"), [(5.9, [0, 0]), (6, [1, 0]), (23, [1, 0]), (28, [1, 1])])
async def test_six_hours_of_downtime_in_any_zones_day_excuse_it_for_everyone(services, clock, hours, lengths):
    """The bot goes down at 12:00 UTC, when it is the next day in New Zealand. Nobody plays again."""
    for user, zone in ((1, "UTC"), (2, "America/Los_Angeles")):
        await services[Admin].set_zone(admin(100 * user), zone)
        await store_dailies(services.database, actor(user, 100 * user), DAY - 1, [1])
    clock.now = march(10, 12)
    await services[StreakUpkeep].note_alive()
    clock.advance(hours=hours)
    await services[StreakUpkeep].note_alive()
    for now, length in zip((march(12, 13), march(13, 13)), lengths, strict=True):
        clock.now = now
        for user in (1, 2):
            assert (await board(services, "streak", server=100 * user)).get(user, 0) == length
            assert await streak(services, actor(user)) == length


async def test_a_bot_that_is_cut_off_from_discord_is_down(services, clock):
    await store_dailies(services.database, DM, DAY - 1, [1])
    for connected in (True, False, False, False, True):
        services._made[Requests] = Mock(is_connected=Mock(return_value=connected))
        assert await heartbeat(services, HEARTBEAT.of()) > clock.now
        clock.advance(hours=2)
    assert await streak(services, DM) == 1


async def test_a_clock_that_was_ahead_excuses_no_day_to_come(services, clock):
    await win_daily(services, DM)
    for days in (0, 300, -300):
        clock.advance(days=days)
        await services[StreakUpkeep].note_alive()
    clock.advance(days=3)
    assert await streak(services, DM) == 0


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


@pytest.mark.parametrize(
    ("before", "after", "at", "skipped"),
    [
        ("UTC", "Australia/Sydney", march(10, 13, 30), 1),
        ("Pacific/Pago_Pago", "Pacific/Kiritimati", march(11, 10, 30), 2),
    ],
)
async def test_a_move_east_costs_no_streak_and_no_game_in_progress(services, clock, before, after, at, skipped):
    await services[Admin].set_zone(admin(), before)
    clock.now = march(9, 20)
    for user in (1, 2):
        await win_daily(services, actor(user))
    clock.now = at
    going = (await services[Dailies].open(actor(2))).record
    await services[Admin].set_zone(admin(), after)
    assert await board(services, "streak") == {1: 1, 2: 1}

    clock.advance(minutes=45)
    assert (await win_daily(services, actor(1))).record.day == DAY + skipped
    await win_daily(services, actor(2))
    await win(services, actor(2), going.id)
    assert await board(services, "streak") == {1: 2, 2: 3}
    assert [await streak(services, actor(user)) for user in (1, 2)] == [2, 3]
    clock.advance(days=3)
    assert (await board(services, "streak"), await streak(services, actor())) == ({}, 0)


async def test_a_move_west_keeps_the_day_until_the_new_zone_has_passed_it(services, clock):
    clock.now = march(10, 2)
    await win_daily(services, actor(1))
    going = (await services[Dailies].open(actor(2))).record
    await services[Admin].set_zone(admin(), "America/Los_Angeles")
    assert await board(services, period="today") == {1: SCORE}
    assert (await services[Dailies].open(actor(3))).record.day == DAY
    clock.now = march(11, 6, 59)
    await win(services, actor(2), going.id)
    assert await board(services, period="today") == {1: SCORE, 2: SCORE}
    clock.advance(minutes=1)
    assert await services[Venues].today(actor()) == DAY + 1


async def test_a_zone_chosen_before_anyone_plays_holds_at_once(services):
    for zone, day in [("Pacific/Auckland", DAY + 1), ("America/Los_Angeles", DAY)]:
        await services[Admin].set_zone(admin(), zone)
        assert await services[Venues].today(actor()) == day


async def test_a_streak_is_alive_during_the_grace_and_seen_from_another_zone(services, clock):
    await services[Admin].set_zone(admin(200), "Pacific/Auckland")
    clock.advance(days=-1)
    await win_daily(services, actor())
    clock.advance(days=1)
    assert await streak(services, actor(server=200)) == 1
    going = (await services[Dailies].open(actor())).record
    clock.now = march(11, 0, 10)
    assert (await streak(services, actor()), await board(services, "streak")) == (1, {1: 1})
    await win_daily(services, actor())
    assert (await streak(services, actor()), await board(services, "streak")) == (2, {1: 2})
    await win(services, actor(), going.id)
    clock.advance(hours=1)
    assert (await streak(services, actor()), await board(services, "streak")) == (3, {1: 3})


async def test_a_day_that_was_passed_over_shortens_the_streak_only_once_it_has_closed(services, clock):
    await store_dailies(services.database, actor(), DAY - 3, [1] * 3)
    await services[Admin].set_zone(admin(200), "Pacific/Auckland")
    await win_daily(services, actor(server=200))
    assert await board(services, "streak") == {1: 4}
    clock.now = march(11, 0)
    await run_timers(services, "recheck streaks")
    assert await participants.next_due(services.database.reads) is None
    assert await board(services, "streak") == {1: 1}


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
