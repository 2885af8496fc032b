"""One of each kind of screen, with its name: what each command answers, and what only playing leads to."""

from collections.abc import AsyncGenerator
from contextlib import nullcontext
from dataclasses import replace
from datetime import timedelta

from bot.chat.screens.actions import Link
from bot.chat.screens.parts import Screen
from bot.core import searches
from bot.core.venues import Venues
from bot.features.admin.screens.actions import Action, Tab
from bot.features.admin.service.admin import WELCOME_MESSAGE
from bot.hosting.checks.dry_run import DryRun, dry_run
from data import dailies, day_tables
from data.day_tables import TABLE_MESSAGE, DayTable
from engine import Game, deal

Samples = AsyncGenerator[tuple[str, Screen], None]

_DEAL = "practice"
_WINNABLE_DEAL, _PAR = "doctor", 20
_MOVES_TO_REVIEW = 4


async def _daily(run: DryRun) -> Samples:
    services = run.bot.services
    day = await services[Venues].today(run.context().actor)
    await dailies.add(services.database.writes, dailies.Daily(day, _WINNABLE_DEAL, _PAR))
    yield "A board", (board := await run.command("daily"))
    for cell in await services.workers.run(searches.best_line, _WINNABLE_DEAL, quick=True):
        board = await run.press(board, "place", f":{cell}")
    yield "A win", board
    yield "A shared result", await run.press(board, "share")
    yield "The day's table", await run.public(TABLE_MESSAGE.of(run.server_id, day))
    yield "The welcome", await run.public(WELCOME_MESSAGE.of(run.server_id))


async def _recap(run: DryRun) -> Samples:
    services = run.bot.services
    run.now += timedelta(days=1)
    day = await services[Venues].today(run.context().actor)
    await day_tables.put(services.database.writes, DayTable(run.server_id, day, run.channel_id, looks_back=True))
    yield "A table with its recap", await run.public(TABLE_MESSAGE.of(run.server_id, day))


async def _review(run: DryRun) -> Samples:
    board, game = await run.command("play", deal=_DEAL), Game.start(deal(_DEAL))
    for _ in range(_MOVES_TO_REVIEW):
        game = game.place(cell := min(game.safe_placements()))
        board = await run.press(board, "place", f":{cell}")
    yield "A question", (question := await run.press(board, "resign"))
    yield "A game given up", await run.press(question, "resign!")
    yield "A review", (review := await run.command("review"))
    yield "A review's moves", (moves := await run.press(review, "moves"))
    yield "A reviewed move", await run.press(moves, "step")
    assert board.game
    yield "A replay", await run.click(Link.REPLAY.id(board.game.game_id, False))


async def _duel(run: DryRun) -> Samples:
    challenge = await run.command("duel")
    yield "A challenge", challenge
    with run.as_a_rival():
        yield "A duel", await run.press(challenge, "accept")


async def _race(run: DryRun) -> Samples:
    if "race" not in run.commands:
        return
    lobby = await run.command("race")
    yield "A race's lobby", lobby
    with run.as_a_rival():
        await run.press(lobby, "racejoin")
    await run.press(lobby, "racestart")
    assert lobby.tracked
    key = lobby.tracked.message.key
    yield "A race's round", replace(round_ := await run.public(key._replace(part=1)), pings=())
    for player in (nullcontext(), run.as_a_rival()):
        with player:
            await run.press(await run.press(await run.press(round_, "raceplay"), "resign"), "resign!")
    yield "A race's result", await run.public(key._replace(part=2))


async def _server(run: DryRun) -> Samples:
    run.used.add("server")
    yield "/server, table", await run.click(Action.POST_HERE.id())
    for page in (Tab.PLAYERS, Tab.GENERAL):
        yield f"/server, {page.name.lower()}", await run.click(Action.SERVER_PAGE.id(page))


async def _group_and_lessons(run: DryRun) -> Samples:
    yield "A vote", (vote := await run.command("together"))
    yield "A voter's copy", await run.press(vote, "votecopy")
    yield "A lesson", await run.click(Link.STRATEGY.id())
    yield "A reminder's settings", await run.click(Link.REMIND.id())


async def _other_commands(run: DryRun) -> Samples:
    for name, command in run.commands.items():
        if name not in run.used and not any(option.required for option in command.parameters):
            yield f"/{name}", await run.command(name)


async def sample_screens(channel_id: int, user_id: int) -> Samples:
    async with dry_run(channel_id, user_id) as run:
        for part in (_daily, _review, _duel, _race, _server, _group_and_lessons, _other_commands, _recap):
            async for sample in part(run):
                yield sample
