"""Hints, undo, reviews and replays."""

from dataclasses import replace
from functools import partial

from bot.commands.exchange import Exchange
from bot.commands.game import clicked_turn
from bot.commands.routing import MAX_CHOICES, on_click, slash, suggests
from bot.commands.showing import turn_screen
from bot.locales import later
from bot.screens import telling
from bot.screens.actions import Action
from bot.screens.parts import Screen
from bot.screens.review import best_line_screen, replay_screen, review_screen, step_screen
from bot.services.refusals import Reason, Refusal


@slash("hint", later("Ask the coach where to place your card"))
async def hint(x: Exchange) -> Screen:
    turn = await x.services.playing.current(x.seat)
    wait = partial(x.think, private=turn.record.private or bool(await x.why_not_public()))
    return await turn_screen(x, await x.services.assistance.hint(x.seat, turn, wait))


@on_click(Action.HINT)
async def hint_button(x: Exchange, game_id: int, revision: int) -> Screen:
    turn = await clicked_turn(x, game_id, revision)
    return await turn_screen(x, await x.services.assistance.hint(x.seat, turn, x.acknowledge))


@on_click(Action.HINT_AND_FORFEIT)
async def hint_and_forfeit(x: Exchange, game_id: int, revision: int, replacing: int) -> Screen:
    turn = await clicked_turn(x, game_id, revision)
    return await turn_screen(x, await x.services.assistance.hint(x.seat, turn, x.acknowledge, replacing))


@on_click(Action.UNDO)
async def undo(x: Exchange, game_id: int, revision: int) -> Screen:
    return await turn_screen(x, await x.services.assistance.undo(x.seat, await clicked_turn(x, game_id, revision)))


@on_click(Action.UNDO_AND_FORFEIT)
async def undo_and_forfeit(x: Exchange, game_id: int, revision: int, replacing: int) -> Screen:
    turn = await clicked_turn(x, game_id, revision)
    return await turn_screen(x, await x.services.assistance.undo(x.seat, turn, replacing))


@slash("review", later("Go through a finished game with the coach"), game=later("Which game; your latest if left out"))
async def review(x: Exchange, game: str | None = None) -> Screen:
    x.step_aside()
    return await review_button(x, await x.services.reviewing.named(x.seat, game), False)


@suggests(review, "game")
async def finished_games(x: Exchange, typed: str) -> list[tuple[str, str]]:
    games = [(telling.game_label(x.t, r), str(r.id)) for r in await x.services.reviewing.latest(x.seat, MAX_CHOICES)]
    return [game for game in games if typed.strip().casefold() in game[0].casefold()]


@on_click(Action.REVIEW)
async def review_button(x: Exchange, game_id: int, in_place: bool) -> Screen:
    reviewed = await x.services.reviewing.review(x.seat, game_id, x.think)
    return replace(await x.draw(lambda: review_screen(x.viewer, reviewed)), apart=not in_place)


@on_click(Action.STEP)
async def step(x: Exchange, game_id: int, _control: int, index: int) -> Screen:
    """`_control` only keeps the custom IDs in one message distinct."""
    reviewed = await x.services.reviewing.review(x.seat, game_id, x.acknowledge)
    if index >= len(reviewed.review.turns):
        raise Refusal(Reason.UNKNOWN_BUTTON)
    return await x.draw(lambda: step_screen(x.viewer, reviewed, index))


@on_click(Action.REPLAY)
async def replay(x: Exchange, game_id: int, public: bool) -> Screen:
    film = await x.services.reviewing.replay(x.seat, game_id, x.acknowledge if public else x.think)
    return replay_screen(x.viewer, film, public)


@on_click(Action.BEST_LINE)
async def best_line(x: Exchange, game_id: int) -> Screen:
    return best_line_screen(x.viewer, await x.services.reviewing.best_line(x.seat, game_id, x.think))
