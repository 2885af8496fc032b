"""Each use of a private part of discord.py, through the library's own code and against the loopback Discord.

Connections to the gateway are tried in `tests/hosting/test_gateway.py`.
"""

import asyncio
import re
from pathlib import Path

import discord as discord_py
import pytest
from discord.http import Route

from bot.chat import discord_internals as internals
from bot.chat.delivery import message_of
from bot.chat.screens.parts import Picture, Screen
from tests.loopback import POST, TOKEN, Discord, Message, Place, eventually, payloads
from tests.loopback.exchanges import Exchange
from tests.loopback.limits import HOUR

POSTS = r"(POST|PATCH) /channels/\d+/messages"


@pytest.fixture
async def server():
    async with Discord(delay=0.01) as made:
        yield made


@pytest.fixture
async def client(server, monkeypatch):
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    async with discord_py.Client(intents=discord_py.Intents(guilds=True)) as made:
        internals.use_api(made, server.api_url, None)
        internals.take_over_rate_limits(made, lambda _: None)
        await made.login(TOKEN)
        yield made


def post(client, channel_id=1):
    return client.get_partial_messageable(channel_id).send(**message_of(Screen(["news"]), "files"))


def test_no_other_module_uses_a_private_part():
    private = re.compile(
        r"(from|import) discord\.(http|gateway|state)\b|\.http\.(request|proxy|_)|\._(connection|state|parent)\b"
    )
    source = Path(internals.__file__).parents[1]
    users = [path.name for path in source.rglob("*.py") if private.search(path.read_text(encoding="utf-8"))]
    assert users == ["discord_internals.py"]


async def test_a_long_window_is_used_to_its_last_request_and_then_refused_without_asking_discord(server, client):
    server.limits.routes[POSTS] = 3, HOUR
    async with asyncio.timeout(30):
        answers = await asyncio.gather(*(post(client) for _ in range(4)), post(client, 2), return_exceptions=True)
    [refusal] = [each for each in answers if isinstance(each, Exception)]
    assert HOUR - 60 < refusal.retry_after <= HOUR
    assert (len(server.posts), server.limits.refused) == (4, [])


async def test_a_short_window_is_waited_out(server, client):
    server.limits.routes[POSTS] = 3, 0.1
    await asyncio.gather(*(post(client) for _ in range(10)))
    assert (len(server.posts), server.limits.refused) == (10, [])


@pytest.mark.parametrize(("status", "error"), [(429, discord_py.RateLimited), (502, discord_py.DiscordServerError)])
async def test_a_post_is_tried_once_and_holds_up_no_later_one(server, client, status, error):
    server.fail(POST, status)
    with pytest.raises(error):
        await post(client)
    await post(client)
    assert len(server.posts) == 1


async def test_a_read_waits_out_a_short_rate_limit(server, client):
    limit = server.fail("GET /applications", 429)
    server.portal.commands = [{"name": "play", "description_localizations": {"de": "Spielen"}}]
    [command] = await internals.translated_commands(client)
    assert (limit.hits, command["description_localizations"]) == (1, {"de": "Spielen"})


async def test_a_token_edits_and_deletes_its_answer(server, client):
    exchange = server._exchanges["tap"] = Exchange(1, Message(5, 1, {}))
    exchange.acknowledge(6)
    screen = Screen(["news", Picture("board.png", b"png", "A board")])
    await internals.edit_by_token(client, "tap", **message_of(screen, "attachments"))
    assert (exchange.original.text, exchange.original.files) == ("news", {"board.png": b"png"})
    assert exchange.original.body["flags"] == discord_py.MessageFlags(components_v2=True).value
    await internals.delete_by_token(client, "tap")
    assert server.deleted == {5}


@pytest.mark.parametrize(("owners", "guest"), [({"1": "7"}, True), ({"0": "1", "1": "7"}, False), ({"0": "1"}, False)])
async def test_the_bot_is_a_guest_also_for_someone_who_did_not_install_it(client, owners, guest):
    place = Place.server()
    interaction_of = internals.pretend_connected(client, payloads.BOT_USER, payloads.server(place))
    fields = {"id": "1", "type": 2, "token": "", "version": 1, "application_id": "1", "attachment_size_limit": 1}
    origin = place.origin(payloads.user(8, "Bo"), 0) | {"authorizing_integration_owners": owners}
    interaction = interaction_of(fields | origin)
    assert (interaction.guild.name, internals.is_guest(interaction)) == ("Card players", guest)


async def test_an_answer_that_was_overtaken_gives_back_no_requests(server, client):
    server.limits.routes[POSTS] = 3, HOUR
    await post(client)
    slow = server.fail(POST, carried_out=True)
    overtaken = asyncio.create_task(post(client))
    await eventually(lambda: slow.hits)
    await post(client)
    slow.release.set()
    await overtaken
    with pytest.raises(discord_py.RateLimited):
        await post(client)
    assert server.limits.refused == []


async def test_the_buckets_of_quiet_channels_are_forgotten(client):
    for channel_id in range(1000):
        client.http.get_ratelimit(str(channel_id))
    assert len(client.http._buckets) < 300
