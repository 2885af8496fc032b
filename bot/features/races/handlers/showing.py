"""Shows a race in answer to a command or a tap: as its public message, or as a private copy."""

from discord import ChannelType

from bot.chat.context import Context
from bot.chat.outbox.topics import public_screen
from bot.chat.screens.parts import Screen, apart
from bot.features.races.screens.standings import standings_screen
from bot.features.races.service.making import Making
from bot.features.races.service.races import Races
from bot.features.races.service.rules import Channel
from data.races import RACE_MESSAGE


async def channel_of(ctx: Context) -> Channel:
    allowed, channel = ctx.interaction.app_permissions, ctx.interaction.channel
    in_voice = channel is not None and channel.type in (ChannelType.voice, ChannelType.stage_voice)
    sends = allowed.send_messages_in_threads if ctx.actor.parent_id else allowed.send_messages
    can_post = not ctx.actor.guest and allowed.view_channel and sends and (allowed.connect or not in_voice)
    return Channel(await ctx.channel_language(), can_post)


async def brought_back(ctx: Context, race_id: int) -> Screen:
    race = await ctx.services[Making].bring_back(ctx.actor, race_id, await channel_of(ctx))
    return apart(await public_screen(ctx, race.key) if race else await own_copy(ctx, race_id))


async def own_copy(ctx: Context, race_id: int, page: int | None = None) -> Screen:
    return standings_screen(ctx.viewer, await ctx.services[Races].sheet_for(ctx.actor, race_id), page)


async def clicked(ctx: Context, race_id: int, part: int) -> Screen:
    """The race for the clicked message, which is a public one or a private copy."""
    if ctx.private:
        return await own_copy(ctx, race_id)
    return await public_screen(ctx, RACE_MESSAGE.of(race_id, part))


async def show(ctx: Context, race_id: int) -> Screen:
    return apart(await own_copy(ctx, race_id))
