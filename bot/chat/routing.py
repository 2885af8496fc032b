"""Finds the handler for a slash command or a custom ID.

Clicks come here straight from `on_interaction`. discord.py's `DynamicItem` would rebuild the clicked message's
whole view first, and would leave an ID that it does not know unanswered.
"""

import asyncio
import functools
import logging
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, cast

import discord
from discord import app_commands

from bot.chat.answering import answer, served
from bot.chat.context import Bot, Context
from bot.chat.delivery import UNDELIVERED
from bot.chat.feature import AnyHandler, Command, Feature
from bot.chat.screens.parts import Screen
from bot.chat.wiring import Wiring
from bot.core.refusals import Reason, Refusal

log = logging.getLogger(__name__)

Suggester = Callable[[Context, str], Awaitable[Iterable[tuple[str, str]]]]

MAX_CHOICES = 25
# Suggestions cannot be deferred, and Discord allows three seconds.
_SUGGESTION_SECONDS = 2.5


def slash(
    name: str, description: str, /, *, group: app_commands.Group | None = None, **options: str
) -> Callable[[AnyHandler], Command]:
    """Make a handler into a slash command. `options` describe the handler's parameters."""

    def register(handler: AnyHandler) -> Command:
        @functools.wraps(handler)
        async def callback(interaction: discord.Interaction, **arguments: object) -> None:
            await answer(interaction, f"/{command.qualified_name}", lambda ctx: handler(ctx, **arguments))

        command: Command = app_commands.command(name=name, description=description)(callback)
        app_commands.describe(**{option: app_commands.locale_str(text) for option, text in options.items()})(command)
        if group:
            group.add_command(command)
        return command

    return register


def member_menu(name: str) -> Callable[[AnyHandler], app_commands.ContextMenu]:
    """Make a handler into an entry in the menu that opens on a member. It is given that member."""

    def register(handler: AnyHandler) -> app_commands.ContextMenu:
        async def callback(interaction: discord.Interaction, member: discord.User) -> None:
            await answer(interaction, f"menu {name.lower()}", lambda ctx: handler(ctx, member))

        return app_commands.ContextMenu(name=name, callback=callback)

    return register


def suggests(command: Command, option: str) -> Callable[[Suggester], Suggester]:
    """Make a function the autocomplete of a command's option. The function returns pairs of a label and a value."""

    def register(suggester: Suggester) -> Suggester:
        async def callback(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
            ctx = Context(interaction)
            try:
                with ctx.bot.admission.admit(ctx.actor.user_id, typing=True):
                    async with asyncio.timeout(_SUGGESTION_SECONDS):
                        pairs = list(await served(ctx, lambda ctx: suggester(ctx, typed)))[:MAX_CHOICES]
            except (Refusal, TimeoutError):
                pairs = []
            except Exception:
                log.exception("Could not make suggestions for /%s.", command.qualified_name)
                pairs = []
            choices = [app_commands.Choice(name=label[:100], value=value) for label, value in pairs]
            try:
                await interaction.response.autocomplete(choices)
            except UNDELIVERED:
                log.debug("Suggestions for /%s came too late.", command.qualified_name)
                # Unless its task is ended, discord.py would send the suggestions again, and log an error with the
                # player's ID.
                raise asyncio.CancelledError from None
            return choices

        command.autocomplete(option)(callback)
        return suggester

    return register


async def _unknown(ctx: Context) -> Screen:
    raise Refusal(Reason.UNKNOWN_BUTTON)


async def clicked(interaction: discord.Interaction) -> None:
    if interaction.message:
        # Nothing reads the old buttons, and in a crowd they are most of what each waiting click holds in memory.
        interaction.message.components = []
    data: dict[str, Any] = dict(interaction.data or {})
    picked = data.get("values", []) if data.get("component_type") == discord.ComponentType.select.value else []
    wiring = cast(Bot, interaction.client).services[Wiring]
    try:
        action, handler, arguments = wiring.read_click(":".join([data.get("custom_id", ""), *picked]))
    except ValueError:
        await answer(interaction, "unknown", _unknown)
    else:
        await answer(interaction, action.name.lower(), lambda ctx: handler(ctx, *arguments))


class Tree(app_commands.CommandTree[discord.Client]):
    """The slash commands, for servers and for users' own installs, in every kind of channel."""

    def __init__(self, client: discord.Client, features: Iterable[Feature]) -> None:
        super().__init__(
            client,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
        )
        for feature in features:
            for command in feature.commands:
                self.add_command(command)
            for entry in feature.member_menu:
                self.add_command(entry)

    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError, /) -> None:
        """Answer a command or an option that this version does not have. `answer` has caught every other error."""
        log.warning("Got a command that does not match this version's (%s).", type(error).__name__)
        if interaction.type is discord.InteractionType.application_command:
            await answer(interaction, "unknown", _unknown)
