"""Sends Discord the slash commands, but only when they differ, since it allows 200 creations a day."""

import asyncio
import logging
from typing import Any

import discord
from discord import app_commands

from bot.chat.discord_internals import translated_commands
from bot.chat.presenter import Presenter
from bot.hosting.network import FAILED_REQUEST, leads, reason_of
from bot.locales import language_of, read_at_start
from data import Database, DatabaseFault, facts

log = logging.getLogger(__name__)

Json = dict[str, Any]

_REQUEST_SECONDS = _FIRST_RETRY = 30
_LONGEST_RETRY = 3600
_SLASH, _ENTRY_POINT, _SUBCOMMAND = 1, 4, 1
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
    """Translates descriptions, choices and entries in a member's menu. Typed names are the same in every language."""

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        is_name = context.location in (_Location.command_name, _Location.group_name, _Location.parameter_name)
        is_typed = is_name and not isinstance(context.data, app_commands.ContextMenu)
        return None if is_typed else read_at_start(language_of(locale.value)).get(string.message)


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


def ids_by_name(commands: list[Json]) -> dict[str, str]:
    """The ID that a mention of each slash command needs. A subcommand has its group's, and a group has none."""
    ids: dict[str, str] = {}
    for command in commands:
        if command["type"] == _SLASH:
            inner = [part["name"] for part in command.get("options", ()) if part["type"] == _SUBCOMMAND]
            for name in [f"{command['name']} {each}" for each in inner] or [command["name"]]:
                ids[name] = command["id"]
    return ids


async def _sync(tree: _Tree, database: Database) -> list[Json]:
    """Bring Discord's commands up to date if this process leads, and return them as Discord then has them."""
    client, application_id = tree.client, tree.client.application_id or 0
    fact = f"commands of {application_id}"
    theirs: list[Any] = await translated_commands(client)
    if not leads(client):
        return theirs
    if differing(ours := await our_commands(tree), theirs):
        # An entry point launches the application's Activity, and Discord refuses a list that leaves it out.
        entry_points = [command for command in theirs if command["type"] == _ENTRY_POINT]
        theirs = await client.http.bulk_upsert_global_commands(application_id, payload=[*ours, *entry_points])
        log.info("Synced %d slash commands.", len(ours))
    elif not await facts.get(database.reads, fact):
        log.warning(
            "This bot has run before, but not on this database. "
            "If games are missing, check FOURSQUARE_DATABASE and the working directory."
        )
    await facts.put(database.writes, fact, "synced")
    return theirs


async def sync_commands(tree: _Tree, database: Database, presenter: Presenter, pause: float = _FIRST_RETRY) -> None:
    """Sync, and after a failure retry in the background. Buttons and the commands already there work meanwhile."""

    async def retry() -> None:
        await asyncio.sleep(pause)
        await sync_commands(tree, database, presenter, min(2 * pause, _LONGEST_RETRY))

    await tree.set_translator(Translator())
    if tree.client.is_closed():
        return
    try:
        presenter.command_ids = ids_by_name(await asyncio.wait_for(_sync(tree, database), _REQUEST_SECONDS))
    except (*FAILED_REQUEST, DatabaseFault) as error:
        log.error("Could not sync the slash commands, and will try again: %s", reason_of(error))
    else:
        # On a new application, this process may have asked before the leading one had sent any.
        if presenter.command_ids:
            return
    _retries.add(task := asyncio.create_task(retry()))
    task.add_done_callback(_retries.discard)
