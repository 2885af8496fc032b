"""A race that repeats: its times, its regular racers, and how it is stopped and resumed."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.core.refusals import Reason
from bot.features.account.service.accounts import Accounts
from bot.features.admin.service.admin import Admin
from bot.features.races.service.making import Making, new_race
from bot.features.races.service.nights import next_start
from bot.features.races.service.races import Races
from bot.features.races.service.racing import Racing
from bot.features.races.service.series import Series
from bot.features.races.service.sheet import RaceReason
from data import races
from data.races import RaceStage, Repeat
from tests.bot.features.races.nights import DAY, EIGHT, POSTS, daily_race, entered, night, open_races, starts, table
from tests.bot.features.races.test_races import at, dealt, later, pings, resigned, won
from tests.bot.features.races.test_service import ADA, BO, CY, WON, finish, refused
from tests.bot.playing import admin, run_timers
from tests.bot.reading import buttons, text


@pytest.mark.parametrize(
    ("repeat", "first", "after", "expected"),
    [
        (Repeat.WEEKLY, "03-27 20:00", "03-27 20:00", "04-03 20:00"),
        (Repeat.WEEKLY, "03-27 20:00", "04-03 19:30", "04-03 20:00"),
        (Repeat.WEEKLY, "03-27 20:00", "04-03 20:30", "04-10 20:00"),
        (Repeat.WEEKLY, "10-23 20:00", "10-30 19:30", "10-30 20:00"),
        (Repeat.DAILY, "03-28 02:30", "03-28 02:30", "03-29 03:30"),
        (Repeat.DAILY, "03-28 02:30", "03-29 03:30", "03-30 02:30"),
        (Repeat.DAILY, "10-24 02:30", "10-25 02:40", "10-26 02:30"),
    ],
)
def test_a_repeat_keeps_its_hour_across_summer_time(repeat, first, after, expected):
    zone = "Europe/Amsterdam"
    first, after, expected = (
        datetime.fromisoformat(f"2026-{time}").replace(tzinfo=ZoneInfo(zone)).astimezone(UTC)
        for time in (first, after, expected)
    )
    race = replace(new_race(admin(), POSTS, 1, 10, first, starts_at=first, repeat=repeat), zone=zone)
    assert next_start(race, after) == expected


async def test_only_an_admin_makes_stops_and_resumes_a_repeat(services):
    service, series = services[Making], services[Series]
    assert await refused(service.make(ADA, POSTS, 1, 10, EIGHT, Repeat.DAILY)) is Reason.NOT_ADMIN
    assert await refused(service.make(admin(), POSTS, 2, 720, EIGHT, Repeat.DAILY)) is RaceReason.NIGHTS_OVERLAP
    race = await daily_race(services)
    assert await refused(series.stop(ADA, race.id)) is Reason.NOT_ADMIN
    await series.stop(admin(), race.id)
    assert await open_races(services) == []
    assert await refused(series.join(ADA, race.id)) is RaceReason.NO_NEXT_NIGHT
    assert await refused(series.resume(ADA, race.id)) is Reason.NOT_ADMIN
    await asyncio.gather(*(series.resume(admin(), race.id) for _ in range(2)))
    assert [(each.series_id, each.starts_at) for each in await open_races(services)] == [(race.id, EIGHT)]
    await series.join(ADA, race.id)
    assert await refused(series.stop(replace(ADA, server_id=200, manages_server=True), race.id))
    [still] = await open_races(services)
    assert await refused(series.stop(replace(ADA, server_id=200, manages_server=True), still.id)) is Reason.NOT_ADMIN


@pytest.mark.parametrize("stopped_at", [EIGHT - timedelta(hours=1), EIGHT])
async def test_stopping_lets_tonight_finish_and_count(services, clock, deals, stopped_at):
    race = await daily_race(services)
    for racer in (ADA, BO):
        await services[Racing].join(racer, race.id)
    deals.append(WON["code"])
    clock.now = stopped_at
    await services[Series].stop(admin(), race.id)
    assert await refused(services[Series].join(CY, race.id, every_night=True)) is RaceReason.NO_NEXT_NIGHT
    clock.now = EIGHT
    await finish(services, ADA, race.id, WON)
    await finish(services, BO, race.id)
    assert await open_races(services) == []
    assert (await services[Series].resume(admin(), race.id)).night == 2
    assert await table(services) == (1, [(1, 1, 1), (2, 2, 0)])


async def test_stopping_from_a_night_that_has_ended_stops_its_series(services, deals):
    await daily_race(services)
    first = await night(services, deals, (ADA,), (BO,))
    await services[Series].join(ADA, first.id)
    await services[Series].stop(admin(), first.id)
    assert await open_races(services) == []


async def test_neither_resuming_nor_the_command_makes_a_twin(services, clock):
    old = await daily_race(services)
    await services[Series].stop(admin(), old.id)
    new, _ = await services[Making].make(admin(), POSTS, 3, 5, EIGHT + DAY, Repeat.DAILY)
    assert (await services[Series].resume(admin(), old.id)).id == new.id
    assert not (await services[Making].make(admin(), POSTS, 1, 10, EIGHT + 2 * DAY, Repeat.DAILY))[1]
    for racer in (ADA, BO):
        await services[Racing].join(racer, new.id)
    clock.now = EIGHT + DAY
    await services[Series].stop(admin(), new.id)
    await services[Series].resume(admin(), new.id)
    assert [(race.id, race.stopped) for race in await open_races(services)] == [(new.id, False)]


async def test_someone_who_joins_every_night_stays_until_they_leave_or_miss_two_in_a_row(services, clock, deals):
    race = await daily_race(services)
    await services[Racing].join(ADA, race.id)
    for racer in (ADA, CY):
        await services[Series].join(racer, race.id, every_night=True)
    for racers, still_in in (((ADA, BO), {1, 3}), ((BO, CY), {1, 3}), ((ADA, BO), {1, 3}), ((ADA, BO), {1})):
        await night(services, deals, (), racers)
        assert await entered(services) == still_in
    for _ in range(2):
        assert (await night(services, deals, (), ())).stage is RaceStage.LAPSED
    assert await entered(services) == {1}, "a night that fell through is missed by nobody"
    await services[Racing].leave(ADA, (await open_races(services))[0].id)
    await night(services, deals, (), (BO, CY))
    assert await entered(services) == set()


async def test_a_repeat_pauses_after_three_nights_in_a_row_with_too_few(services, deals):
    await daily_race(services)
    for racers in ((), (ADA,), (ADA, BO), (), (ADA,)):
        last = await night(services, deals, (), racers)
        assert last.stage is (RaceStage.OVER if len(racers) == 2 else RaceStage.LAPSED)
    await night(services, deals, (), ())
    assert await open_races(services) == []


@pytest.mark.parametrize(
    ("late", "stage", "next_in"),
    [
        (timedelta(hours=1), RaceStage.RUNNING, None),
        (timedelta(minutes=61), RaceStage.MISSED, DAY),
        (5 * DAY + timedelta(minutes=5), RaceStage.MISSED, 6 * DAY),
    ],
)
async def test_downtime_starts_a_night_late_or_skips_it_and_never_runs_two(services, clock, late, stage, next_in):
    race = await daily_race(services)
    for racer in (ADA, BO):
        await services[Racing].join(racer, race.id)
    clock.now = EIGHT + late
    await asyncio.gather(services[Races].current(race.id), run_timers(services, "race deadline"))
    assert (await races.get(services.database.reads, race.id)).stage is stage
    [still_open] = await open_races(services)
    assert (still_open.due_at, still_open.quiet) == (EIGHT + next_in if next_in else clock() + timedelta(minutes=10), 0)


async def test_a_lobby_that_was_opened_by_a_clock_far_ahead_comes_back_to_the_next_night(services, clock):
    race = await daily_race(services)
    clock.advance(days=365)
    await services[Races].current(race.id)
    clock.advance(days=-364)
    assert [each.starts_at for each in await open_races(services)] == [EIGHT + DAY]


async def test_a_weekly_race_runs_with_no_host(world, deals):
    deals.append(WON["code"])
    host, one, two = world.join("Host", admin=True), world.one, world.two
    lobby = (await host.slash("race", start="8pm", repeat="weekly")).response
    assert ("Race 1 of 8" in text(lobby), "Stop repeating" in buttons(lobby)) == (True, False)
    await one.click(lobby, "Join every time")
    await two.click(lobby, "Join")
    await later(world, hours=4, minutes=44)
    assert len(world.posts()) == 1
    await later(world, minutes=1)
    assert ["Join" in buttons(post) for post in world.posts()] == [False, True]
    await later(world, minutes=15)
    assert pings(world) == [["One", "Two"]]
    running = world.posts()[-1]
    assert "Stop repeating" not in buttons(running)
    await won(world, one, await dealt(one, running))
    world.env.inject_error("POST", "/channels/*", status=403, code=40333, times=1)
    end = await resigned(two, await dealt(two, running))
    for _ in range(3):
        await later(world)
    *_, podium, second = world.posts()
    assert ("wins the race" in text(podium), "Race 2 of 8" in text(second)) == (True, True)
    assert starts(second, 3, 17, 20)
    assert f"1\\. One · **{WON['score']}**\n2\\. Two · **0**" in text(second)
    assert "**2 racers:** One and Two" in text(await two.click(end, "Join the next race"))
    own_table = await two.click(second, "Season ranking")
    assert ("Your points by race: 0" in text(own_table), buttons(own_table)) == (True, {})

    await world.services[Admin].set_hidden(replace(at(world, host), manages_server=True), one.id, "One", True)
    await later(world)
    assert "One" not in text(second)
    await world.services[Accounts].delete(at(world, two))
    await later(world)
    assert "Two" not in text(second)

    await host.click(await host.click(await host.click(podium, "Season ranking"), "Stop repeating"), "Stop repeating")
    await later(world)
    stopped = world.posts()[-1]
    assert ("stopped the repeats" in text(stopped), list(buttons(stopped))) == (True, ["Season ranking"])
    assert "Join" in buttons(await host.click(await host.click(stopped, "Season ranking"), "Resume"))
    for _ in range(3):
        [race] = await races.open_in(world.database.reads, world.channel.id)
        world.clock.now = race.starts_at
        await later(world)
        await later(world)
    assert "paused" in text(world.posts()[-1])


async def test_a_regular_is_listed_under_the_name_that_they_last_played_under_in_the_server(services, deals):
    race = await daily_race(services)
    await services[Series].join(ADA, race.id, every_night=True)
    for ada in (replace(ADA, name="Renamed"), replace(ADA, name="Elsewhere", server_id=200)):
        await night(services, deals, (), (ada, BO))
        sheet = await services[Races].sheet((await open_races(services))[0].id)
        assert [sheet.racers[0].name, sheet.table.rows[0].name] == ["Renamed"] * 2
