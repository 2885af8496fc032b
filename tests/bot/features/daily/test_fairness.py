"""Where and when a result counts, across zones, seasons and deletions. The clock starts at 15:00 UTC."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from bot.core import lifecycle
from bot.core.venues import Venues
from bot.features.account.service.accounts import Accounts
from bot.features.admin.service.admin import Admin
from bot.features.admin.service.doubts import Doubts
from bot.features.daily.mode import DailyMode
from bot.features.daily.service import Dailies
from bot.features.play.service.dealing import Dealing
from bot.features.play.service.playing import Playing
from bot.features.rankings.service.rankings import Leaderboard, Rankings
from data import games
from data.games import Result
from data.periods import Period
from data.rankings import day_results, membership
from tests.bot.conftest import DAY, daily_game, stock_dailies
from tests.bot.playing import actor, admin, play, win_daily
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
    return (await services[Rankings].stats(at, at.user_id)).streak.length


async def on_time(services, game_id):
    return await lifecycle.on_time(services, await games.get(services.database.reads, game_id), services.clock())


async def test_a_result_after_a_servers_close_is_a_loss_there_and_counts_elsewhere(services, clock):
    await services[Admin].set_zone(admin(100), "Asia/Tokyo")
    clock.now = march(10, 12)
    for at in (DM, actor(server=200), actor(server=100)):
        record = (await services[Dailies].open(at)).record
    assert record.expires_at == march(10, 15, 30)
    clock.now = march(11, 0, 29)
    assert (await win(services, actor(server=100), record.id)).record.result is Result.WON
    assert [await board(services, server=server) for server in (100, 200)] == [{1: 0}, {1: SCORE}]
    record = await games.get(services.database.reads, record.id)
    for server, counted in ((100, Counted.LATE), (200, Counted.YES)):
        result = await services[DailyMode].aftermath(services.database, actor(server=server), record, clock.now)
        assert result.counted is counted
    for struck, shown in ((True, {}), (False, {1: 0})):
        await services[Doubts].strike(admin(100), record.id, struck)
        assert await board(services) == shown, "Putting it back must not make it a win."


@pytest.mark.parametrize("opened_there", [True, False])
async def test_a_game_lasts_while_it_can_count_in_one_of_the_players_servers(services, clock, opened_there):
    await services[Admin].set_zone(admin(), "America/Los_Angeles")
    game_id = (await services[Dailies].open(DM)).record.id
    await (services[Dailies].open(actor()) if opened_there else services[Dealing].play(actor()))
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
    for server in (100, 200):
        assert await board(services, server=server) == {1: 0}, "It is a loss also where it closed earlier."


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
    assert (await streak(services, actor()), await board(services, "streak")) == (1, {1: 1})
    await win(services, actor(), going.id)
    clock.advance(hours=1)
    assert (await streak(services, actor()), await board(services, "streak")) == (3, {1: 3})


async def test_a_hide_outlives_a_deletion_as_an_id_alone(services, clock):
    await win_daily(services, actor())
    await services[Admin].set_hidden(admin(), 1, "Player 1", True)
    await services[Accounts].delete(actor())
    assert await membership.hidden(services.database.reads, 100) == {1: ""}
    clock.advance(days=1)
    await win_daily(services, actor())
    assert await board(services) == {}
    assert await day_results.server_streak(services.database.reports, 100, DAY + 1) == 0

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
