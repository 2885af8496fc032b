"""The daily against the calendar."""

import asyncio
from datetime import UTC, date, datetime, timedelta

import pytest

from bot.core import calendar
from bot.core.offloaded import searches
from bot.core.refusals import Refusal
from bot.core.services import Services
from bot.core.turn import Notice
from bot.core.workers import Workers
from bot.features import FEATURES
from bot.features.admin.service.admin import Admin
from bot.features.daily.service import Dailies
from bot.features.play.service.dealing import Dealing
from bot.features.play.service.playing import Playing
from bot.features.rankings.service.rankings import Leaderboard, Rankings
from data.games import EXPIRY, Result
from data.periods import Period
from engine import Cell, Game, deal
from tests.bot.conftest import DAY, daily_game, stock_dailies
from tests.bot.playing import actor, admin, next_due, play, run_timers, win_daily


@pytest.fixture(autouse=True)
async def stocked(database):
    await stock_dailies(database)


def utc(*parts):
    return datetime(*parts, tzinfo=UTC)


async def ranked(services, server, period=Period.ALL):
    ranking = await services[Rankings].ranking(actor(server=server), Leaderboard.DAILY, period)
    return {standing.user_id: standing.points for standing in ranking.page.standings}


@pytest.mark.parametrize(
    ("when", "opens", "hours"),
    [(date(2026, 3, 29), utc(2026, 3, 28, 23), 23), (date(2026, 10, 25), utc(2026, 10, 24, 22), 25)],
)
async def test_a_day_with_a_change_of_summer_time_is_one_daily(services, clock, when, opens, hours):
    day = calendar.day_of(when)
    await stock_dailies(services.database, range(day - 1, day + 2))
    await services[Admin].set_zone(admin(), "Amsterdam")
    days = []
    for offset in [timedelta(seconds=-1), timedelta(), timedelta(hours=hours, seconds=-1), timedelta(hours=hours)]:
        clock.now = opens + offset
        days.append((await services[Dailies].open(actor())).record)
    assert [record.day for record in days] == [day - 1, day, day, day + 1]
    assert days[1].expires_at == opens + timedelta(hours=hours, minutes=30)


def test_a_midnight_that_summer_time_skips_still_starts_the_day():
    day = calendar.day_of(date(2026, 9, 6))
    start = calendar.at(day, "America/Santiago")
    assert [calendar.today(start + timedelta(seconds=s), "America/Santiago") for s in (-1, 0)] == [day - 1, day]


async def test_the_ends_of_the_earth_are_on_different_dates_with_one_attempt_each(services, clock):
    clock.now = utc(2026, 3, 10, 10, 30)
    await services[Admin].set_zone(admin(100), "Kiritimati")
    await services[Admin].set_zone(admin(200), "Pago Pago")
    dm, early, late = [await services[Dailies].open(actor(server=server)) for server in (None, 100, 200)]
    assert [turn.record.day for turn in (late, dm, early)] == [DAY - 1, DAY, DAY + 1]
    assert list(calendar.sealed_days(clock.now)) == [DAY - 1, DAY, DAY + 1]
    await services[Playing].resign(actor(server=None), dm, sure=True)
    clock.advance(hours=1)
    assert (await services[Dailies].open(actor(server=200))).record.result is Result.RESIGNED


async def test_changing_the_zone_back_and_forth_gives_no_second_attempt(services):
    await win_daily(services, actor())
    await services[Admin].set_zone(admin(), "Auckland")
    second = (await win_daily(services, actor())).record
    assert second.day == DAY + 1
    await services[Admin].set_zone(admin(), "UTC")
    assert (await services[Dailies].open(actor())).record.id == second.id


async def test_two_servers_at_once_start_one_attempt(services):
    turns = await asyncio.gather(*(services[Dailies].open(actor(server=server)) for server in (100, 200, 300, None)))
    assert len({turn.record.id for turn in turns}) == 1


async def test_a_game_may_be_finished_until_half_past_midnight(services, clock):
    clock.now = utc(2026, 3, 10, 23, 55)
    punctual, tardy = await services[Dailies].open(actor(1)), await services[Dailies].open(actor(2))
    clock.now = utc(2026, 3, 11, 0, 29, 59)
    assert (await services[Dailies].open(actor(1))).other_game.id == punctual.record.id
    turn = await services[Playing].clicked(actor(1), punctual.record.id, 0)
    assert (await play(services, actor(1), turn, daily_game(DAY).moves)).record.result is Result.WON
    clock.advance(seconds=1)
    turn = await services[Playing].clicked(actor(2), tardy.record.id, 0)
    turn = await services[Playing].place(actor(2), turn, Cell.parse("E4"))
    assert (turn.record.result, turn.record.moves, turn.notice) == (Result.EXPIRED, (), Notice.OUTDATED)
    assert await ranked(services, 100) == {1: daily_game(DAY).score, 2: 0}
    assert await ranked(services, 100, Period.TODAY) == {}


async def test_an_abandoned_game_expires_without_a_click(services, clock):
    await services[Dailies].open(actor())
    await run_timers(services)
    assert await next_due(services, EXPIRY) == utc(2026, 3, 11, 0, 30)
    clock.advance(days=3)
    await run_timers(services)
    assert await ranked(services, 100) == {1: 0}
    assert await next_due(services, EXPIRY) is None


async def test_a_result_counts_where_it_was_opened_on_its_day(services, clock):
    await services[Dailies].open(actor(server=100))
    await win_daily(services, actor(server=200))
    await services[Dailies].open(actor(server=300))
    clock.advance(days=1)
    await services[Dailies].open(actor(server=400))
    score = {1: daily_game(DAY).score}
    assert [await ranked(services, server) for server in (100, 200, 300, 400)] == [score, score, score, {}]


async def test_a_daily_is_unsealed_at_half_past_noon_utc(services, clock):
    code = (await win_daily(services, actor())).record.code
    clock.now = utc(2026, 3, 11, 12, 29, 59)
    for attempt in (services[Dailies].unsealed(actor(), DAY), services[Dealing].practise(actor(), code, None)):
        with pytest.raises(Refusal, match="SEALED"):
            await attempt
    clock.advance(seconds=1)
    assert (await services[Dailies].unsealed(actor(), DAY)).code == code


async def test_a_new_daily_comes_from_the_secret_is_winnable_and_never_changes(services, clock, monkeypatch):
    """The coach loses the first deal that it is given, and wins every other."""
    tried = []

    def coach_game(code):
        tried.append(code)
        return Game.start(deal(code)) if code == tried[0] else daily_game(DAY)

    async def in_this_process(_, function, *arguments, **options):
        return function(*arguments)

    monkeypatch.setattr(searches, "coach_game", coach_game)
    monkeypatch.setattr(Workers, "run", in_this_process)
    made, joined = await asyncio.gather(services[Dailies].daily(5), services[Dailies].daily(5))
    assert made == joined == await Services(services.database, clock, FEATURES)[Dailies].daily(5)
    assert (made.code, made.par) == (tried[1], daily_game(DAY).score)
    assert searches.daily("another bot's secret", 5)[0] not in tried[:2]
