"""The Discord client: it hands every interaction to the features."""

import asyncio
from collections.abc import Sequence

import aiohttp
import discord
from discord import app_commands

from bot.chat import routing
from bot.chat.admission import Admission
from bot.chat.card_buttons import CardButtons
from bot.chat.discord_internals import take_over_rate_limits
from bot.chat.events import GUILD_CHANGED, GUILD_JOINED, SHARD_READY
from bot.chat.feature import Feature
from bot.chat.handover import Handover
from bot.chat.outbox.requests import Requests
from bot.chat.outbox.topics import outbox_jobs
from bot.chat.presenter import Presenter
from bot.chat.wiring import Wiring
from bot.core.actor import Clock
from bot.core.scheduler import Scheduler
from bot.core.services import Services
from bot.features import FEATURES
from bot.hosting.backups import Backups
from bot.hosting.command_sync import sync_commands
from bot.hosting.emoji_sync import EmojiSync
from data import Database
from render.board import warm_up

# Replies to interactions need no permission. These are for the bot's own posts.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)


class FoursquareBot(discord.AutoShardedClient):
    def __init__(
        self,
        database: Database,
        features: Sequence[Feature] = FEATURES,
        *,
        clock: Clock = discord.utils.utcnow,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
        timers: bool = True,
        card_buttons: CardButtons | None = None,
        connector: aiohttp.BaseConnector | None = None,
    ) -> None:
        """Build the bot. If `timers` is false, jobs run only when the caller runs `scheduler.run_due`."""
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            connector=connector,
            member_cache_flags=discord.MemberCacheFlags.none(),
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]  # discord.py takes None for all shards
        )
        self.services = Services(database, clock, features)
        self.admission = Admission(clock)
        self.handover = Handover(database)
        self.card_buttons = card_buttons or CardButtons()
        self.presenter = Presenter(self.card_buttons)
        self.services.provide(Requests(self.services, self, self.presenter))
        take_over_rate_limits(self, self.services[Requests].pace.pause)
        self.emoji_sync = EmojiSync(self, self.card_buttons)
        wiring = self.services[Wiring]
        self.scheduler = Scheduler(self.services, [*wiring.jobs.values(), *outbox_jobs(wiring)])
        # A job needs Discord, so no commit may start one before the bot has logged in.
        self.wake_jobs, database.on_commit = database.on_commit, lambda _: None
        self.backups: Backups | None = None
        self._timers = timers
        self.tree: app_commands.CommandTree[discord.Client] = routing.Tree(self, features)

    async def setup_hook(self) -> None:
        warm_up()
        self.services.database.on_commit = self.wake_jobs
        await sync_commands(self.tree, self.services.database, self.presenter)
        if self._timers:
            await self.emoji_sync.start()
            await self.scheduler.start()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await routing.clicked(interaction)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.services.announce(GUILD_JOINED, self.services, guild)

    async def on_shard_ready(self, shard_id: int) -> None:
        await self.services.announce(
            SHARD_READY, self.services, [guild for guild in self.guilds if guild.shard_id == shard_id]
        )

    async def on_guild_update(self, _before: discord.Guild, guild: discord.Guild) -> None:
        await self.services.announce(GUILD_CHANGED, self.services, guild)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.services.announce(GUILD_CHANGED, self.services, channel.guild)

    async def drain(self) -> None:
        """Finish the clicks that are being served, and accept no more."""
        await asyncio.gather(self.admission.drain(), self.scheduler.stop(), self.emoji_sync.stop())
        self.services.workers.close()
        # Whoever was waiting for the coach is told so.
        await self.admission.drain(1)
        await self.services.sightings.save()
