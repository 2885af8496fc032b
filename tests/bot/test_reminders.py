import asyncio
from datetime import UTC, datetime

import pytest

from bot.screens.actions import Action
from bot.services.actor import Actor
from data import games, reminders
from tests.bot.conftest import DAY, stock_dailies
from tests.bot.reading import buttons, text
from tests.bot.services.playing import actor, exported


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
    await world.services.reminders.set_hour(in_server(world), "en", 18)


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
    await world.services.admin.set_zone(in_server(world), "Asia/Tokyo")
    await world.services.reminders.set_hour(in_server(world), "nl", 7)
    await later(world, hours=7)
    [dm] = dms(world)
    assert f"#{DAY + 1}" in text(dm)
    assert f"#{DAY + 1}" in text(await world.one.actor.user.click(dm, custom_id=Action.REMIND_PLAY.id()))
    [entry] = (await exported(world.services, in_server(world)))["entries"]
    assert entry["server_id"] == str(world.guild.id)


async def test_five_ignored_end_it_and_a_game_starts_the_count_again(world, asked):
    await stock_dailies(world.database, range(DAY, DAY + 5))
    await later(world, hours=3)
    await later(world, days=1)
    await world.services.dailies.open(in_server(world))
    for _ in range(7):
        await later(world, days=1)
    assert ["last reminder" in text(dm) for dm in dms(world)] == [False] * 6 + [True]
    panel = await world.one.actor.user.click(dms(world)[-1], label="Change the hour")
    assert "stopped, after 5 in a row" in text(panel)


async def test_closed_dms_end_it(world, asked):
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50007)
    await later(world, hours=3)
    await later(world, days=1)
    assert dms(world) == []
    assert (await reminders.get(world.database.reads, world.one.id)).stopped is reminders.Stopped.CLOSED


async def claims(services):
    """The dailies that are reminded of now."""
    found = []
    while (due := await services.reminders.next_due()) and due.at <= services.clock():
        found.append(await services.reminders.claim(due.item))
    return [claim.day for claim in found if claim]


async def test_none_comes_on_a_day_played_or_long_after_its_hour(services, clock):
    await stock_dailies(services.database)
    await services.reminders.set_hour(actor(), "en", 18)
    await services.dailies.open(actor(server=200))
    clock.advance(hours=3)
    assert await claims(services) == []
    clock.advance(days=1, hours=3)
    assert await claims(services) == []
    clock.advance(days=1, hours=-2)
    assert await claims(services) == [DAY + 2]
    assert await games.attempt(services.database.reads, 1, DAY + 2) is None


async def test_of_several_claimants_one_sends(services, clock):
    await services.reminders.set_hour(actor(), "en", 18)
    clock.advance(hours=3)
    due, _ = await services.reminders.next_due()
    assert sum(map(bool, await asyncio.gather(*(services.reminders.claim(due) for _ in range(4))))) == 1


async def test_one_that_never_left_is_tried_again_unless_the_player_has_gone(services, clock):
    for user in (1, 2):
        await services.reminders.set_hour(actor(user), "en", 18)
    clock.advance(hours=3)
    failed = [await services.reminders.claim((await services.reminders.next_due()).item) for _ in range(2)]
    await services.accounts.delete(actor(2))
    for claim in failed:
        await services.reminders.try_again(claim)
    await services.reminders.stop(actor(2), "en")
    clock.advance(minutes=5)
    assert await claims(services) == [DAY]
    assert await reminders.get(services.database.reads, 2) is None


async def test_the_hour_follows_summer_time_and_outlasts_a_wrong_clock(services, clock):
    clock.now = datetime(2026, 3, 28, 18, tzinfo=UTC)
    await services.reminders.set_zone(actor(), "en", "Europe/Amsterdam")
    right = datetime(2026, 3, 29, 16, tzinfo=UTC)
    assert (await services.reminders.set_hour(actor(), "en", 18)).due_at == right
    clock.advance(days=365)
    await claims(services)
    clock.advance(days=-365, hours=2)
    assert await claims(services) == []
    assert (await services.reminders.next_due()).at == right


async def test_one_that_misses_its_day_does_not_use_up_the_next_days(services, clock):
    await services.reminders.set_hour(actor(), "en", 23)
    clock.advance(hours=9, minutes=10)
    assert await claims(services) == []
    clock.advance(hours=22, minutes=50)
    assert await claims(services) == [DAY + 1]
