"""Rankings, statistics and history."""

import discord
from discord import app_commands

from bot.commands.exchange import Exchange
from bot.commands.routing import on_click, slash
from bot.commands.showing import apart, turn_screen
from bot.locales import later
from bot.screens.actions import Action
from bot.screens.parts import Screen
from bot.screens.ranking import BOARDS, PERIODS, ranking_screen
from bot.screens.stats import history_screen, stats_screen
from bot.services.standings import Board, Period


@app_commands.choices(
    board=[
        app_commands.Choice(name=app_commands.locale_str(name), value=board.value) for board, name in BOARDS.items()
    ],
    period=[
        app_commands.Choice(name=app_commands.locale_str(name), value=period.value) for period, name in PERIODS.items()
    ],
)
@slash("leaderboard", later("This server’s rankings"), board=later("What to rank by"), period=later("Over which time"))
async def leaderboard(x: Exchange, board: str = Board.DAILY.value, period: str = Period.TODAY.value) -> Screen:
    x.step_aside()
    ranking = await x.services.standings.ranking(x.seat, Board(board), Period(period))
    return ranking_screen(x.viewer, ranking, private=False)


@on_click(Action.RANKING)
async def page(x: Exchange, owner: int, board: Board, period: Period, number: int) -> Screen:
    """Anyone but the message's owner gets a private copy, with their own place in it."""
    x.step_aside()
    ranking = await x.services.standings.ranking(x.seat, board, period, number)
    if owner == x.seat.user_id:
        return ranking_screen(x.viewer, ranking, x.private)
    return apart(ranking_screen(x.viewer, ranking, private=True))


@on_click(Action.RANKING_BOARD)
async def pick_board(x: Exchange, owner: int, period: Period, board: Board) -> Screen:
    return await page(x, owner, board, period, 0)


@on_click(Action.RANKING_PERIOD)
async def pick_period(x: Exchange, owner: int, board: Board, period: Period) -> Screen:
    return await page(x, owner, board, period, 0)


@slash("stats", later("Games, scores and streaks"), player=later("Whose figures; your own if left out"))
async def stats(x: Exchange, player: discord.User | None = None) -> Screen:
    x.step_aside()
    whose = player or x.interaction.user
    found = await x.services.standings.stats(x.seat, whose.id)
    return await x.draw(lambda: stats_screen(x.viewer, whose.display_name, found, whose.id == x.seat.user_id))


@slash("history", later("Your games, to open again"))
async def history(x: Exchange) -> Screen:
    return await history_page(x, 0)


@on_click(Action.HISTORY)
async def history_page(x: Exchange, number: int) -> Screen:
    x.step_aside()
    return history_screen(x.viewer, await x.services.standings.history(x.seat, number))


@on_click(Action.REOPEN)
async def reopen(x: Exchange, game_id: int) -> Screen:
    return apart(await turn_screen(x, await x.services.playing.clicked(x.seat, game_id, None, True)))
