"""The emoji's upload, against the loopback Discord."""

import asyncio
from contextlib import AsyncExitStack

import discord as discord_py
import pytest

from bot.chat.card_buttons import CardButtons
from bot.chat.discord_internals import take_over_rate_limits
from bot.hosting import emoji_sync
from bot.hosting.emoji_sync import EmojiSync
from tests.loopback import TOKEN, Discord, eventually
from tests.loopback.emoji import LIST_EMOJI, UPLOAD


@pytest.fixture
async def server(monkeypatch):
    async with Discord() as made:
        monkeypatch.setattr(discord_py.http.Route, "BASE", made.api_url)
        for emoji_id in list(made.emoji.stored)[:3]:
            del made.emoji.stored[emoji_id]
        yield made


@pytest.fixture
async def uploader(server):
    async with AsyncExitStack() as stack:

        async def make(shard=0):
            client = await stack.enter_async_context(discord_py.Client(intents=discord_py.Intents(guilds=True)))
            client.shard_ids = [shard]
            take_over_rate_limits(client, lambda _: None)
            await client.login(TOKEN)
            buttons = CardButtons()
            sync = EmojiSync(client, buttons)
            stack.push_async_callback(sync.stop)
            return sync, buttons

        yield make


async def test_of_two_processes_the_one_with_shard_0_uploads(server, uploader):
    (first, _), (second, buttons) = await uploader(), await uploader(shard=1)
    await second.sync()
    assert (buttons.emoji, server.emoji.uploads) == (None, [])
    await first.sync()
    await second.sync()
    assert buttons.emoji
    assert len(server.emoji.uploads) == 3


async def test_a_refused_upload_is_tried_again_and_a_lost_answer_uploads_no_twin(server, uploader, monkeypatch, caplog):
    monkeypatch.setattr(emoji_sync, "_FIRST_RETRY", 0.01)
    server.fail(UPLOAD, 400, code=30008)
    server.fail(UPLOAD, 503, carried_out=True)
    sync, buttons = await uploader()
    await sync.start()
    await eventually(lambda: buttons.emoji)
    assert len(server.emoji.uploads) == 3
    assert caplog.text.count("Could not bring the buttons' emoji up to date") == 2


async def test_a_running_process_leaves_a_newer_releases_art_alone(server, uploader):
    sync, _ = await uploader()
    await sync.sync()
    server.emoji.add("foursquare_7_abcdef")
    await sync.sync()
    assert "foursquare_7_abcdef" in server.emoji.names


async def test_a_start_waits_for_the_list_so_that_the_first_board_has_cards(server, uploader):
    await (await uploader())[0].sync()
    slow = server.fail(LIST_EMOJI)
    sync, buttons = await uploader()
    starting = asyncio.create_task(sync.start())
    await eventually(lambda: slow.hits)
    assert not starting.done()
    slow.release.set()
    await starting
    assert buttons.emoji


async def test_a_start_goes_on_without_a_list_that_hangs(server, uploader, monkeypatch):
    monkeypatch.setattr(emoji_sync, "_LONGEST_START", 0.01)
    server.fail(LIST_EMOJI)
    sync, buttons = await uploader()
    await sync.start()
    assert buttons.emoji is None


async def test_uploads_use_up_a_window_and_go_on_in_the_next(server, uploader, monkeypatch, caplog):
    monkeypatch.setattr("bot.chat.discord_internals.LONGEST_WAIT", 0.1)
    monkeypatch.setattr(emoji_sync, "_FIRST_RETRY", 3600)
    server.limits.routes[UPLOAD] = 2, 0.6
    sync, buttons = await uploader()
    await sync.start()
    await eventually(lambda: buttons.emoji)
    assert (len(server.emoji.uploads), server.limits.refused) == (3, [])
