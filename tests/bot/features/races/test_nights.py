"""Races at a set time, and races that repeat. The clock starts on Tuesday 10 March 2026, at 15:00 UTC."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.core.actor import Actor
from bot.core.refusals import Reason
from bot.features.account.service.accounts import Accounts
from bot.features.admin.service.admin import Admin
from bot.features.admin.service.doubts import Doubts
from bot.features.play.service.playing import Playing
from bot.features.races.service.nights import next_start
from bot.features.races.service.races import Races, Venue, new_race
from bot.features.races.service.sheet import RaceReason
from data import race_rounds, races, servers
from data.races import RaceStage, Repeat
from tests.bot.features.races.test_races import at, dealt, later, pings, play_in, resigned, won
from tests.bot.features.races.test_service import ADA, BO, CY, WON, finish, refused
from tests.bot.playing import admin, exported, run_timers
from tests.bot.reading import buttons, text

POSTS = Venue("en", can_post=True)
EIGHT = datetime(2026, 3, 10, 20, tzinfo=UTC)
DAY = timedelta(days=1)


async def daily_race(services):
    race, _ = await services[Races].make(admin(), POSTS, 1, 10, EIGHT, Repeat.DAILY)
    await services[Races].leave(admin(), race.id)
    return race


async def open_races(services):
    return await services[Races].open_here(ADA)


async def night(services, deals, winners, losers):
    """The next night, joined and played by these racers."""
    [race] = await open_races(services)
    for racer in (*winners, *losers):
        await services[Races].join(racer, race.id)
    deals[:] = [WON["code"]]
    services.clock.now = race.starts_at
    if (await services[Races].current(race.id)).is_open:
        for racer in (*winners, *losers):
            await finish(services, racer, race.id, WON if racer in winners else None)
    return await services[Races].current(race.id)


async def table(services):
    [race] = await open_races(services)
    found = (await services[Races].sheet(race.id)).table
    return found.nights, [(row.place, row.user_id, row.points // WON["score"]) for row in found.rows]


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
    service = services[Races]
    assert await refused(service.make(ADA, POSTS, 1, 10, EIGHT, Repeat.DAILY)) is Reason.NOT_ADMIN
    assert await refused(service.make(admin(), POSTS, 2, 720, EIGHT, Repeat.DAILY)) is RaceReason.NIGHTS_OVERLAP
    race = await daily_race(services)
    assert await refused(service.call_off(ADA, race.id, sure=True)) is Reason.NOT_ADMIN
    assert (await service.call_off(admin(), race.id)).is_open, "it asks first"
    await service.call_off(admin(), race.id, sure=True)
    assert await open_races(services) == []
    assert await refused(service.open_night(ADA, race.id)) is RaceReason.RACE_ENDED
    assert await refused(service.open_night(ADA, race.id, resume=True)) is Reason.NOT_ADMIN
    await asyncio.gather(*(service.open_night(admin(), race.id, resume=True) for _ in range(2)))
    assert [(each.series_id, each.starts_at) for each in await open_races(services)] == [(race.id, EIGHT)]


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
        await services[Races].join(racer, race.id)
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


async def test_a_round_does_not_run_out_before_it_is_announced(services, clock):
    race = await daily_race(services)
    for racer in (ADA, BO):
        await services[Races].join(racer, race.id)
    clock.now = EIGHT
    await services[Races].current(race.id)
    clock.advance(minutes=11)
    race = await services[Races].current(race.id)
    assert race.stage is RaceStage.RUNNING
    assert await services[Races].bring_back(ADA, race.id, POSTS) is None, "the post and its pings still go out"
    early = (await services[Races].play(ADA, race.id)).record
    clock.advance(minutes=4)
    assert await services[Races].announce(race.key)
    closes = clock() + timedelta(minutes=10)
    assert (await services[Races].current(race.id)).due_at == closes
    assert (await services[Playing].owned(ADA, early.id)).expires_at == closes


async def test_the_table_has_the_last_ten_nights_and_drops_each_racers_worst(services, deals):
    await daily_race(services)
    await night(services, deals, (ADA,), (CY,))
    await night(services, deals, (ADA, BO), ())
    assert await table(services) == (2, [(1, 1, 1), (1, 2, 1), (3, 3, 0)]), "a missed night has cost Bo nothing"
    await night(services, deals, (BO,), (ADA,))
    await night(services, deals, (BO,), (ADA,))
    assert await table(services) == (4, [(1, 2, 3), (2, 1, 2), (3, 3, 0)])
    for _ in range(7):
        await night(services, deals, (), (ADA, BO))
    assert await table(services) == (10, [(1, 2, 3), (2, 1, 1)])


async def test_a_maker_who_left_their_lobby_hands_it_on_when_they_delete_their_data(services):
    race, _ = await services[Races].make(ADA, POSTS, 1, 10, EIGHT)
    await services[Races].join(BO, race.id)
    await services[Races].leave(ADA, race.id)
    assert len((await exported(services, ADA))["races"]) == 1
    await services[Accounts].delete(ADA)
    assert (await services[Races].current(race.id)).maker_id == BO.user_id


async def lobby_of_two(world, **options):
    lobby = (await world.one.slash("race", start="20:00", **options)).response
    await world.two.click(lobby, "Join")
    return lobby


async def test_a_start_is_read_in_the_servers_zone_or_refused_with_an_example(world):
    for typed in ("friday", "friday at 8", "soon"):
        assert "can’t tell when to start" in text(await world.one.slash("race", start=typed))
    for typed in ("today 9am", "1 may 20:00"):
        assert "next 30 days, such as `friday 20:00`" in text(await world.one.slash("race", start=typed))
    assert "`friday 20:00`" in text(await world.one.slash("race", repeat="weekly"))
    assert "in UTC" in text((await world.one.slash("race", start="in 2 hours")).followups[0])

    server = await servers.get(world.database.reads, world.guild.id)
    await servers.put(world.database.writes, replace(server, zone="America/New_York"))
    offered = [choice["value"] for choice in await world.one.suggestions("race", "start", "friday at 8")]
    assert sorted(offered) == ["2026-03-13 08:00", "2026-03-13 20:00"]
    lobby = await world.one.slash("race", start="2026-03-13 20:00")
    assert f"<t:{datetime(2026, 3, 14, tzinfo=UTC).timestamp():.0f}:F>" in text(lobby)
    assert (list(buttons(lobby)), lobby.followups) == (["Join", "Leave", "Call off"], [])


async def test_a_weekly_race_runs_with_no_host(world, deals):
    deals.append(WON["code"])
    host, one, two = world.join("Host", admin=True), world.one, world.two
    lobby = (await host.slash("race", start="8pm", repeat="weekly")).response
    for player in (one, two):
        await player.click(lobby, "Join")
    await host.click(lobby, "Leave")
    await later(world, hours=5)
    assert pings(world) == [["One", "Two"]]
    running = world.posts()[-1]
    await won(world, one, await dealt(one, running))
    end = await resigned(two, await dealt(two, running))
    await later(world)
    [second] = [post for post in world.posts() if "Join" in buttons(post)]
    assert f"<t:{(EIGHT + 7 * DAY).timestamp():.0f}:F>" in text(second)
    assert f"1\\. One · **{WON['score']}**\n2\\. Two · **0**" in text(second)
    assert "**1 racer:** Two" in text(await two.click(end, "Join the next race"))
    assert "Your nights: 0" in text(await two.click(second, "Full table"))

    await world.services[Admin].set_hidden(replace(at(world, host), manages_server=True), one.id, "One", True)
    await later(world)
    assert "One" not in text(second)
    await world.services[Accounts].delete(at(world, two))
    await later(world)
    assert "Two" not in text(second)

    await host.click(await host.click(second, "Stop repeating"), "Stop repeating")
    await later(world)
    assert "Join" in buttons(await host.click(second, "Resume"))
    for _ in range(3):
        [race] = await races.open_in(world.database.reads, world.channel.id)
        world.clock.now = race.starts_at
        await later(world)
        await later(world)
    assert "paused" in text(world.posts()[-1])


async def test_someone_who_leaves_the_server_leaves_the_table(world):
    host, racers = replace(at(world, world.one), manages_server=True), (world.one, world.two)
    race, _ = await world.services[Races].make(host, POSTS, 1, 10, EIGHT, Repeat.WEEKLY)
    await world.services[Races].join(at(world, world.two), race.id)
    await later(world, hours=5)
    for racer in racers:
        await finish(world.services, at(world, racer), race.id)
    await later(world)
    [lobby] = [post for post in world.posts() if "Join" in buttons(post)]
    assert "Two" in text(lobby)
    world.guild.remove_member(world.two.actor)
    await later(world, days=1)
    assert ("One" in text(lobby), "Two" in text(lobby)) == (True, False)


async def test_on_a_lobby_that_has_fallen_behind_join_is_play(world):
    lobby = await lobby_of_two(world)
    world.clock.now = EIGHT
    assert "Resign" in buttons(await world.join("Late").click(lobby, "Join"))


async def test_a_hundred_racers_are_pinged_once_and_a_hidden_one_by_dm(world):
    await lobby_of_two(world, rounds=2)
    [race] = await races.open_in(world.database.reads, world.channel.id)
    for n in range(98):
        await world.services[Races].join(Actor(2**62 + n, "<" * 32, world.channel.id, world.guild.id), race.id)
    await world.services[Admin].set_hidden(replace(at(world, world.one), manages_server=True), world.two.id, "", True)
    await later(world, hours=5)
    posts = [r for r in world.env.http_requests if r.method == "POST" and r.path.endswith("/messages")]
    [public] = [post.json for post in posts if str(world.channel.id) in post.path]
    pinged = set(map(int, public["allowed_mentions"]["users"]))
    assert pinged == {world.one.id, *range(2**62, 2**62 + 98)}
    assert all(f"<@{user_id}>" in str(public) for user_id in pinged)
    assert str(world.two.id) not in str(public)
    [direct] = [post.json for post in posts if str(world.channel.id) not in post.path]
    assert "Play round 1" in str(direct)


async def test_a_start_that_discord_keeps_failing_is_late_but_has_its_full_time(world):
    await lobby_of_two(world)
    world.env.inject_error("POST", "/channels/*", status=403, code=40333, times=2)
    for hours in (5, 1, 1):
        await later(world, hours=hours)
    assert f"<t:{(world.clock() + timedelta(minutes=10)).timestamp():.0f}:R>" in text(world.posts()[-1])
    assert f"<@{world.two.id}>" in text(world.posts()[-1])


async def test_a_start_that_may_no_longer_be_posted_can_be_reached_from_the_lobby(world):
    lobby = await lobby_of_two(world)
    world.env.inject_error("POST", "/channels/*", status=403, code=50013, times=None)
    await later(world, hours=5)
    assert play_in(await world.two.click(lobby, "Standings"))
    await later(world, minutes=10)
    assert await races.open_in(world.database.reads, world.channel.id) == []


async def test_a_struck_game_leaves_the_table_until_it_is_put_back(services, deals):
    await daily_race(services)
    race = await night(services, deals, (ADA, BO), ())
    game = await race_rounds.game_of(services.database.reads, race, ADA.user_id)
    for struck, rows in ((True, [(1, 2, 1)]), (False, [(1, 1, 1), (1, 2, 1)])):
        await services[Doubts].strike(admin(), game.id, struck)
        assert await table(services) == (1, rows)
