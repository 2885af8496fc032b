"""Rankings and statistics."""

import discord
from discord import app_commands

from bot.commands.showing import apart
from bot.interaction.context import Context
from bot.interaction.routing import on_click, slash
from bot.locales import translatable
from bot.screens.actions import Action
from bot.screens.parts import Screen
from bot.screens.ranking import BOARDS, PERIODS, ranking_screen
from bot.screens.stats import stats_screen
from bot.services.standings import Leaderboard, Period


@app_commands.choices(
    board=[
        app_commands.Choice(name=app_commands.locale_str(name), value=board.value) for board, name in BOARDS.items()
    ],
    period=[
        app_commands.Choice(name=app_commands.locale_str(name), value=period.value) for period, name in PERIODS.items()
    ],
)
@slash(
    "leaderboard",
    translatable("This server’s rankings"),
    board=translatable("What to rank by"),
    period=translatable("Over which time"),
)
async def leaderboard(ctx: Context, board: str = Leaderboard.DAILY.value, period: str = Period.TODAY.value) -> Screen:
    ranking = await ctx.services.standings.ranking(ctx.actor, Leaderboard(board), Period(period))
    return ranking_screen(ctx.viewer, ranking, private=False)


@on_click(Action.RANKING)
async def page(ctx: Context, owner: int, board: Leaderboard, period: Period, number: int) -> Screen:
    """Anyone but the message's owner gets a private copy, with their own place in it."""
    ranking = await ctx.services.standings.ranking(ctx.actor, board, period, number)
    if owner == ctx.actor.user_id:
        return ranking_screen(ctx.viewer, ranking, ctx.private)
    return apart(ranking_screen(ctx.viewer, ranking, private=True))


@on_click(Action.RANKING_BOARD)
async def pick_board(ctx: Context, owner: int, period: Period, board: Leaderboard) -> Screen:
    return await page(ctx, owner, board, period, 0)


@on_click(Action.RANKING_PERIOD)
async def pick_period(ctx: Context, owner: int, board: Leaderboard, period: Period) -> Screen:
    return await page(ctx, owner, board, period, 0)


@slash("stats", translatable("Games, scores and streaks"), player=translatable("Whose figures; your own if left out"))
async def stats(ctx: Context, player: discord.User | None = None) -> Screen:
    whose = player or ctx.interaction.user
    found = await ctx.services.standings.stats(ctx.actor, whose.id)
    return await ctx.draw(lambda: stats_screen(ctx.viewer, whose.display_name, found, whose.id == ctx.actor.user_id))
