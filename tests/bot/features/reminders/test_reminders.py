import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from bot.core import calendar
from bot.core.actor import Actor
from bot.core.restores import RESTORED, LostTime
from bot.features.account.service.accounts import Accounts
from bot.features.admin.service.admin import Admin
from bot.features.daily.service import Dailies
from bot.features.rankings.service.rankings import Rankings
from bot.features.reminders.screens import Action, move_question, reminder_message
from bot.features.reminders.service import Reminders
from bot.locales import words
from data import games, outbox, players, reminders
from data.rankings import streaks
from data.reminders import REMINDER_NOTE, REMINDER_TIMER
from tests.bot.conftest import DAY, stock_dailies
from tests.bot.features.rankings.histories import store_dailies
from tests.bot.playing import actor, admin, exported, next_due, run_timers, win_daily
from tests.bot.reading import buttons, text


def dms(world):
    return world.posts(world.one.actor.user.dm_channel)


def in_server(world):
    return Actor(world.one.id, "One", world.channel.id, world.guild.id, manages_server=True)


async def later(world, **amount):
    world.clock.advance(**amount)
    await world.bot.scheduler.run_due()


@pytest.fixture
async def asked(world):
    """For 18:00 UTC, which is three hours away."""
    await world.services[Reminders].set_hour(in_server(world), "en", 18)


async def test_a_reminder_comes_once_and_its_buttons_change_and_stop_it(world, asked):
    await later(world, hours=2, minutes=59)
    assert dms(world) == []
    await later(world, minutes=1)
    await world.restart()
    await later(world, minutes=1)
    [dm] = dms(world)
    assert f"daily #{DAY}** is waiting" in text(dm)

    user = world.one.actor.user
    panel = (await user.click(dm, label="Change the hour")).response
    assert "**UTC**, where it is now 18:01" in text(panel)
    form = await user.click(panel, label="Change the time zone")
    choice = (await user.submit_modal(form, {"text": "EST"})).response
    await user.select(choice, ["America/New_York"], custom_id=Action.REMIND_ZONE.id())
    await user.select(panel, ["15"], custom_id=Action.REMIND_HOUR.id())
    assert f"<t:{int(datetime(2026, 3, 10, 19, tzinfo=UTC).timestamp())}:t>" in text(panel)
    await later(world, hours=1)
    assert len(dms(world)) == 1
    await later(world, days=1)
    assert len(dms(world)) == 2

    await user.click(dm, label="Stop reminders")
    assert list(buttons(dm)) == ["Remind me"]
    await later(world, days=1)
    assert len(dms(world)) == 2


async def test_it_starts_in_the_servers_zone_and_its_daily_counts_there(world):
    await world.services[Admin].set_zone(in_server(world), "Asia/Tokyo")
    await world.services[Reminders].set_hour(in_server(world), "en", 7)
    await win_daily(world.services, in_server(world))
    await later(world, days=1, hours=7)
    [dm] = dms(world)
    shown = await world.one.actor.user.click(dm, label="Play today’s daily")
    assert f"#{DAY + 2}" in text(dm)
    assert f"#{DAY + 2}" in text(shown)
    entries = (await exported(world.services, in_server(world)))["entries"]
    assert [entry["server_id"] for entry in entries if entry["day"] == DAY + 2] == [str(world.guild.id)]


async def test_a_daily_that_was_opened_and_left_gets_a_reminder_that_leads_back_to_it(world, asked):
    await world.one.click(await world.one.slash("daily"), "E4")
    await later(world, hours=3)
    [dm] = dms(world)
    midnight = int(datetime(2026, 3, 11, tzinfo=UTC).timestamp())
    assert f"haven’t finished **Foursquare daily #{DAY}**. It closes <t:{midnight}:R>" in text(dm)
    assert "on E4" in text(await world.one.actor.user.click(dm, label="Finish it"))


