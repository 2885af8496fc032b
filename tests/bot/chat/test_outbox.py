"""The outbox and the pace, with a stand-in for Discord."""

import asyncio
from datetime import timedelta
from types import SimpleNamespace

import discord
import pytest

from bot.chat.card_buttons import CardButtons
from bot.chat.outbox.pace import Pace
from bot.chat.outbox.requests import Requests
from bot.chat.outbox.writer import Writer
from bot.chat.presenter import Presenter
from bot.chat.screens.parts import Screen
from bot.core.scheduler import Job, Scheduler
from data import DatabaseFault, facts, outbox
from data.outbox import State, Topic, Urgency

TOPIC = Topic("test", Urgency.TABLE, timedelta(seconds=5))
KEY = TOPIC.of(1)


class Channel:
    """A client with one channel. `before_landing` holds what befalls the next requests."""

    shard_count, shard_ids, id, application_id, archived = 1, None, 77, 1, True

    def __init__(self, clock=None):
        self.posts, self.edits, self.pinged, self.nonces = [], [], [], set()
        self.before_landing, self.after_landing = [], []
        self.clock, self.last_posts, self.addressed = clock, {}, None

    def get_partial_messageable(self, channel_id):
        self.addressed = channel_id
        return self

    def get_partial_message(self, _):
        return self

    async def get_channel(self, channel_id):
        if self.before_landing:
            await self.before_landing.pop(0)()
        return {"last_message_id": self.last_posts.get(channel_id)}

    async def _request(self, landed, content):
        if self.before_landing:
            await self.before_landing.pop(0)()
        landed.append(content)
        return self

    async def send(self, *, content, nonce, allowed_mentions, **_):
        if nonce not in self.nonces:
            await self._request(self.posts, content)
            self.nonces.add(nonce)
            self.last_posts[self.addressed] = discord.utils.time_snowflake(self.clock())
            self.pinged.append(bool(allowed_mentions.users))
        if self.after_landing:
            await self.after_landing.pop(0)()
        return self

    async def edit_channel(self, _, archived):
        self.archived = archived

    async def request(self, route, *, json, **_):
        self.edits.append(f"{json['content']} by {route.webhook_token}")

    @property
    def http(self):
        return self

    async def create_dm(self, _):
        return self

    async def edit(self, *, content=None, **_):
        return await self._request(self.edits, content)


@pytest.fixture
async def board(services):
    """A message that shows one stored word, and two processes' schedulers."""

    async def render(_services, _key):
        word = await facts.get(services.database.reads, "word")
        return Screen([word], pings=(9,), copyable=True, final=word == "last")

    async def say(word, to=None):
        async with services.database.transaction() as session:
            await facts.put(session, "word", word)
            if to:
                return await outbox.notify(session, KEY, to, 5)
            await outbox.post(session, KEY, 5)
            return await outbox.outdate(session, KEY)

    async def after(seconds):
        services.clock.advance(seconds=seconds)
        await asyncio.gather(*(scheduler.run_due() for scheduler in schedulers))

    channel = Channel(services.clock)
    services.provide(Requests(services, channel, Presenter(CardButtons())))
    job = Job(TOPIC, lambda _, key: services[Writer].write(TOPIC, render, key))
    schedulers = [Scheduler(services, [job]) for _ in range(2)]
    services.database.on_commit = lambda _: None
    return SimpleNamespace(channel=channel, say=say, after=after)


def failing(error):
    async def fail():
        raise error

    return fail


def refusal(status, code):
    return discord.HTTPException(SimpleNamespace(status=status, reason=""), {"code": code})


async def test_a_message_is_posted_once_and_close_changes_fold_into_one_edit(board):
    await board.say("one")
    await board.after(0)
    for word in ("two", "three"):
        await board.say(word)
        await board.after(2)
    assert (board.channel.posts, board.channel.edits) == (["one"], [])
    await board.after(1)
    await board.after(60)
    assert board.channel.edits == ["three"]


