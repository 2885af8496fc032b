"""The real bot in SimCord, on a clock that tests move."""

import logging
import math
import shutil
from datetime import UTC, datetime, timedelta

import discord
import pytest
import simcord

from bot.chat.outbox.requests import Requests
from bot.core import codes
from bot.core.services import Services
from bot.features import FEATURES
from bot.hosting.client import FoursquareBot
from data import dailies, open_database
from tests.bot.limits import check_request
from tests.bot.reading import buttons, menus, text
from tests.samples import WINS, played


class Clock:
    def __init__(self):
        self.now = datetime(2026, 3, 10, 15, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **amount):
        self.now += timedelta(**amount)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(autouse=True)
def errors(caplog):
    """Fails a test that logs an error and does not take it from this list."""
    logged = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = logged.append
    logging.getLogger().addHandler(handler)
    yield logged
    logging.getLogger().removeHandler(handler)
    assert [record.getMessage() for record in logged] == []


@pytest.fixture
def deals(monkeypatch):
    """Codes put in this list are dealt next."""
    queued, fresh = [], codes.fresh_code
    monkeypatch.setattr(codes, "fresh_code", lambda: queued.pop(0) if queued else fresh())
    return queued


DAY = 69
"""The daily of the clock's first date."""


def daily_game(day):
    """A recorded win, whose deal `stock_dailies` makes that day's."""
    return played(WINS[day % len(WINS)])


async def stock_dailies(database, days=range(DAY - 3, DAY + 5)):
    """Store dailies whose winning lines are known, which also spares the tests the coach's search."""
    for day in days:
        await dailies.add(database.writes, dailies.Daily(day, WINS[day % len(WINS)]["code"], 20))


@pytest.fixture
async def services(database, clock):
    made = Services(database, clock, FEATURES)
    yield made
    made.workers.close()
    await made.sightings.save()


def messages_in(env, channel_id):
    """Every message of a channel, the private ones too, oldest first."""
    return [simcord.ResponseMessage(env, each) for each in env.backend.messages.get(channel_id, {}).values()]


class Player:
    """A member in one channel."""

    def __init__(self, actor, channel):
        self.actor, self.channel, self.id = actor, channel, actor.id

    async def slash(self, name, /, **options):
        return await self.actor.slash(self.channel, name, **options)

    async def click(self, shown, label):
        message = getattr(shown, "response", shown)
        return await self.actor.click(message, custom_id=buttons(message)[label]["custom_id"])

    async def pick(self, shown, action, *values):
        message = getattr(shown, "response", shown)
        return await self.actor.select(message, list(values), custom_id=menus(message)[action]["custom_id"])

    async def fill_in(self, shown, button, typed):
        return await self.actor.submit_modal(await self.click(shown, button), {"text": typed})

    async def resign(self):
        """Give up the game on the newest board of this player's in the channel."""
        messages = messages_in(self.actor._env, self.channel.id)
        own = [each for each in messages if text(each).startswith(f"**{self.actor.name}**")]
        board = next(each for each in reversed(own) if buttons(each).keys() & {"Resign", "Leave"})
        label = "Resign" if "Resign" in buttons(board) else "Leave"
        return await self.click(await self.click(board, label), label)

    async def suggestions(self, name, option, typed):
        return await self.actor.autocomplete(self.channel, name, option, typed)

    async def play_through(self, shown, cells):
        for cell in cells:
            shown = await self.click(shown, str(cell))
            if "Place and lose" in buttons(shown):
                shown = await self.click(shown, "Place and lose")
        return shown


class World:
    def __init__(self, path, clock):
        self.path, self.clock = path, clock

    async def new_bot(self):
        self.database = await open_database(self.path)
        self.bot = FoursquareBot(self.database, clock=self.clock, shard_count=1, timers=False)
        self.services = self.bot.services
        # SimCord has no rate limits, and takes a task that waits for its turn for one that hangs.
        self.services[Requests].pace.requests_a_second = math.inf
        # SimCord waits for each timer that a click sets, unless it is due later than `settle_timeout`.
        self.services.sightings.save_after_seconds = 3600
        for worker in self.services.workers.all:
            worker.stays = 3600
        return self.bot

    async def stop_bot(self):
        await self.bot.drain()
        await self.database.close()

    async def restart(self):
        await self.stop_bot()
        await self.env.restart_bot(await self.new_bot())

    def posts(self, channel=None):
        """The channel's public messages."""
        return [message for message in messages_in(self.env, (channel or self.channel).id) if not message.ephemeral]

    def join(self, name, *, admin=False):
        manage = discord.Permissions(manage_guild=True)
        roles = [self.guild.create_role("Admin", permissions=manage)] if admin else []
        return Player(self.guild.add_member(self.env.create_user(name), roles=roles), self.channel)


@pytest.fixture
def world_database(tmp_path, migrated_file):
    """A test module overrides this to run on each kind of database."""
    return str(shutil.copy(migrated_file, tmp_path))


@pytest.fixture
async def world(world_database, clock, monkeypatch):
    if str(world_database).startswith("postgres"):
        monkeypatch.setattr("data.backends.postgres_pool.IDLE_SECONDS", 3600)
    world = World(world_database, clock)
    world.env = simcord.Env(await world.new_bot(), settle_timeout=120)
    await world.env.start()
    await stock_dailies(world.database)
    world.guild = world.env.create_guild("Test")
    world.channel = world.guild.create_text_channel("games")
    world.one, world.two = world.join("One"), world.join("Two")
    yield world
    await world.env.shutdown()
    await world.stop_bot()
    world.env.raise_errors()
    for request in world.env.http_requests:
        check_request(request)
