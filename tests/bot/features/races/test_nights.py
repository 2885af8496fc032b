"""Races at a set time, and races that repeat. The clock starts on Tuesday 10 March 2026, at 15:00 UTC."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.core.actor import Actor
from bot.core.refusals import Reason
from bot.core.trophies import Trophy
from bot.features.account.service.accounts import Accounts
from bot.features.admin.service.admin import Admin
from bot.features.admin.service.doubts import Doubts
from bot.features.play.service.playing import Playing
from bot.features.races.jobs import count_trophies, race_note
from bot.features.races.service.nights import next_start
from bot.features.races.service.races import Races, new_race
from bot.features.races.service.rules import Channel
from bot.features.races.service.series import Series
from bot.features.races.service.sheet import RaceReason
from data import outbox, race_rounds, races, servers
from data.races import RACE_NOTE, RaceStage, Repeat
from data.rankings import membership
from tests.bot.features.races.test_races import at, dealt, later, pings, play_in, resigned, won
from tests.bot.features.races.test_service import ADA, BO, CY, WON, finish, refused
from tests.bot.playing import admin, exported, run_timers
from tests.bot.posting import post_here
from tests.bot.reading import alt_texts, buttons, text, walk

POSTS = Channel("en", can_post=True)
EIGHT = datetime(2026, 3, 10, 20, tzinfo=UTC)
DAY = timedelta(days=1)


async def daily_race(services):
    race, _ = await services[Races].make(admin(), POSTS, 1, 10, EIGHT, Repeat.DAILY)
    return race


async def open_races(services):
    return await services[Races].open_here(ADA)


async def night(services, deals, winners, losers):
    """The next night, joined and played by these racers. Its post is dropped, so that its clock does not wait."""
    [race] = await open_races(services)
    for racer in (*winners, *losers):
        await services[Races].join(racer, race.id)
    deals[:] = [WON["code"]]
    services.clock.now = race.starts_at
    if (race := await services[Races].current(race.id)).is_open:
        await outbox.remove(services.database.writes, race.key)
        for racer in (*winners, *losers):
            await finish(services, racer, race.id, WON if racer in winners else None)
        services.clock.advance(minutes=race.minutes)
    return await services[Races].current(race.id)


async def table(services):
    [race] = await open_races(services)
    found = (await services[Races].sheet(race.id)).table
    return found.nights, [(row.rank, row.user_id, row.points // WON["score"]) for row in found.rows]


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
    service, series = services[Races], services[Series]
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
        await services[Races].join(racer, race.id)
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
    new, _ = await services[Races].make(admin(), POSTS, 3, 5, EIGHT + DAY, Repeat.DAILY)
    assert (await services[Series].resume(admin(), old.id)).id == new.id
    assert not (await services[Races].make(admin(), POSTS, 1, 10, EIGHT + 2 * DAY, Repeat.DAILY))[1]
    for racer in (ADA, BO):
        await services[Races].join(racer, new.id)
    clock.now = EIGHT + DAY
    await services[Series].stop(admin(), new.id)
    await services[Series].resume(admin(), new.id)
    assert [(race.id, race.stopped) for race in await open_races(services)] == [(new.id, False)]


async def entered(services):
    [race] = await open_races(services)
    return {racer.user_id for racer in (await services[Races].sheet(race.id)).racers}


async def test_someone_who_joins_every_night_stays_until_they_leave_or_miss_two_in_a_row(services, clock, deals):
    race = await daily_race(services)
    await services[Races].join(ADA, race.id)
    for racer in (ADA, CY):
        await services[Series].join(racer, race.id, every_night=True)
    for racers, still_in in (((ADA, BO), {1, 3}), ((BO, CY), {1, 3}), ((ADA, BO), {1, 3}), ((ADA, BO), {1})):
        await night(services, deals, (), racers)
        assert await entered(services) == still_in
    for _ in range(2):
        assert (await night(services, deals, (), ())).stage is RaceStage.LAPSED
    assert await entered(services) == {1}, "a night that fell through is missed by nobody"
    await services[Races].leave(ADA, (await open_races(services))[0].id)
    await night(services, deals, (), (BO, CY))
    assert await entered(services) == set()


async def test_a_night_that_nobody_plays_is_not_one_of_the_eight(services, deals):
    race = await daily_race(services)
    for racer in (ADA, BO):
        await services[Races].join(racer, race.id)
    assert (await night(services, deals, (), ())).stage is RaceStage.LAPSED
    assert [(each.night, each.quiet) for each in await open_races(services)] == [(1, 1)]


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


async def test_a_season_drops_each_racers_worst_nights_and_ends_after_eight(services, deals):
    await daily_race(services)
    await night(services, deals, (ADA,), (CY,))
    await night(services, deals, (ADA, BO), ())
    assert await table(services) == (2, [(1, 1, 1), (1, 2, 1), (3, 3, 0)]), "a missed night has cost Bo nothing"
    await night(services, deals, (BO,), (ADA,))
    await night(services, deals, (BO,), (ADA,))
    assert await table(services) == (4, [(1, 2, 3), (2, 1, 2), (3, 3, 0)])
    for number in range(5, 9):
        await run_timers(services, "race winners")
        assert (await count_trophies(services.database.reads, BO.user_id))[Trophy.TITLE] == 0
        final = await night(services, deals, (), (ADA, BO))
        assert (final.night, (await services[Races].sheet(final.id)).table.counted) == (number, max(4, number - 2))
    assert await table(services) == (0, [])
    await night(services, deals, (ADA,), (BO,))
    assert await table(services) == (1, [(1, 1, 1), (2, 2, 0)])
    await membership.leave(services.database.writes, 100, BO.user_id)
    assert [row.user_id for row in (await services[Races].sheet(final.id)).table.leaders] == [BO.user_id]
    await run_timers(services, "race winners")
    assert [(await count_trophies(services.database.reads, at.user_id))[Trophy.TITLE] for at in (ADA, BO)] == [0, 1]


async def test_a_maker_who_has_not_joined_hands_the_race_on_when_they_delete_their_data(services):
    race, _ = await services[Races].make(ADA, POSTS, 1, 10, EIGHT)
    await services[Races].join(BO, race.id)
    assert len((await exported(services, ADA))["races"]) == 1
    await services[Accounts].delete(ADA)
    assert (await services[Races].current(race.id)).maker_id == BO.user_id


async def lobby_of_two(world, **options):
    lobby = (await world.one.slash("race", start="20:00", **options)).response
    for player in (world.one, world.two):
        await player.click(lobby, "Join")
    return lobby


def starts(shown, *moment):
    return f"<t:{datetime(2026, *moment, tzinfo=UTC).timestamp():.0f}:F>" in text(shown)


async def test_a_start_is_read_in_the_servers_zone_and_one_with_two_readings_is_asked(world):
    assert "in UTC" in text((await world.two.slash("race", start="in 2 hours")).followups[0])
    server = await servers.get(world.database.reads, world.guild.id)
    await servers.put(world.database.writes, replace(server, zone="America/New_York"))
    offered = [choice["value"] for choice in await world.one.suggestions("race", "start", "friday 10:30")]
    assert offered == ["2026-03-13 10:30 America/New_York", "2026-03-13 22:30 America/New_York"]
    lobby = await world.one.slash("race", start=offered[0])
    assert starts(lobby, 3, 13, 14, 30)
    assert (list(buttons(lobby)), "racer" in text(lobby)) == (["Join", "Leave", "Call off"], False)

    asked = await world.one.slash("race", start="friday 8:30", rounds=2)
    assert list(buttons(asked)) == ["Fri 13 Mar · 08:30 EDT", "Fri 13 Mar · 20:30 EDT", "Another time"]
    lobby = await world.one.click(asked, "Fri 13 Mar · 20:30 EDT")
    assert (starts(lobby, 3, 14, 0, 30), lobby.ephemeral, "2 rounds" in text(lobby)) == (True, False, True)
    assert "already" in text(await world.one.click(asked, "Fri 13 Mar · 20:30 EDT"))
    assert "08:45" in buttons(await world.one.click(asked, "Another time"))


async def pick(player, shown, label):
    found = (part for part in walk(shown.response.components) if part["type"] == 3)
    [(menu, value)] = [(menu, each["value"]) for menu in found for each in menu["options"] if each["label"] == label]
    return await player.actor.select(shown.response, [value], custom_id=menu["custom_id"])


async def test_any_other_start_opens_a_picker(world):
    host = world.join("Host", admin=True)
    for typed in ("today 9am", "1 may 20:00"):
        assert "must start in the next 30 days" in text(await host.slash("race", start=typed))
    assert "Manage Server" in text(await world.one.slash("race", repeat="weekly"))
    picker = await host.slash("race", start="after dinner", repeat="weekly")
    assert list(buttons(picker)) == ["20:00", "20:15", "20:30", "20:45"]
    assert list(buttons(await pick(host, picker, "15:00"))) == ["15:15", "15:30", "15:45"]
    picker = await pick(host, await pick(host, picker, "Fri 13 Mar"), "09:00")
    lobby = await host.click(picker, "09:30")
    assert (starts(lobby, 3, 13, 9, 30), "Weekly race" in text(lobby)) == (True, True)
    assert "15:15" in buttons(await pick(host, picker, "Tue 10 Mar")), "an hour that has passed is not offered"


async def test_a_repeat_keeps_to_the_zone_that_its_start_named(services):
    start = (await services[Races].read_start(admin(), "8pm London", "en")).exact
    assert (await services[Races].make(admin(), POSTS, 1, 10, start, Repeat.DAILY))[0].zone == "Europe/London"


async def test_outside_a_server_a_set_time_gets_no_advice_about_servers(services):
    in_a_group = replace(ADA, server_id=None)
    assert await refused(services[Races].make(in_a_group, POSTS, 1, 10, EIGHT)) is RaceReason.TIME_NEEDS_SERVER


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


async def test_the_final_names_a_champion_and_a_fresh_table_begins(world, deals):
    deals.append(WON["code"])
    host = replace(at(world, world.one), manages_server=True)
    race, _ = await world.services[Races].make(host, POSTS, 1, 10, EIGHT, Repeat.WEEKLY)
    await races.put(world.database.writes, replace(race, night=8))
    lobby = await world.one.slash("race")
    assert "Race 8 of 8 · the final" in text(lobby)
    for racer in (world.one, world.two):
        await racer.click(lobby, "Join")
    await later(world, hours=5)
    await finish(world.services, at(world, world.one), race.id, WON)
    await finish(world.services, at(world, world.two), race.id)
    await later(world)
    await later(world)
    *_, final, lobby = world.posts()
    assert "Champion of the season: One" in text(final)
    assert alt_texts(final) == [f"A prize in a laurel wreath, over the winning total of {WON['score']}."]
    assert ("Race 1 of 8" in text(lobby), "One" in text(lobby)) == (True, False)


@pytest.mark.parametrize(
    ("deed", "words"), [("too few", "Too few joined"), ("down", "I was offline"), ("call off", "called off")]
)
async def test_those_who_joined_are_told_when_a_race_falls_through(world, deed, words):
    lobby = await world.one.slash("race", start="20:00")
    await world.two.click(lobby, "Join")
    if deed == "call off":
        await world.one.click(await world.one.click(lobby, "Call off"), "Call off")
    await later(world, hours=7 if deed == "down" else 5)
    assert (pings(world), words in text(world.posts()[-1])) == ([["Two"]], True)
    await world.services[Accounts].delete(at(world, world.two))
    await later(world)
    assert str(world.two.id) not in text(world.posts()[-1])


async def test_a_hidden_racer_hears_by_dm_that_their_race_fell_through(services, clock):
    race = await daily_race(services)
    await services[Races].join(ADA, race.id)
    await services[Admin].set_hidden(admin(), ADA.user_id, "Ada", True)
    clock.now = EIGHT
    await services[Races].current(race.id)
    key = RACE_NOTE.of(ADA.user_id, race.id)
    assert (await outbox.get(services.database.reads, key)).user_id == ADA.user_id
    assert "Too few joined" in (await race_note(services, key)).text


@pytest.mark.parametrize("maker", [replace(ADA, may_write=False), replace(ADA, channel_id=ADA.channel_id + 1)])
async def test_a_maker_who_may_not_write_in_its_channel_calls_a_race_off_without_a_post(services, maker):
    race, _ = await services[Races].make(ADA, POSTS, 1, 10, EIGHT)
    await services[Races].join(BO, race.id)
    ended = await services[Races].call_off(maker, race.id, sure=True)
    assert (ended.stage, ended.key) == (RaceStage.CALLED_OFF, race.key)


async def test_on_its_day_the_dailys_table_has_a_line_for_a_race_that_everyone_can_see(world):
    await post_here(world)
    await world.one.slash("daily")
    await later(world)
    table = world.posts()[-1]
    everyone = Overwrite(world.guild.id, OverwriteType.ROLE, 0, discord.Permissions(view_channel=True).value)
    staff, nights = world.guild.create_text_channel("staff"), world.guild.create_text_channel("nights")
    world.env.backend.set_overwrite(staff.id, everyone)
    await world.env.settle()
    host = replace(at(world, world.one), manages_server=True)
    for channel, start in ((staff, EIGHT), (nights, EIGHT + DAY)):
        await world.services[Races].make(replace(host, channel_id=channel.id), POSTS, 1, 10, start)
    await later(world, minutes=1)
    assert "Join" not in buttons(table)
    race, _ = await world.services[Races].make(replace(host, channel_id=nights.id), POSTS, 1, 10, EIGHT, Repeat.WEEKLY)
    await later(world, minutes=1)
    assert f"**Weekly race** · <t:{EIGHT.timestamp():.0f}:t> · <#{nights.id}>" in text(table)
    joined = await world.two.click(table, "Join")
    assert (joined.ephemeral, "You are in the race" in text(joined)) == (True, True)
    assert await races.racer(world.database.reads, race.id, world.two.id)
    await later(world, hours=5)
    assert "Join" not in buttons(table)


async def test_someone_who_leaves_the_server_leaves_the_table(world):
    host, racers = replace(at(world, world.one), manages_server=True), (world.one, world.two)
    race, _ = await world.services[Races].make(host, POSTS, 1, 10, EIGHT, Repeat.WEEKLY)
    for racer in racers:
        await world.services[Races].join(at(world, racer), race.id)
    await later(world, hours=5)
    for racer in racers:
        await finish(world.services, at(world, racer), race.id)
    await later(world)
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
