"""`/leaderboard` and its buttons."""

from collections.abc import Iterable
from dataclasses import replace

from discord import app_commands

from bot.chat.context import Answer, Context, Reply
from bot.chat.dates import date_choices, for_typed_date
from bot.chat.routing import slash, suggests
from bot.chat.screens.parts import Screen
from bot.core.offloaded.workbook import workbook
from bot.core.venues import Venues
from bot.features.rankings.screens.actions import Action
from bot.features.rankings.screens.ranking import BOARDS, PERIODS, ranking_screen
from bot.features.rankings.screens.spreadsheet import export_screen, ranking_rows
from bot.features.rankings.service.rankings import Leaderboard, Ranking, Rankings
from bot.features.rankings.service.roll_call import RollCall
from bot.locales import translatable
from data.periods import Period, Span


def with_roll_call(ctx: Context, screen: Screen, user_ids: Iterable[int]) -> Reply:
    """Discord is asked afterwards whether the players on a screen are still members. A guest cannot ask."""
    actor = ctx.actor
    if actor.guest or actor.server_id is None:
        return Reply([screen])
    others = [user_id for user_id in user_ids if user_id != actor.user_id]
    return Reply([screen], afterwards=lambda: ctx.services[RollCall].ask_later(actor.server(), others))


def _answer(ctx: Context, ranking: Ranking, screen: Screen) -> Reply:
    return with_roll_call(ctx, screen, (row.user_id for row in ranking.page.standings))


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
    translatable("The rankings of this server or group"),
    board=translatable("What to rank by"),
    period=translatable("Which period"),
    date=translatable("Look back, such as yesterday, last week or Nov 2026"),
)
async def leaderboard(
    ctx: Context, board: str = Leaderboard.DAILY.value, period: str | None = None, date: str | None = None
) -> Answer:
    over = Period(period or Period.TODAY)
    if date is None:
        ranking = await ctx.services[Rankings].ranking(ctx.actor, Leaderboard(board), over)
        return _answer(ctx, ranking, ranking_screen(ctx.viewer, ranking, private=False, period_asked=bool(period)))

    def asked(span: Span) -> tuple[Leaderboard, Period, int]:
        """Work out which ranking was asked for. A typed week or month overrules `period`, and a typed day picks one."""
        return Leaderboard(board), over if span.period is Period.TODAY else span.period, max(1, span.days[0])

    async def show(span: Span) -> Answer:
        return await of_date(ctx, *asked(span), private=False)

    return await for_typed_date(ctx, date, show, lambda span: Action.RANKING_DATE.id(*asked(span)), only_days=False)


@suggests(leaderboard, "date")
async def dates(ctx: Context, typed: str) -> list[tuple[str, str]]:
    today = await ctx.services[Venues].today(ctx.actor)
    return date_choices(ctx.t, typed, today, today - 1, only_days=False)


async def of_date(ctx: Context, board: Leaderboard, period: Period, day: int, *, private: bool = True) -> Answer:
    ranking = await ctx.services[Rankings].on_date(ctx.actor, board, period, day)
    return _answer(ctx, ranking, ranking_screen(ctx.viewer, ranking, private))


async def span_page(ctx: Context, owner: int, board: Leaderboard, period: Period, which: int, number: int) -> Answer:
    return await page(ctx, owner, board, period, number, which=which)


async def pick_past_board(ctx: Context, owner: int, period: Period, which: int, board: Leaderboard) -> Answer:
    return await page(ctx, owner, board, period, 0, which=which)


async def pick_board(ctx: Context, owner: int, period: Period, board: Leaderboard) -> Answer:
    return await page(ctx, owner, board, period, 0)


async def page(
    ctx: Context, owner: int, board: Leaderboard, period: Period, number: int, *, which: int | None = None
) -> Answer:
    """Show a page of a ranking. Anyone but the message's owner gets a private copy, with their own rank in it."""
    ranking = await ctx.services[Rankings].ranking(ctx.actor, board, period, number, which=which)
    other = owner != ctx.actor.user_id
    return _answer(ctx, ranking, replace(ranking_screen(ctx.viewer, ranking, other or ctx.private), apart=other))


async def export(ctx: Context, board: Leaderboard, period: Period, which: int) -> Screen:
    ranking = await ctx.services[Rankings].whole(ctx.actor, board, period, which)
    rows = await ctx.draw(lambda: ranking_rows(ctx.t, ranking))
    data = await ctx.services.workers.run(workbook, rows, owner=ctx.actor.user_id, wait=ctx.think)
    return export_screen(ctx.viewer, ranking, data)
