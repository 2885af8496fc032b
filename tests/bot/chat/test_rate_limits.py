"""The outbox through discord.py's own HTTP client, against a loopback Discord that turns requests away."""

import asyncio
from datetime import timedelta
from unittest.mock import AsyncMock

import pytest
from aiohttp import web
from discord.http import Route

from bot.chat.outbox.requests import Requests
from bot.chat.outbox.writer import Writer
from bot.chat.screens.parts import Screen
from bot.core.actor import Actor
from bot.core.scheduler import Job
from bot.features.reminders.service import Reminders
from bot.hosting.client import FoursquareBot
from data import outbox
from data.outbox import Topic, Urgency
from tests.loopback import POST, Discord, eventually
from tests.loopback.server import TOKEN
from tests.loopback.wire import answer

TOPIC = Topic("test", Urgency.TURN)
NEWS = Screen(["news"])


class Refusing(Discord):
    """Answers each request that meets a fault with `refusal()`."""

    async def _suffer(self, fault, *_):
        fault.hits += 1
        return self.refusal()

    def limit(self, route, seconds, *, everything=False, code=0, times=1):
        self.refusal = lambda: answer({"message": "", "code": code, "retry_after": seconds, "global": everything}, 429)
        return self.fail(route, times=times)


@pytest.fixture
async def discord(monkeypatch):
    async with Refusing() as server:
        monkeypatch.setattr(Route, "BASE", server.api_url)
        yield server


@pytest.fixture
async def start(discord, database, clock):
    """Starts a bot that sends the topic's messages, and stops the one before it."""
    bots = []

    async def stop():
        for bot in bots[-1:]:
            await bot.scheduler.stop()
            await bot.http.close()

    async def started(screen=NEWS):
        async def render(*_):
            return screen

        await stop()
        bots.append(bot := FoursquareBot(database, clock=clock, shard_count=1, timers=False))
        bot.scheduler.add(Job(TOPIC, lambda services, key: services[Writer].write(TOPIC, render, key)))
        await bot.http.static_login(TOKEN)
        database.on_commit = bot.wake_jobs
        return bot

    yield started
    await stop()


async def notify(database, *users):
    async with database.transaction() as session:
        for user in users:
            await outbox.notify(session, TOPIC.of(user), user, user)


async def test_no_job_starts_before_the_bot_has_logged_in(database, clock):
    bot, ran = FoursquareBot(database, clock=clock, shard_count=1, timers=False), AsyncMock(return_value=None)
    bot.scheduler.add(Job(TOPIC, ran))
    before = asyncio.all_tasks()
    await notify(database, 1)
    assert not [task for task in asyncio.all_tasks() - before if "_Runner" in repr(task)]
    await bot.scheduler.stop()
    ran.assert_not_called()


@pytest.mark.parametrize("everything", [False, True])
async def test_a_stop_during_a_rate_limit_loses_no_note(discord, start, database, clock, everything):
    await start()
    limit = discord.limit(POST, 20, everything=everything)
    await notify(database, 1)
    await eventually(lambda: limit.hits)
    bot = await start()
    clock.advance(minutes=10)
    await bot.scheduler.run_due()
    assert [post.channel_id for post in discord.posts] == [1]


async def test_a_global_limit_is_left_to_the_scheduler_and_silences_nothing(discord, start, database, clock):
    bot = await start()
    discord.limit(POST, 0.05, everything=True)
    await notify(database, 1)
    await bot.scheduler.run_due()
    assert discord.posts == []
    clock.advance(seconds=2)
    await bot.scheduler.run_due()
    assert [post.channel_id for post in discord.posts] == [1]


async def test_a_rate_limit_after_a_server_error_leaves_a_note_in_doubt(discord, start, database, clock):
    bot, answers = await start(), [web.Response(status=502), answer({"retry_after": 600}, 429)]
    discord.refusal, began = lambda: answers.pop(0), clock()
    discord.fail(POST, times=2)
    await notify(database, 1)
    for _ in range(2):
        await bot.scheduler.run_due()
        clock.advance(seconds=2)
    assert (answers, (await outbox.get(database.reads, TOPIC.of(1))).sent_at) == ([], began)


@pytest.mark.parametrize("limit", ["global", "Cloudflare's", "one channel's"])
async def test_only_a_limit_on_the_whole_bot_holds_up_other_requests(discord, start, database, limit):
    bot = await start()
    discord.limit(POST, 600, everything=limit == "global")
    if limit == "Cloudflare's":
        discord.refusal = lambda: web.Response(status=429, text="<html>", headers={"Retry-After": "600"})
    await notify(database, 1)
    await bot.scheduler.run_due()
    turn = asyncio.create_task(bot.services[Requests].pace.turn(Urgency.TURN))
    await asyncio.sleep(0)
    assert turn.done() == (limit == "one channel's")
    turn.cancel()


async def test_too_many_edits_of_an_old_message_lead_to_the_last_taps_token(discord, start, database, clock):
    bot, tokens = await start(), discord.fail("PATCH /webhooks/", times=0)
    async with database.transaction() as session:
        await outbox.post(session, TOPIC.of(1), 1)
    await bot.scheduler.run_due()
    discord._exchanges["tap"], tokens.times = None, 1
    discord.limit("PATCH /channels/", 60, code=30046)
    async with database.transaction() as session:
        await outbox.lend_token(session, TOPIC.of(1), discord.posts[0].id, "tap", clock(), clock() + timedelta(hours=1))
    await bot.scheduler.run_due()
    assert tokens.hits == 1


async def test_cloudflares_refusal_leaves_a_reminder_on(discord, start, clock):
    bot, ada = await start(), Actor(1, "Ada", 5)
    discord.refusal = lambda: web.Response(status=403, text="<html>", content_type="text/html")
    blocked = discord.fail(POST)
    await bot.services[Reminders].set_hour(ada, "en", 16)
    for minutes in (60, 10):
        clock.advance(minutes=minutes)
        await bot.scheduler.run_due()
    assert (blocked.hits, len(discord.posts)) == (1, 1)
    assert (await bot.services[Reminders].of(ada, "en")).hour == 16


async def test_a_post_that_pings_is_an_ordinary_message_until_its_edit_has_gone_through(
    discord, start, database, clock
):
    bot, lost = await start(Screen(["### News\n<@&7>"], role_ping=7, framed=True)), discord.fail("PATCH /channels/")
    discord.refusal = lambda: web.Response(status=503)
    async with database.transaction() as session:
        await outbox.post(session, TOPIC.of(1), 1)
    for _ in range(2):
        await bot.scheduler.run_due()
        clock.advance(seconds=2)
    [post], [(_, edited)] = discord.posts, discord.edits
    assert (post.body["content"], post.body["allowed_mentions"]["roles"], lost.hits) == ("News\n<@&7>", [7], 1)
    assert (edited.body["content"], edited.text) == (None, "### News\n<@&7>")


async def test_a_note_is_an_ordinary_message(discord, start, database):
    bot = await start()
    await notify(database, 1)
    await bot.scheduler.run_due()
    assert [post.body["content"] for post in discord.posts] == ["news"]
