"""Tells Discord the slash commands, only when they have changed: it allows 200 creations a day."""

import hashlib
import json
import logging

import discord
from discord import app_commands

from bot.locales import ENGLISH, language_of, words
from data import Database, facts

log = logging.getLogger(__name__)

_SYNC_LOCK = -2
_Location = app_commands.TranslationContextLocation


class Translator(app_commands.Translator):
    """Descriptions and choices are translated; names are the same in every language."""

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        is_name = context.location in (_Location.command_name, _Location.group_name, _Location.parameter_name)
        return None if is_name or language_of(locale.value) == ENGLISH else words(locale.value)(string.message)


async def sync_commands(tree: app_commands.CommandTree[discord.Client], database: Database) -> None:
    translator = Translator()
    await tree.set_translator(translator)
    payload = [await command.get_translated_payload(tree, translator) for command in tree.get_commands()]
    digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
    name = f"commands of {tree.client.application_id}"
    # The lock is held across the request, so that of several processes started together only one sends it.
    async with database.transaction(_SYNC_LOCK) as session:
        if await facts.get(session, name) != digest:
            await tree.sync()
            await facts.put(session, name, digest)
            log.info("Synced %d slash commands.", len(payload))
