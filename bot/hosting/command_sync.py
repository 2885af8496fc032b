"""Tells Discord the slash commands, only when they have changed: it allows 200 creations a day."""

import asyncio
import hashlib
import json
import logging

import aiohttp
import discord
from discord import app_commands

from bot.locales import ENGLISH, language_of, words
from data import Database, facts
from data.backends.database import DatabaseFault

log = logging.getLogger(__name__)

CLAIM_SECONDS = 30
_CLAIMED = "claimed at "
_LONGEST_RETRY = 3600
_SYNC_LOCK = -2
_Tree = app_commands.CommandTree[discord.Client]
_Location = app_commands.TranslationContextLocation
_retries: set[asyncio.Task[None]] = set()


class Translator(app_commands.Translator):
    """Descriptions and choices are translated; names are the same in every language."""

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        is_name = context.location in (_Location.command_name, _Location.group_name, _Location.parameter_name)
        return None if is_name or language_of(locale.value) == ENGLISH else words(locale.value)(string.message)


async def _settle(tree: _Tree, database: Database, digest: str) -> bool:
    """Whether Discord now has these commands. Of several processes started together, one sends them."""
    name = f"commands of {tree.client.application_id}"
    now = int(discord.utils.utcnow().timestamp())
    # A claim that runs out, since a lock held across the request would hold up every click on SQLite.
    async with database.transaction(_SYNC_LOCK) as session:
        state = await facts.get(session, name) or ""
        if state == digest:
            return True
        if state.startswith(_CLAIMED) and abs(now - int(state.removeprefix(_CLAIMED))) < CLAIM_SECONDS:
            return False
        await facts.put(session, name, f"{_CLAIMED}{now}")
    async with asyncio.timeout(CLAIM_SECONDS):
        synced = await tree.sync()
    await facts.put(database.writes, name, digest)
    log.info("Synced %d slash commands.", len(synced))
    return True


async def _attempt(tree: _Tree, database: Database, digest: str) -> bool:
    try:
        return await _settle(tree, database, digest)
    except (discord.HTTPException, aiohttp.ClientError, TimeoutError, DatabaseFault) as error:
        log.error("Could not sync the slash commands, and will try again: %s", str(error) or "no answer in time")
        return False


async def _keep_trying(tree: _Tree, database: Database, digest: str) -> None:
    delay = CLAIM_SECONDS
    while True:
        await asyncio.sleep(delay)
        if tree.client.is_closed() or await _attempt(tree, database, digest):
            return
        delay = min(2 * delay, _LONGEST_RETRY)


async def sync_commands(tree: _Tree, database: Database) -> None:
    """A failure does not stop the start: buttons, and the commands that Discord already has, work without it."""
    translator = Translator()
    await tree.set_translator(translator)
    payload = [await command.get_translated_payload(tree, translator) for command in tree.get_commands()]
    digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
    if not await _attempt(tree, database, digest):
        retry = asyncio.create_task(_keep_trying(tree, database, digest))
        _retries.add(retry)
        retry.add_done_callback(_retries.discard)
