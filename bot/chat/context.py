"""What a handler works with, and what it gives back."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any, Protocol, TypeVar, cast

import discord

from bot.chat.admission import Admission, Slot
from bot.chat.delivery import Delivery
from bot.chat.discord_internals import is_guest
from bot.chat.handover import Handover
from bot.chat.permissions import community_language, may_write, players_can_read
from bot.chat.presenter import Presenter
from bot.chat.screens.parts import Form, Screen
from bot.chat.screens.refusals import alone_note, barred_note, guest_note, read_only_note, refusal_screen
from bot.chat.screens.viewer import Viewer
from bot.chat.wiring import Wiring
from bot.core.actor import Actor
from bot.core.preferences import PlayerSettings
from bot.core.refusals import Refusal
from bot.core.services import Services
from bot.core.venues import Venues, allows_public
from bot.locales import language_of, words
from data.players import Preferences
from data.timers import Key

T = TypeVar("T")

# There is only one thread, because each would need a chart's worth of memory and would slow clicks down.
DRAWING_THREAD = ThreadPoolExecutor(1, "drawing")


@dataclass(frozen=True, slots=True)
class Reply:
    """The answer of a handler that has more to give than one screen."""

    screens: Sequence[Screen] = ()
    """These screens are sent in order. If there are none, a click is acknowledged and its message stays as it is."""
    afterwards: Callable[[], Awaitable[object]] | None = None
    """Work that need not hold up the answer."""
    if_undelivered: Callable[[], Awaitable[object]] | None = None
    leaves_to_writer: Key | None = None
    """The key of the clicked public message, if the outbox is to update it. The outbox gets this click's token."""


Answer = Screen | Form | Reply


class BoardNotDrawn(Exception):
    """The game is saved, but making its screen failed for the reason in `__cause__`."""

    def __init__(self, game_id: int) -> None:
        super().__init__()
        self.game_id = game_id


class Bot(Protocol):
    """The parts of the Discord client that handlers use."""

    presenter: Presenter
    services: Services
    admission: Admission
    handover: Handover


class Context:
    """Who is asking, in which language, and the services."""

    def __init__(self, interaction: discord.Interaction) -> None:
        bot = cast(Bot, interaction.client)
        self.interaction = interaction
        self.bot = bot
        self.services = bot.services
        self.slot = Slot(bot.admission)
        self.delivery = Delivery(interaction)
        permissions = interaction.permissions
        self.t = words(bot.services[PlayerSettings].last_known(interaction.user.id).language, interaction.locale.value)
        self.actor = Actor(
            user_id=interaction.user.id,
            name=interaction.user.display_name,
            channel_id=interaction.channel_id or interaction.user.id,
            server_id=interaction.guild_id,
            parent_id=interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None,
            manages_server=permissions.manage_guild or permissions.administrator,
            guest=is_guest(interaction),
            in_the_open=lambda: players_can_read(interaction.channel),
            asked_at=bot.services.clock(),
            language=self._public_language(),
            may_write=may_write(interaction),
            in_group=interaction.context.private_channel,
            venue_name=getattr(interaction.guild or interaction.channel, "name", None) or None,
        )

    def _public_language(self) -> str:
        guild, locale = self.interaction.guild, self.interaction.guild_locale
        return language_of(community_language(guild, locale) if guild else None, self.t.language)

    @property
    def private(self) -> bool:
        """Whether the clicked message is private."""
        return self.delivery.clicked_in_private

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.t, self.actor, self.services[Wiring].mode_screens)

    @property
    def typed(self) -> str:
        """What was typed in a form's one field."""
        data: dict[str, Any] = dict(self.interaction.data or {})
        [field] = data.get("components") or [{}]
        return str(field.get("component", {}).get("value", ""))

    @property
    def picked(self) -> tuple[int, ...]:
        """The IDs chosen in a menu of channels, users or roles."""
        data: dict[str, Any] = dict(self.interaction.data or {})
        return tuple(map(int, data.get("values", ())))

    def refusal_screen(self, refusal: Refusal) -> Screen:
        return refusal_screen(self.t, refusal, self.services[Wiring].refusals)

    def adopt(self, preferences: Preferences) -> None:
        self.t = words(preferences.language, self.interaction.locale.value)
        self.actor = replace(self.actor, preferences=preferences, language=self._public_language())

    async def channel_language(self) -> str:
        """The language for a message that everyone here reads: the admins' choice, or else the actor's."""
        return language_of((await self.services[Venues].server(self.actor)).language, self.actor.language)

    async def why_not_public(self) -> str | None:
        """A note that says why a new message cannot be public here, or None if it can."""
        # Discord would make the reply private, and not say why.
        if self.actor.server_id and self.actor.guest and not self.interaction.permissions.use_external_apps:
            return guest_note(self.t)
        server = await self.services[Venues].server(self.actor)
        if allows_public(server, self.actor):
            return None
        return barred_note(self.t, server.public_channels) if self.actor.may_write else read_only_note(self.t)

    async def why_no_group_game(self) -> str | None:
        """A note that says why a game for several people cannot be posted here, or None if it can."""
        return alone_note(self.t) if self.interaction.context.dm_channel else await self.why_not_public()

    async def acknowledge(self) -> None:
        """Defer before slow work whose screen may replace the clicked message."""
        self.slot.free()
        await self.delivery.defer()

    async def think(self, *, private: bool = True) -> None:
        """Defer before slow work whose screen is a new message. Discord shows that the bot is thinking."""
        self.slot.free()
        await self.delivery.defer(thinking=True, private=private or bool(await self.why_not_public()))

    async def draw(self, screen: Callable[[], T]) -> T:
        """Make a screen that is too slow for the event loop, such as one with a chart."""
        self.slot.free()
        return await drawn(screen)


async def drawn(screen: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(DRAWING_THREAD, screen)


Handler = Callable[[Context], Awaitable[Answer]]
