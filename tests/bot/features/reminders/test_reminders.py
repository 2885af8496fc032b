import asyncio
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from bot.core.actor import Actor
from bot.features.account.service.accounts import Accounts
from bot.features.admin.service.admin import Admin
from bot.features.daily.service import Dailies
from bot.features.reminders.screens import Action, reminder_message
from bot.features.reminders.service import Reminders
from bot.locales import words
from data import games, outbox, reminders
from data.reminders import REMINDER_NOTE, REMINDER_TIMER
from tests.bot.conftest import DAY, stock_dailies
from tests.bot.features.rankings.histories import store_dailies
from tests.bot.playing import actor, exported, next_due, run_timers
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
    assert "Hours are in **UTC**, where it is now 18:01" in text(panel)
    form = await user.click(panel, label="Time zone")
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


async def test_play_opens_the_servers_daily_and_counts_there(world):
    await world.services[Admin].set_zone(in_server(world), "Asia/Tokyo")
    await world.services[Reminders].set_hour(in_server(world), "nl", 7)
    await later(world, hours=7)
    [dm] = dms(world)
    assert f"#{DAY + 1}" in text(dm)
    user = world.one.actor.user
    shown = await user.click(dm, custom_id=Action.REMIND_PLAY.id())
    assert f"#{DAY + 1}" in text(shown)
    assert "one attempt" in text(shown)
    for _ in range(2):
        shown = await user.click(shown.response, label="Resign")
    assert "First to finish" in text(shown)
    assert list(buttons(shown)) == ["Review", "Remind me"]
    [entry] = (await exported(world.services, in_server(world)))["entries"]
    assert entry["server_id"] == str(world.guild.id)


async def test_five_ignored_end_it_and_a_game_starts_the_count_again(world, asked):
    await stock_dailies(world.database, range(DAY, DAY + 5))
    await later(world, hours=3)
    await later(world, days=1)
    await world.services[Dailies].open(in_server(world))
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
    await services[Dailies].open(actor(server=200))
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
    ("played", "said"), [(0, ":R>."), (3, "Your streak of 3 days is at stake."), (7, "streak of 7 days a rest day.")]
)
async def test_it_names_the_streak_at_stake(services, clock, played, said):
    await store_dailies(services.database, actor(), DAY - played, [1] * played)
    await services[Reminders].set_hour(actor(), "en", 15)
    assert reminder_message(words("en"), await services[Reminders].nudge(1, DAY)).text.endswith(said)


async def test_a_streak_that_this_daily_cannot_continue_is_not_at_stake(services, clock):
    """In Tokyo the missed day is over, though it can still be played further west."""
    await services[Admin].set_zone(replace(actor(), manages_server=True), "Asia/Tokyo")
    await store_dailies(services.database, actor(), DAY - 3, [10, 10, 10])
    await services[Reminders].set_hour(actor(), "en", 7)
    clock.advance(hours=7)
    assert (await services[Reminders].nudge(1, DAY + 1)).streak.length == 0
