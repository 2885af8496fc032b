"""`/stats`, its other months, and sharing a month."""

import discord

from bot.chat.context import Answer, Context
from bot.chat.routing import slash
from bot.core.refusals import Reason, Refusal
from bot.features.play.handlers.sharing import posted_once
from bot.features.rankings.handlers import with_roll_call
from bot.features.stats.screens import shared_screen, stats_screen
from bot.features.stats.service import Profiles
from bot.locales import translatable
from data.shares import Shared


@slash("stats", translatable("Average, streak and scores"), player=translatable("Whose stats (default: yours)"))
async def stats(ctx: Context, player: discord.User | None = None) -> Answer:
    whose = player or ctx.interaction.user
    return await turn_page(ctx, whose.id, None, whose.display_name)


async def turn_page(ctx: Context, user_id: int, month: int | None, name: str) -> Answer:
    found = await ctx.services[Profiles].stats(ctx.actor, user_id, month)
    screen = await ctx.draw(lambda: stats_screen(ctx.viewer, name, found))
    return with_roll_call(ctx, screen, [user_id] if found.profile else [])


async def share(ctx: Context, number: int) -> Answer:
    profile = await ctx.services[Profiles].to_share(ctx.actor, number)
    if (month := profile.month) is None or month.latest_game_id is None:
        raise Refusal(Reason.GAME_GONE)
    screen = await ctx.draw(lambda: shared_screen(ctx.viewer, profile, month))
    # A month can be shared again once it has a later daily.
    return await posted_once(ctx, month.latest_game_id, Shared.CALENDAR, screen)
