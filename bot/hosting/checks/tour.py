"""One of each kind of screen, with its name: what each command answers, and what only playing leads to."""

from collections.abc import AsyncGenerator
from datetime import timedelta

from bot.hosting.checks.rehearsal import Rehearsal, rehearsal
from bot.screens.actions import Action
from bot.screens.parts import Screen
from bot.screens.server import Page
from bot.services import jobs
from data import dailies, day_tables
from data.day_tables import TABLE_MESSAGE, WELCOME_MESSAGE, DayTable
from engine import Game, deal

Stops = AsyncGenerator[tuple[str, Screen], None]

_DEAL = "practice"
_WINNABLE_DEAL, _PAR = "doctor", 20
_MOVES_TO_REVIEW = 4


async def _daily(stage: Rehearsal) -> Stops:
    services = stage.bot.services
    day = await services.dailies.today(stage.context().actor)
    await dailies.add(services.database.writes, dailies.Daily(day, _WINNABLE_DEAL, _PAR))
    yield "A board", (board := await stage.command("daily"))
    for cell in await services.workers.run(jobs.best_line, _WINNABLE_DEAL, quick=True):
        board = await stage.press(board, Action.PLACE, f":{cell}")
    yield "A win", board
    yield "A shared result", await stage.press(board, Action.SHARE)
    yield "The day's table", await stage.public(TABLE_MESSAGE.of(stage.server_id, day))
    yield "The welcome", await stage.public(WELCOME_MESSAGE.of(stage.server_id))


async def _recap(stage: Rehearsal) -> Stops:
    services = stage.bot.services
    stage.now += timedelta(days=1)
    day = await services.dailies.today(stage.context().actor)
    await day_tables.put(services.database.writes, DayTable(stage.server_id, day, stage.channel_id, looks_back=True))
    yield "A table with its recap", await stage.public(TABLE_MESSAGE.of(stage.server_id, day))


async def _review(stage: Rehearsal) -> Stops:
    board, game = await stage.command("play", deal=_DEAL), Game.start(deal(_DEAL))
    for _ in range(_MOVES_TO_REVIEW):
        game = game.place(cell := min(game.safe_placements()))
        board = await stage.press(board, Action.PLACE, f":{cell}")
    yield "A question", (question := await stage.command("resign"))
    yield "A game given up", await stage.press(question, Action.RESIGN_SURE)
    yield "A review", (review := await stage.command("review"))
    yield "A reviewed move", await stage.press(review, Action.STEP)
    assert board.game
    yield "A replay", await stage.click(Action.REPLAY.id(board.game.game_id, False))


async def _duel(stage: Rehearsal) -> Stops:
    challenge = await stage.command("duel")
    yield "A challenge", challenge
    with stage.as_a_rival():
        yield "A duel", await stage.press(challenge, Action.DUEL_ACCEPT)


async def _race(stage: Rehearsal) -> Stops:
    lobby = await stage.command("race")
    yield "A race's lobby", lobby
    with stage.as_a_rival():
        await stage.press(lobby, Action.RACE_JOIN)
    yield "A race's round", (round_ := await stage.press(lobby, Action.RACE_START))
    await stage.press(await stage.press(round_, Action.RACE_PLAY), Action.PLACE)
    stage.now += timedelta(hours=1)
    assert round_.tracked
    race = await stage.bot.services.races.current(round_.tracked.message.key.subject_id)
    yield "A race's result", await stage.public(race.key)


async def _server(stage: Rehearsal) -> Stops:
    stage.used.add("server")
    for page in Page:
        yield f"/server, {page.name.lower()}", await stage.click(Action.SERVER_PAGE.id(page))


async def _other_commands(stage: Rehearsal) -> Stops:
    for name, command in stage.commands.items():
        if name not in stage.used and not any(option.required for option in command.parameters):
            yield f"/{name}", await stage.command(name)


async def tour(channel_id: int, user_id: int) -> Stops:
    async with rehearsal(channel_id, user_id) as stage:
        for part in (_daily, _review, _duel, _race, _server, _other_commands, _recap):
            async for stop in part(stage):
                yield stop
