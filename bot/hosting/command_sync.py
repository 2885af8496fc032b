"""Tells Discord the slash commands, when it has others than ours: it allows 200 creations a day."""

import asyncio
import hashlib
import json
import logging
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.http import Route

from bot.locales import ENGLISH, language_of, words
from data import Database, Session, facts
from data.backends.database import DatabaseFault

log = logging.getLogger(__name__)

Json = dict[str, Any]

CLAIM_SECONDS = 30
_CLAIMED = "claimed at "
_LONGEST_RETRY = 3600
_SYNC_LOCK = -2
_ENTRY_POINT = 4
_COMPARED = (
    *("type", "name", "name_localizations", "description", "description_localizations"),
    *("default_member_permissions", "nsfw", "contexts", "integration_types", "options"),
    *("required", "autocomplete", "channel_types", "min_value", "max_value", "min_length", "max_length"),
    *("choices", "value"),
)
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


async def our_commands(tree: _Tree) -> list[Json]:
    translator = Translator()
    return [await command.get_translated_payload(tree, translator) for command in tree.get_commands()]


def _essence(part: Json) -> Json:
    """A command, option or choice, without what Discord adds to it or leaves out as a default."""
    essence = {}
    for field in _COMPARED:
        value = part.get(field)
        if value is None or value is False or value in ([], {}):
            continue
        if field in ("options", "choices"):
            value = [_essence(inner) for inner in value]
        elif isinstance(value, list):
            value = sorted(value)
        essence[field] = str(value) if field == "default_member_permissions" else value
    return essence


def differing(ours: list[Json], theirs: list[Json]) -> list[str]:
    """The names of the commands that Discord lacks, has in another form, or has although this version does not."""
    wanted, found = (
        {
            (command["name"], command["type"]): _essence(command)
            for command in commands
            if command["type"] != _ENTRY_POINT
        }
        for commands in (ours, theirs)
    )
    return sorted({key[0] for key in wanted | found if wanted.get(key) != found.get(key)})


def _fact(application_id: int | None) -> str:
    return f"commands of {application_id}"


def _digest(commands: list[Json]) -> str:
    return hashlib.sha256(json.dumps(commands, sort_keys=True).encode()).hexdigest()


async def were_synced(session: Session, application_id: int, ours: list[Json]) -> bool:
    """Whether a start has left these very commands with Discord."""
    return await facts.get(session, _fact(application_id)) == _digest(ours)


async def _settle(client: discord.Client, database: Database, ours: list[Json]) -> bool:
    """Whether Discord now has these commands. Of several processes started together, one sends them."""
    application_id = client.application_id
    assert application_id
    now = int(discord.utils.utcnow().timestamp())
    # A claim that runs out, since a lock held across the request would hold up every click on SQLite.
    async with database.transaction(_SYNC_LOCK) as session:
        state = await facts.get(session, _fact(application_id)) or ""
        if state.startswith(_CLAIMED) and abs(now - int(state.removeprefix(_CLAIMED))) < CLAIM_SECONDS:
            return False
        await facts.put(session, _fact(application_id), f"{_CLAIMED}{now}")
    async with asyncio.timeout(CLAIM_SECONDS):
        route = Route("GET", "/applications/{application_id}/commands", application_id=application_id)
        theirs = await client.http.request(route, params={"with_localizations": "true"})
        if differing(ours, theirs):
            # It launches the application's Activity, and Discord refuses a list that leaves it out.
            entry_points = [command for command in theirs if command["type"] == _ENTRY_POINT]
            await client.http.bulk_upsert_global_commands(application_id, payload=[*ours, *entry_points])
            log.info("Synced %d slash commands.", len(ours))
        elif not state:
            log.warning(
                "This bot has run before, but not on this database. "
                "If games are missing, check FOURSQUARE_DATABASE, and that its disk outlasts a restart."
            )
    await facts.put(database.writes, _fact(application_id), _digest(ours))
    return True


async def _attempt(client: discord.Client, database: Database, ours: list[Json]) -> bool:
    try:
        return await _settle(client, database, ours)
    except (discord.HTTPException, aiohttp.ClientError, TimeoutError, DatabaseFault) as error:
        log.error("Could not sync the slash commands, and will try again: %s", str(error) or "no answer in time")
        return False


async def _keep_trying(client: discord.Client, database: Database, ours: list[Json]) -> None:
    delay = CLAIM_SECONDS
    while True:
        await asyncio.sleep(delay)
        if client.is_closed() or await _attempt(client, database, ours):
            return
        delay = min(2 * delay, _LONGEST_RETRY)


async def sync_commands(tree: _Tree, database: Database) -> None:
    """A failure does not stop the start: buttons, and the commands that Discord already has, work without it."""
    await tree.set_translator(Translator())
    ours = await our_commands(tree)
    if not await _attempt(tree.client, database, ours):
        retry = asyncio.create_task(_keep_trying(tree.client, database, ours))
        _retries.add(retry)
        retry.add_done_callback(_retries.discard)