async def test_settings_lead_to_the_zone_which_sets_the_day_in_a_dm_and_asks_before_a_daily_is_lost(world):
    panel = await world.one.click(await world.one.slash("settings"), "Reminder and time zone")
    asked = await world.one.fill_in(panel, "Change the time zone", "Tokyo")
    assert (
        f"Daily #{DAY} has already closed in that time zone, and you have not played it.\nYour streak is safe."
        in text(asked)
    )
    assert (await players.get(world.database.reads, world.one.id)).zone is None
    panel = await world.one.click(asked, "Change it")
    assert "**Asia/Tokyo**, where it is now 00:00" in text(panel)
    assert f"#{DAY + 1}" in text(await world.one.actor.user.slash("daily"))
    assert "**America/Chicago**" in text(await world.one.fill_in(panel, "Change the time zone", "Chicago"))


async def test_a_move_that_skips_a_day_breaks_no_streak(services):
    await store_dailies(services.database, actor(), DAY - 3, [10, 10, 10])
    await services[Rankings].leave(actor(), 100)
    await services[Reminders].set_zone(actor(), "en", "Asia/Tokyo")
    assert (await streaks.of_player(services.database.reads, 1, services.clock())).current.length == 3


async def test_five_ignored_end_it_and_a_game_starts_the_count_again(world, asked):
    await stock_dailies(world.database, range(DAY, DAY + 5))
    await later(world, hours=3)
    await later(world, days=1)
    await win_daily(world.services, in_server(world))
    for _ in range(7):
        await later(world, days=1)
    assert ["last reminder" in text(dm) for dm in dms(world)] == [False] * 6 + [True]
    panel = await world.one.actor.user.click(dms(world)[-1], label="Change the hour")
    assert "stopped, because you had not played" in text(panel)


async def test_closed_dms_end_it(world, asked):
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50007)
    await later(world, hours=3)
    await later(world, days=1)
    assert dms(world) == []
    assert (await reminders.get(world.database.reads, world.one.id)).stopped is reminders.Stopped.CLOSED


async def claims(services):
    """The dailies that are reminded of now."""
    await run_timers(services, "reminder")
    found = []
    for day in range(DAY, DAY + 400):
        if await outbox.get(services.database.reads, key := REMINDER_NOTE.of(1, day)):
            await outbox.remove(services.database.writes, key)
            found.append(day)
    return found


async def test_none_comes_on_a_day_played_or_long_after_its_hour(services, clock):
    await stock_dailies(services.database)
    await services[Reminders].set_hour(actor(), "en", 18)
    await win_daily(services, actor(server=200))
    clock.advance(hours=3)
    assert await claims(services) == []
    clock.advance(days=1, hours=3)
    assert await claims(services) == []
    clock.advance(days=1, hours=-2)
    assert await claims(services) == [DAY + 2]
    assert await games.attempt(services.database.reads, 1, DAY + 2) is None


async def test_of_several_claimants_one_sends(services, clock):
    await services[Reminders].set_hour(actor(), "en", 18)
    clock.advance(hours=3)
    await asyncio.gather(*(services[Reminders].send_if_due(1) for _ in range(4)))
    assert await claims(services) == [DAY]
    assert (await reminders.get(services.database.reads, 1)).ignored == 1


@pytest.mark.parametrize(("meanwhile", "arrives"), [("nothing", 1), ("stop", 0), ("delete", 0)])
async def test_one_that_failed_is_tried_again_unless_the_player_has_gone(world, asked, meanwhile, arrives):
    world.env.inject_error("POST", "/channels/*/messages", status=503, code=0)
    await later(world, hours=3)
    assert dms(world) == []
    if meanwhile == "stop":
        await world.services[Reminders].stop(actor(world.one.id), "en")
    elif meanwhile == "delete":
        await world.services[Accounts].delete(actor(world.one.id))
    await later(world, seconds=5)
    assert len(dms(world)) == arrives


async def test_the_hour_follows_summer_time_and_outlasts_a_wrong_clock(services, clock):
    clock.now = datetime(2026, 3, 28, 18, tzinfo=UTC)
    await services[Reminders].set_zone(actor(), "en", "Europe/Amsterdam")
    right = datetime(2026, 3, 29, 16, tzinfo=UTC)
    assert (await services[Reminders].set_hour(actor(), "en", 18)).due_at == right
    clock.advance(days=365)
    await claims(services)
    clock.advance(days=-365, hours=2)
    assert await claims(services) == []
    assert await next_due(services, REMINDER_TIMER) == right


