import asyncio

import pytest
from discord.http import Route

from bot.hosting.application import log_in
from bot.hosting.gateway import Backoff, HostedBot
from bot.hosting.settings import load_settings
from data import open_database
from tests.loopback import eventually

HOUR = 3600


def test_a_start_and_the_odd_reconnection_wait_for_nothing():
    backoff = Backoff()
    assert not any(backoff.delay(hour * HOUR, shards=16) for hour in range(48) for _ in range(2 * 16))


def test_a_gateway_that_always_fails_is_called_twice_a_minute_and_later_forgiven():
    backoff, now, delays = Backoff(), 0.0, []
    while now < HOUR:
        delays.append(backoff.delay(now, shards=1))
        now += delays[-1]
    assert len(delays) < 2 * 60 + 10
    assert max(delays) <= Backoff.LONGEST
    assert backoff.delay(now + HOUR, shards=1) == 0


@pytest.mark.parametrize("shards", [1, 16])
def test_however_long_the_gateway_is_down_each_shard_tries_within_a_minute(shards):
    backoff, now, attempts = Backoff(), 0.0, []
    while now < HOUR:
        now += backoff.delay(now, shards)
        attempts.append(now)
    gaps = [later - earlier for earlier, later in zip(attempts, attempts[shards:], strict=False)]
    assert max(gaps) <= Backoff.LONGEST + 0.001 < 60 - 5
    assert len(attempts) < shards * (2 * 60 + 10)


@pytest.fixture
def few_connections(monkeypatch):
    monkeypatch.setattr("bot.hosting.gateway.MOST_CONNECTIONS", 4)


@pytest.fixture
async def bot(discord, monkeypatch):
    """Of two shards, logged in, and with none of the work that a start sets off."""

    async def at_once(*_, **__):
        pass

    # The bot points discord.py at the loopback, which must not outlast the test.
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.setattr("bot.hosting.client.FoursquareBot.setup_hook", at_once)
    monkeypatch.setattr("discord.Client.before_identify_hook", at_once)
    monkeypatch.setenv("FOURSQUARE_SHARD_COUNT", "2")
    database = await open_database("foursquare.db")
    async with HostedBot(database, load_settings()) as bot:
        await log_in(bot, load_settings())
        yield bot
    await database.close()


async def test_a_shard_that_waits_its_turn_to_reconnect_is_down(discord, bot):
    session = asyncio.create_task(bot.stay_connected())
    await eventually(lambda: bot.connected_shards == {0, 1})
    stuck = discord.fail("GET /gateway/bot")
    await discord.gateway.invalidate(0)
    await eventually(lambda: stuck.hits)
    assert bot.connected_shards == {1}
    discord.gateway.drop(1)
    await eventually(lambda: not bot.connected_shards)
    stuck.release.set()
    await eventually(lambda: bot.connected_shards == {0, 1})
    await bot.close()
    await session


async def test_requests_beyond_the_bound_wait_for_a_connection(discord, few_connections, bot):
    discord.delay = 0.05
    await asyncio.gather(*(bot.http.get_channel(channel_id) for channel_id in range(1, 13)))
    assert discord.most_under_way <= 4