async def test_an_older_edit_that_lands_last_is_written_over(board, services):
    async def overtaken_by_a_click():
        await board.say("three")
        shown = await outbox.get(services.database.reads, KEY)
        board.channel.edits.append("three")
        async with services.database.transaction() as session:
            await outbox.record_write(session, shown, services.clock())

    await board.say("one")
    await board.after(0)
    await board.say("two")
    board.channel.before_landing.append(overtaken_by_a_click)
    await board.after(5)
    await board.after(5)
    assert board.channel.edits == ["three", "two", "three"]


async def test_an_unanswered_edit_is_repeated_but_a_deleted_message_is_not_posted_again(board, services):
    await board.say("one")
    await board.after(0)
    await board.say("two")
    board.channel.before_landing.append(failing(TimeoutError()))
    await board.after(5)
    await board.after(5)
    assert board.channel.edits == ["two"]

    board.channel.before_landing.append(failing(refusal(404, 10008)))
    for word in ("three", "four"):
        await board.say(word)
        await board.after(5)
    assert (await outbox.get(services.database.reads, KEY)).state is State.DELETED
    assert (board.channel.posts, board.channel.edits) == (["one"], ["two"])


@pytest.mark.parametrize("to", [None, 9])
@pytest.mark.parametrize("fault", [(503, 0), (520, 0), (429, 0), (403, 0), (404, 0), (403, 40333)])
async def test_a_post_or_a_note_outlasts_a_fault_that_is_not_discords_refusal(board, fault, to):
    board.channel.before_landing.append(failing(refusal(*fault)))
    await board.say("one", to)
    for seconds in (0, 2, 60):
        await board.after(seconds)
    assert (board.channel.posts, board.channel.pinged) == (["one"], [True])


async def test_a_post_whose_reply_was_lost_is_found_by_its_nonce_and_brought_up_to_date(board):
    board.channel.after_landing.append(failing(TimeoutError()))
    await board.say("one")
    await board.after(0)
    await board.say("two")
    for seconds in (2, 5):
        await board.after(seconds)
    assert (board.channel.posts, board.channel.edits) == (["one"], ["two"])


@pytest.mark.parametrize(("to", "pinged"), [(None, [True, False]), (9, [True])])
async def test_once_the_nonce_has_lapsed_a_post_is_repeated_without_its_ping_and_a_note_is_not(board, to, pinged):
    board.channel.after_landing.append(failing(TimeoutError()))
    await board.say("one", to)
    await board.after(0)
    board.channel.nonces.clear()
    await board.after(600)
    assert board.channel.pinged == pinged


@pytest.mark.parametrize("to", [None, 9])
async def test_after_a_long_outage_a_channel_that_has_stayed_silent_gets_its_message_and_its_ping(board, clock, to):
    board.channel.last_posts[5] = discord.utils.time_snowflake(clock() - timedelta(hours=1))
    board.channel.before_landing += [failing(refusal(503, 0))] * 4
    await board.say("one", to)
    for _ in range(5):
        await board.after(300)
    assert board.channel.pinged == [True]


async def test_a_note_that_went_by_dm_is_looked_for_there_and_not_doubled(board):
    board.channel.before_landing.append(failing(refusal(403, 50013)))
    board.channel.after_landing.append(failing(TimeoutError()))
    await board.say("one", 9)
    await board.after(0)
    board.channel.nonces.clear()
    await board.after(600)
    assert (board.channel.posts, list(board.channel.last_posts)) == (["one"], [Channel.id])


async def test_a_post_outlasts_a_fault_of_the_database_while_it_is_recorded(board, services, monkeypatch, errors):
    await board.say("one")
    with monkeypatch.context() as faltering:
        faltering.setattr(outbox, "change_state", lambda *_: failing(DatabaseFault())())
        await board.after(0)
    await board.after(2)
    assert board.channel.posts == ["one"]
    assert (await outbox.get(services.database.reads, KEY)).message_id == Channel.id
    assert errors.pop().exc_info[0] is DatabaseFault


