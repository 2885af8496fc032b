"""Reminders and news of duels from real processes: across a kill, from two at once, and where the bot is a guest."""

import asyncio
from collections import Counter
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from data import open_database, players, reminders, timers
from data.reminders import REMINDER_TIMER, Reminder
from tests.loopback import POST, Place, Player, eventually
from tests.process.marks import postgres_only


async def make_due(target, users):
    """In a zone that is far from its midnight, so that the daily stays the same throughout."""
    now, database = datetime.now(UTC), await open_database(target)
    zone = "UTC" if now.hour < 22 else "Asia/Tokyo"
    for user in users:
        when = {"hour": now.astimezone(ZoneInfo(zone)).hour, "due_at": now - timedelta(seconds=99 - user)}
        async with database.transaction() as session:
            await players.put(session, user, players.Preferences(zone=zone))
            await reminders.put(session, Reminder(user_id=user, language="en", **when))
            timers.wake(session, REMINDER_TIMER.of(user), user)
    await database.close()


def received(discord):
    users = {channel: user for user, channel in discord.direct.channels.items()}
    return Counter(users[post.channel_id] for post in discord.posts)


async def test_a_kill_in_mid_send_doubles_no_reminder_and_a_guest_writes_by_dm(discord, host, sqlite_file):
    await make_due(str(sqlite_file), [1])
    unanswered = discord.fail(POST, carried_out=True)
    bot = await host().start()
    await eventually(lambda: unanswered.hits)
    await bot.kill()
    # They go out oldest first, so once a later one has arrived, a repeat of the first would have too.
    await make_due(str(sqlite_file), [50])
    await bot.start()
    await eventually(lambda: 50 in received(discord))

    ada, bo = (Player(discord, place, name=name) for place in [Place.group_dm()] for name in ("Ada", "Bo"))
    await bo.click(await ada.command("duel"), "Accept")
    await eventually(lambda: ada.id in received(discord))
    assert "your challenge was accepted" in discord.posts[-1].text
    assert received(discord) == {1: 1, 50: 1, ada.id: 1}


@postgres_only
async def test_two_processes_send_each_reminder_once(discord, host, database_target):
    users = range(1, 37)
    await make_due(database_target, users)
    settings = {"FOURSQUARE_DATABASE": database_target, "FOURSQUARE_SHARD_COUNT": "2"}
    # There are more than one process takes on at once.
    # No DM goes out until both processes are after them. discord.py lets each make one request on a new route.
    held = discord.fail("POST /users/@me/channels", times=len(users))
    bots = await asyncio.gather(*(host(FOURSQUARE_SHARD_IDS=shard, **settings).start() for shard in "01"))
    await eventually(lambda: held.hits == 2)
    held.release.set()
    await eventually(lambda: len(received(discord)) == len(users))
    await asyncio.gather(*(bot.stop() for bot in bots))
    assert received(discord) == dict.fromkeys(users, 1)
    assert not any("ERROR" in bot.log for bot in bots)
