"""The scheduler, the pace, and the writer of public messages, each with stand-ins around it."""

import asyncio
from datetime import timedelta
from types import SimpleNamespace

import discord
import pytest

from bot.interaction.card_buttons import CardButtons
from bot.scheduling import scheduler as scheduling
from bot.scheduling.pace import Pace
from bot.scheduling.scheduler import Scheduler
from bot.scheduling.source import Source
from bot.scheduling.sources import SOURCES
from bot.scheduling.topics import TOPICS, Rendering
from bot.scheduling.writer import Writer
from bot.screens.modes import SCREENS
from bot.screens.parts import Screen
from bot.services.all import Services
from bot.services.modes import MODES
from data import Database, DatabaseFault, facts, messages
from data.games import Kind
from data.messages import State, Topic, Urgency
from tests.data.test_plans import statements
from tests.loopback import eventually

TOPIC = Topic("test", Urgency.TABLE, timedelta(seconds=5))
KEY = TOPIC.of(1)


class Channel:
    """A client with one channel. `before_landing` holds what befalls the next requests."""

    shard_count, shard_ids, id = 1, None, 77
    card_buttons = CardButtons()

    def __init__(self):
        self.posts, self.edits, self.before_landing = [], [], []

    def get_partial_messageable(self, _):
        return self

    get_partial_message = get_partial_messageable

    async def _request(self, landed, view):
        if self.before_landing:
            await self.before_landing.pop(0)()
        landed.append(view.to_components()[0]["content"])
        return self

    async def send(self, *, view, **_):
        return await self._request(self.posts, view)

    async def edit(self, *, view, **_):
        return await self._request(self.edits, view)


@pytest.fixture
async def board(services, monkeypatch):
    """A public message that shows one stored word, and two processes' writers."""

    async def render(_client, _services, _key):
        return Screen([await facts.get(services.database.reads, "word")])

    async def say(word):
        async with services.database.transaction() as session:
            await facts.put(session, "word", word)
            await messages.post(session, KEY, 5, Urgency.POST)
            await messages.outdate(session, KEY)

    async def after(seconds):
        services.clock.advance(seconds=seconds)
        await asyncio.gather(*(scheduler.run_due() for scheduler in schedulers))

    monkeypatch.setitem(TOPICS, TOPIC.name, Rendering(TOPIC, render))
    channel, writers = Channel(), [s for s in SOURCES if getattr(s, "func", None) is Writer]
    schedulers = [Scheduler(channel, services, writers) for _ in range(2)]
    services.database.wake = lambda _: None
    return SimpleNamespace(channel=channel, say=say, after=after)


def failing(error):
    async def fail():
        raise error

    return fail


def refusal(status, code):
    return discord.HTTPException(SimpleNamespace(status=status, reason=""), {"code": code})


def test_every_kind_has_a_mode_and_screens():
    assert {kind: mode.kind for kind, mode in MODES.items()} == {kind: kind for kind in Kind}
    assert set(SCREENS) == set(Kind)


def test_every_statement_wakes_a_source_that_exists():
    woken = {statement.wakes for _, statement in statements()} - {None}
    assert woken
    assert woken <= {getattr(source, "func", source).name for source in SOURCES}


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
        version = (await messages.get(services.database.reads, KEY)).version
        board.channel.edits.append("three")
        await messages.settle(services.database.writes, KEY, version, TOPIC.urgency, services.clock())

    await board.say("one")
    await board.after(0)
    await board.say("two")
    board.channel.before_landing.append(overtaken_by_a_click)
    await board.after(5)
    await board.after(5)
    assert board.channel.edits == ["three", "two", "three"]


async def test_an_unanswered_edit_is_repeated_but_never_an_unanswered_or_deleted_post(board, services):
    await board.say("one")
    await board.after(0)
    await board.say("two")
    board.channel.before_landing.append(failing(TimeoutError()))
    await board.after(5)
    await board.after(5)
    assert board.channel.edits == ["two"]

    for error, state in [(refusal(404, 10008), State.DELETED), (TimeoutError(), State.UNCONFIRMED)]:
        board.channel.before_landing.append(failing(error))
        for word in ("three", "four"):
            await board.say(word)
            await board.after(5)
        assert (await messages.get(services.database.reads, KEY)).state is state
        await messages.remove(services.database.writes, KEY)
    assert (board.channel.posts, board.channel.edits) == (["one"], ["two"])


async def test_a_post_outlasts_a_rate_limit_and_a_fault_while_it_is_recorded(board, services, monkeypatch):
    change_state = messages.change_state

    async def database_falters():
        async def once(*_):
            monkeypatch.setattr(messages, "change_state", change_state)
            raise DatabaseFault

        monkeypatch.setattr(messages, "change_state", once)

    board.channel.before_landing += [failing(refusal(429, 0)), database_falters]
    await board.say("one")
    await board.after(0)
    await board.after(2)
    assert board.channel.posts == ["one"]
    assert (await messages.get(services.database.reads, KEY)).message_id == Channel.id


async def test_a_clock_that_was_a_year_ahead_silences_no_message(board):
    await board.say("one")
    await board.after(365 * 86400)
    await board.say("two")
    await board.after(-365 * 86400)
    assert board.channel.edits == ["two"]


async def test_a_source_that_fails_or_hangs_stops_no_other_and_no_wake_is_slept_through(services, errors):
    looks = []

    class Broken(Source):
        name = "broken"

        async def next_due(self):
            return self.services.clock()

        async def run_due(self):
            raise ZeroDivisionError

    class Hanging(Broken):
        housekeeping = True

        async def run_due(self):
            await asyncio.Event().wait()

    class Sound(Broken):
        name = "sound"

        async def next_due(self):
            looks.append(None)
            if len(looks) == 1:
                services.database.wake("sound")

    scheduler = Scheduler(Channel(), services, [Broken, Hanging, Sound])
    scheduler.start()
    await eventually(lambda: len(looks) == 2 and errors)
    await scheduler.stop()
    assert {entry.exc_info[0] for entry in errors} == {ZeroDivisionError}
    errors.clear()


async def test_a_programs_own_database_needs_only_the_released_methods_and_is_polled(database, clock, monkeypatch):
    class Own(Database):
        def __init__(self):
            super().__init__()
            self.reads, self.reports, self.writes = database.reads, database.reports, database.writes

        def transaction(self, *locks):
            return database.transaction(*locks)

        async def close(self):
            await database.close()

    seen = []

    class Watcher(Source):
        name = "watcher"

        async def next_due(self):
            seen.append(await facts.get(self.services.database.reads, "news"))

        async def run_due(self):
            raise AssertionError

    monkeypatch.setattr(scheduling, "_POLL_WHEN_SHARED", 0.01)
    scheduler = Scheduler(Channel(), Services(own := Own(), clock), [Watcher])
    scheduler.start()
    await eventually(lambda: seen)
    async with own.transaction() as session:
        await facts.put(session, "news", "stored")
    await eventually(lambda: "stored" in seen)
    await scheduler.stop()
    assert (seen[0], seen[-1]) == (None, "stored")


async def test_under_the_rate_limit_the_most_urgent_goes_first():
    pace, order = Pace(Channel()), []

    async def request(urgency):
        await pace.turn(urgency)
        order.append(urgency)

    # Each is due long before its turn comes, once the first burst has gone.
    await asyncio.gather(*map(request, [Urgency.TABLE] * 12 + sorted(Urgency, reverse=True)))
    assert order[-6:] == [Urgency.TURN, Urgency.POST, *[Urgency.TABLE] * 3, Urgency.REMINDER]