async def test_one_that_misses_its_day_does_not_use_up_the_next_days(services, clock):
    await services[Reminders].set_hour(actor(), "en", 23)
    clock.advance(hours=9, minutes=10)
    assert await claims(services) == []
    clock.advance(hours=22, minutes=50)
    assert await claims(services) == [DAY + 1]


@pytest.mark.parametrize(
    ("played", "said"),
    [(0, ":R>."), (3, "Finish it to keep your streak of 3 days."), (7, "a rest day to keep your streak of 7 days.")],
)
async def test_it_names_the_streak_at_stake(services, clock, played, said):
    await store_dailies(services.database, actor(), DAY - played, [1] * played)
    await services[Reminders].set_hour(actor(), "en", 15)
    assert reminder_message(words("en"), await services[Reminders].nudge(1, DAY)).text.endswith(said)


@pytest.mark.parametrize(
    ("own_zone", "servers_zone", "hour"),
    [
        ("America/Los_Angeles", "UTC", 18),
        ("America/Los_Angeles", "Asia/Tokyo", 20),
        ("Asia/Tokyo", "America/Los_Angeles", 20),
        ("Pacific/Auckland", "UTC", 23),
    ],
)
async def test_someone_who_plays_every_morning_in_a_server_of_another_zone_gets_none(
    services, clock, own_zone, servers_zone, hour
):
    await stock_dailies(services.database)
    await services[Admin].set_zone(admin(), servers_zone)
    clock.now = calendar.at(DAY, own_zone, 9 * 60)
    await services[Reminders].set_zone(actor(), "en", own_zone)
    await services[Reminders].set_hour(actor(), "en", hour)
    for day in (DAY, DAY + 1):
        clock.now = calendar.at(day, own_zone, 9 * 60)
        await win_daily(services, actor())
        clock.now = calendar.at(day, own_zone, hour * 60)
        assert await claims(services) == []
    clock.now = calendar.at(DAY + 3, own_zone, hour * 60)
    assert await claims(services) == [DAY + 3]


async def test_none_that_fell_due_before_a_restore_is_sent_again(services, clock):
    await services[Reminders].set_hour(actor(), "en", 18)
    clock.advance(hours=3, minutes=5)
    async with services.database.transaction() as session:
        await services.announce(RESTORED, session, LostTime(clock() - timedelta(hours=1), clock()))
    assert await claims(services) == []
    clock.advance(days=1)
    assert await claims(services) == [DAY + 1]


async def test_a_daily_that_is_about_to_expire_is_not_what_it_reminds_of(services, clock):
    await stock_dailies(services.database)
    await services[Dailies].open(actor())
    await services[Reminders].set_hour(actor(), "en", 0)
    clock.advance(hours=9)
    nudge = await services[Reminders].nudge(1, DAY + 1)
    assert (nudge.day, nudge.begun) == (DAY + 1, False)


async def test_none_comes_for_an_attempt_that_was_spent_before_a_deletion(services, clock):
    await stock_dailies(services.database)
    await services[Dailies].open(actor())
    await services[Accounts].delete(actor())
    await services[Reminders].set_hour(actor(), "en", 18)
    clock.advance(hours=3)
    assert await claims(services) == []


async def test_none_comes_for_a_daily_that_a_restore_has_closed(services, clock):
    await stock_dailies(services.database)
    await services[Dailies].open(actor(2))
    await services[Reminders].set_hour(actor(), "en", 18)
    async with services.database.transaction() as session:
        await services.announce(RESTORED, session, LostTime(clock.now, clock.now))
    clock.advance(hours=3)
    assert await claims(services) == []


async def test_a_second_move_in_a_month_warns_that_its_day_will_be_missed(services, clock):
    for zone in ("Asia/Tokyo", "UTC"):
        await services[Reminders].set_zone(actor(), "en", zone)
    clock.advance(days=2)
    move = await services[Reminders].move_to(actor(), "Asia/Tokyo")
    assert "count as a missed day" in move_question(words("en"), "Asia/Tokyo", move, clock()).text
