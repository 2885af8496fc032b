"""Which day it is for a player, and which days break no streak. The clock starts at 15:00 UTC."""

from unittest.mock import Mock

import pytest

from bot.chat.outbox.requests import Requests
from bot.core.preferences import PlayerSettings
from bot.core.venues import Venues
from bot.features.admin.service.admin import Admin
from bot.features.daily.service import Dailies
from bot.features.play.service.dealing import Dealing
from bot.features.rankings.jobs import HEARTBEAT, heartbeat
from bot.features.rankings.service.upkeep import StreakUpkeep
from data.rankings import participants
from tests.bot.conftest import DAY, stock_dailies
from tests.bot.features.daily.figures import DM, SCORE, board, march, streak, win
from tests.bot.features.rankings.histories import store_dailies
from tests.bot.playing import actor, admin, run_timers, win_daily


@pytest.fixture(autouse=True)
async def stocked(database):
    await stock_dailies(database)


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