async def test_a_clock_that_was_a_year_ahead_silences_no_message(board):
    await board.say("one")
    await board.after(365 * 86400)
    await board.say("two")
    await board.after(-365 * 86400)
    assert board.channel.edits == ["two"]


async def test_under_the_rate_limit_the_most_urgent_goes_first(monkeypatch):
    pace, order, seconds = Pace(Channel()), [], SimpleNamespace(passed=0)
    monkeypatch.setattr("bot.chat.outbox.pace.monotonic", lambda: seconds.passed)

    async def request(urgency):
        await pace.turn(urgency)
        order.append(urgency)

    pace.pause(0)
    requests = asyncio.gather(*map(request, sorted(Urgency, reverse=True)))
    await asyncio.sleep(0)
    seconds.passed = 60
    await requests
    assert order == sorted(Urgency)


async def test_after_a_burst_requests_keep_to_the_pace_and_a_cancelled_one_takes_no_turn(monkeypatch):
    pace, seconds = Pace(Channel()), SimpleNamespace(passed=1.0)
    monkeypatch.setattr("bot.chat.outbox.pace.monotonic", lambda: seconds.passed)
    pace.requests_a_second = 64
    turns = [asyncio.create_task(pace.turn(Urgency.POST)) for _ in range(14)]
    await asyncio.sleep(0)
    assert sum(turn.done() for turn in turns) == 10
    turns[10].cancel()
    seconds.passed += 2 / 64
    async with asyncio.timeout(10):
        await turns[12]
    assert turns.pop().cancel()


async def test_a_message_that_discord_says_nothing_clear_about_counts_as_there(board, services):
    board.channel.before_landing += [failing(refusal(*each)) for each in ((403, 50001), (503, 0), (404, 10008))]
    assert [await services[Requests].is_deleted(5, 77) for _ in range(3)] == [False, False, True]


async def test_a_long_rate_limit_is_waited_out_and_costs_no_note(board):
    board.channel.before_landing.append(failing(discord.RateLimited(600)))
    await board.say("one", 9)
    for seconds in (0, 599):
        await board.after(seconds)
    assert board.channel.posts == []
    await board.after(1)
    assert board.channel.posts == ["one"]


async def test_an_archived_thread_is_reopened_for_an_edit(board):
    await board.say("one")
    await board.after(0)
    board.channel.before_landing.append(failing(refusal(400, 50083)))
    await board.say("two")
    await board.after(5)
    assert (board.channel.archived, board.channel.edits) == (False, ["two"])


async def test_an_old_message_that_has_had_too_many_edits_is_edited_by_the_last_taps_token(board, services, clock):
    await board.say("one")
    await board.after(0)
    async with services.database.transaction() as session:
        await outbox.lend_token(session, KEY, Channel.id, "tap", clock(), clock() + timedelta(minutes=14))
    board.channel.before_landing.append(failing(refusal(429, 30046)))
    await board.say("two")
    await board.after(5)
    assert board.channel.edits == ["two by tap"]


@pytest.mark.parametrize("past", [False, True])
async def test_another_applications_message_is_posted_anew_without_a_ping_unless_it_is_past(board, services, past):
    await board.say("one")
    await board.after(0)
    board.channel.before_landing.append(failing(refusal(403, 50005)))
    async with services.database.transaction() as session:
        await (outbox.outdate_past if past else outbox.outdate)(session, KEY)
    await board.after(5)
    await board.say("two")
    await board.after(5)
    assert (board.channel.pinged, board.channel.edits) == (([True], []) if past else ([True, False], ["two"]))


async def test_another_applications_message_is_not_posted_anew_only_to_say_that_it_is_over(board):
    await board.say("one")
    await board.after(0)
    board.channel.before_landing.append(failing(refusal(403, 50005)))
    await board.say("last")
    await board.after(5)
    assert board.channel.posts == ["one"]
