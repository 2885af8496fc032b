"""Several uploaders on one database, against the loopback Discord."""

import asyncio
import time
from contextlib import AsyncExitStack

import discord as discord_py
import pytest

from bot.chat.card_buttons import CardButtons
from bot.hosting import emoji_sync
from bot.hosting.emoji_sync import EmojiSync
from data import facts
from tests.loopback import TOKEN, Discord, eventually, payloads
from tests.loopback.emoji import UPLOAD


@pytest.fixture
async def server(monkeypatch):
    async with Discord() as made:
        monkeypatch.setattr(discord_py.http.Route, "BASE", made.api_url)
        for emoji_id in list(made.emoji.stored)[:3]:
            del made.emoji.stored[emoji_id]
        yield made


@pytest.fixture
async def uploader(server, database):
    async with AsyncExitStack() as stack:

        async def make():
            client = await stack.enter_async_context(discord_py.Client(intents=discord_py.Intents(guilds=True)))
            await client.login(TOKEN)
            buttons = CardButtons()
            sync = EmojiSync(client, database, buttons)
            stack.push_async_callback(sync.stop)
            return sync, buttons

        yield make


async def test_two_processes_upload_once(server, uploader):
    (first, _), (second, buttons) = await uploader(), await uploader()
    slow = server.fail(UPLOAD)
    uploading = asyncio.create_task(first.sync())
    await eventually(lambda: slow.hits)
    assert not await second.sync()
    assert buttons.emoji is None
    slow.release.set()
    assert await uploading
    assert await second.sync()
    assert buttons.emoji
    assert len(server.emoji.uploads) == 3


async def test_the_claim_of_a_dead_process_runs_out(server, uploader, database):
    sync, buttons = await uploader()
    name = f"emoji of {payloads.APPLICATION_ID} claimed at"
    await facts.put(database.writes, name, str(int(time.time())))
    assert not await sync.sync()
    await facts.put(database.writes, name, str(int(time.time()) - emoji_sync.CLAIM_SECONDS))
    assert await sync.sync()
    assert buttons.emoji


async def test_a_refused_upload_is_tried_again_and_a_lost_answer_uploads_no_twin(server, uploader, monkeypatch, caplog):
    monkeypatch.setattr(emoji_sync, "_FIRST_RETRY", 0.01)
    server.fail(UPLOAD, 400, code=30008)
    server.fail(UPLOAD, 503, carried_out=True)
    sync, buttons = await uploader()
    sync.start()
    await eventually(lambda: buttons.emoji)
    assert len(server.emoji.uploads) == 3
    assert caplog.text.count("Could not bring the buttons' emoji up to date") == 2


async def test_a_running_process_leaves_a_newer_releases_art_alone(server, uploader):
    sync, _ = await uploader()
    await sync.sync()
    server.emoji.add("foursquare_7_abcdef")
    await sync.sync()
    assert "foursquare_7_abcdef" in server.emoji.names
