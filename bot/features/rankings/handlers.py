"""Rankings and statistics."""

from collections.abc import Awaitable, Callable
from functools import partial

import discord
from discord import app_commands

from bot.chat.context import Context
from bot.chat.dates import date_choices, for_typed_date
from bot.chat.roster import Roster
from bot.chat.routing import slash, suggests
from bot.chat.screens.parts import Screen, apart
from bot.core.venues import Venues
from bot.features.coaching.service.accuracy import Accuracies
from bot.features.rankings.screens.actions import Action
from bot.features.rankings.screens.ranking import BOARDS, PERIODS, ranking_screen
from bot.features.rankings.screens.spreadsheet import export_screen
from bot.features.rankings.screens.stats import stats_screen
from bot.features.rankings.service.rankings import Leaderboard, Ranking, Rankings
from bot.features.rankings.service.roll_call import RollCall
from bot.locales import translatable
from data.periods import Period, Span


async def _screen(ctx: Context, read: Callable[[], Awaitable[Ranking]], *, private: bool) -> Screen:
    roster = Roster(ctx.services, ctx.actor.server())
    ranking = await ctx.services[RollCall].without_leavers(ctx.actor, read, roster.has)
    return ranking_screen(ctx.viewer, ranking, private)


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
    date=translatable("Look back, such as yesterday, last week or Nov 2026"),
)
async def leaderboard(
    ctx: Context, board: str = Leaderboard.DAILY.value, period: str = Period.TODAY.value, date: str | None = None
) -> Screen:
    if date is None:
        read = partial(ctx.services[Rankings].ranking, ctx.actor, Leaderboard(board), Period(period))
        return await _screen(ctx, read, private=False)

    def asked(span: Span) -> tuple[Leaderboard, Period, int]:
        """A typed week or month overrules `period`. A typed day picks the period that holds it."""
        return Leaderboard(board), Period(period) if span.period is Period.TODAY else span.period, max(1, span.days[0])

    async def show(span: Span) -> Screen:
        return await _screen(ctx, partial(ctx.services[Rankings].on_date, ctx.actor, *asked(span)), private=False)

    return await for_typed_date(ctx, date, show, lambda span: Action.RANKING_DATE.id(*asked(span)), only_days=False)


@suggests(leaderboard, "date")
async def dates(ctx: Context, typed: str) -> list[tuple[str, str]]:
    today = await ctx.services[Venues].today(ctx.actor)
    return date_choices(ctx.t, typed, today, today - 1, only_days=False)


async def of_date(ctx: Context, board: Leaderboard, period: Period, day: int) -> Screen:
    return await _screen(ctx, partial(ctx.services[Rankings].on_date, ctx.actor, board, period, day), private=True)


async def span_page(ctx: Context, owner: int, board: Leaderboard, period: Period, which: int, number: int) -> Screen:
    return await page(ctx, owner, board, period, number, which=which)


async def pick_past_board(ctx: Context, owner: int, period: Period, which: int, board: Leaderboard) -> Screen:
    return await page(ctx, owner, board, period, 0, which=which)


async def pick_board(ctx: Context, owner: int, period: Period, board: Leaderboard) -> Screen:
    return await page(ctx, owner, board, period, 0)


async def page(
    ctx: Context, owner: int, board: Leaderboard, period: Period, number: int, *, which: int | None = None
) -> Screen:
    """Anyone but the message's owner gets a private copy, with their own place in it."""
    read = partial(ctx.services[Rankings].ranking, ctx.actor, board, period, number, which=which)
    if owner == ctx.actor.user_id:
        return await _screen(ctx, read, private=ctx.private)
    return apart(await _screen(ctx, read, private=True))


async def export(ctx: Context, board: Leaderboard, period: Period, which: int) -> Screen:
    ranking = await ctx.services[Rankings].whole(ctx.actor, board, period, which)
    return await ctx.draw(lambda: export_screen(ctx.viewer, ranking))


@slash("stats", translatable("Average, streak and scores"), player=translatable("Whose figures; your own if left out"))
async def stats(ctx: Context, player: discord.User | None = None) -> Screen:
    whose = player or ctx.interaction.user
    own, found = whose.id == ctx.actor.user_id, await ctx.services[Rankings].stats(ctx.actor, whose.id)
    accuracies = await ctx.services[Accuracies].trend(whose.id) if own else []
    return await ctx.draw(lambda: stats_screen(ctx.viewer, whose.display_name, found, own, accuracies))
