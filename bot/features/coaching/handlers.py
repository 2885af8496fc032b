"""Reviews, their exercises, and replays."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.chat.context import Answer, Context
from bot.chat.routing import MAX_CHOICES, slash, suggests
from bot.chat.screens import describe
from bot.chat.screens.parts import Screen
from bot.chat.screens.plain import plain
from bot.core.events import Event, Listener
from bot.core.refusals import Reason, Refusal
from bot.core.workers import Wait
from bot.features.coaching.screens.exercises import answer_screen, question_screen
from bot.features.coaching.screens.links import OWN, Links
from bot.features.coaching.screens.replay import best_line_screen, replay_screen
from bot.features.coaching.screens.review import Reviewed, moves_screen, review_screen, step_screen
from bot.features.coaching.service.reviewing import Reviewing, ReviewReason
from bot.features.play.handlers.sharing import posted_once
from bot.features.play.screens.mode import game_label, game_name
from bot.features.play.service.history import Histories
from bot.locales import translatable
from data.games import GameRecord
from data.shares import Shared
from engine import Cell, Game

Finder = Callable[[Context, int], Awaitable[tuple[Game, str]]]

_GAME_WANTED: Event[[Context, str, int], tuple[Game, str] | None] = Event()
"""Asks the feature that `source` names for a game to review, and for that game's title."""
_NUMBER = re.compile(r"#?([0-9]{1,19})\.?")
_LONGEST_LABEL = 100


def reviewable(source: str, finder: Finder) -> Listener:
    """Let anyone review and replay the games of `Links(source, id)`.

    The finder gives the finished game of an ID with its title, and refuses one that may not be seen.
    """

    async def find(ctx: Context, wanted: str, game_id: int) -> tuple[Game, str] | None:
        return await finder(ctx, game_id) if wanted == source else None

    return _GAME_WANTED.calls(find)


async def _found(ctx: Context, source: str, game_id: int) -> tuple[Game, str]:
    for found in await ctx.services.announce(_GAME_WANTED, ctx, source, game_id):
        if found:
            return found
    raise Refusal(Reason.UNKNOWN_BUTTON)


def _title(ctx: Context, record: GameRecord) -> str:
    return f"{game_name(ctx.viewer, record)} · {describe.result(ctx.t, record)}"


async def _reviewed(ctx: Context, links: Links, wait: Wait) -> Reviewed:
    reviewing = ctx.services[Reviewing]
    if links.source != OWN:
        game, title = await _found(ctx, *links)
        return Reviewed(title, links, game, await reviewing.review_any(ctx.actor, game, wait))
    own = await reviewing.own(ctx.actor, links.id)
    return Reviewed(_title(ctx, own.record), links, own.game, await reviewing.review(ctx.actor, own, wait), own.sealed)


async def _choices(ctx: Context, typed: str) -> list[tuple[str, str]]:
    """Suggest games whose labels contain the text. They are the latest games, and any whose number was typed."""
    histories, match = ctx.services[Histories], _NUMBER.match(typed := typed.strip().casefold())
    games = await histories.numbered(ctx.actor, int(match[1]), 1) if match else {}
    games |= await histories.numbered(ctx.actor, 1, MAX_CHOICES)
    labelled = (
        (f"{n}. {game_label(ctx.viewer, record)}"[:_LONGEST_LABEL], str(record.id)) for n, record in games.items()
    )
    return [(label, game_id) for label, game_id in labelled if typed in label.casefold()]


async def _meant(ctx: Context, typed: str) -> int:
    """The ID of the game that a number, an ID or a suggestion's label stands for."""
    if (match := _NUMBER.fullmatch(typed.strip())) and int(match[1]) < 2**63:
        return await ctx.services[Reviewing].id_of(ctx.actor, int(match[1]))
    for label, game_id in await _choices(ctx, typed):
        if label.casefold() == typed.strip().casefold():
            return int(game_id)
    raise Refusal(ReviewReason.PICK_A_GAME)


@slash(
    "review",
    translatable("Go through a finished game with the coach, a computer player"),
    game=translatable("Which game (default: your latest)"),
)
async def review(ctx: Context, game: str | None = None) -> Screen:
    return await overview(ctx, OWN, await _meant(ctx, game or "1"), False)


suggests(review, "game")(_choices)


async def own_overview(ctx: Context, game_id: int, in_place: bool) -> Screen:
    return await overview(ctx, OWN, game_id, in_place)


async def overview(ctx: Context, source: str, game_id: int, in_place: bool) -> Screen:
    reviewed = await _reviewed(ctx, Links(source, game_id), ctx.acknowledge if in_place else ctx.think)
    return replace(await ctx.draw(lambda: review_screen(ctx.viewer, reviewed)), apart=not in_place)


async def moves(ctx: Context, source: str, game_id: int) -> Screen:
    reviewed = await _reviewed(ctx, Links(source, game_id), ctx.acknowledge)
    return await ctx.draw(lambda: moves_screen(ctx.viewer, reviewed))


async def own_step(ctx: Context, game_id: int, control: int, index: int) -> Screen:
    return await step(ctx, OWN, game_id, control, index)


async def step(ctx: Context, source: str, game_id: int, _control: int, index: int) -> Screen:
    reviewed = await _reviewed(ctx, Links(source, game_id), ctx.acknowledge)
    if index >= len(reviewed.review.turns):
        raise Refusal(Reason.UNKNOWN_BUTTON)
    return await ctx.draw(lambda: step_screen(ctx.viewer, reviewed, index))


async def _with_exercise(ctx: Context, source: str, game_id: int, number: int) -> Reviewed:
    reviewed = await _reviewed(ctx, Links(source, game_id), ctx.acknowledge)
    if number >= len(reviewed.by_cost):
        raise Refusal(Reason.UNKNOWN_BUTTON)
    return reviewed


async def find(ctx: Context, source: str, game_id: int, number: int) -> Screen:
    return question_screen(ctx.viewer, await _with_exercise(ctx, source, game_id, number), number)


async def guess(ctx: Context, source: str, game_id: int, number: int, cell: Cell) -> Screen:
    reviewed = await _with_exercise(ctx, source, game_id, number)
    index = reviewed.by_cost[number]
    before, turn = reviewed.positions[index], reviewed.review.turns[index]
    judged = await ctx.services[Reviewing].judge(ctx.actor, before, turn, cell, ctx.acknowledge)
    return await ctx.draw(lambda: question_screen(ctx.viewer, reviewed, number, judged))


async def reveal(ctx: Context, source: str, game_id: int, number: int) -> Screen:
    reviewed = await _with_exercise(ctx, source, game_id, number)
    return await ctx.draw(lambda: answer_screen(ctx.viewer, reviewed, number))


async def own_replay(ctx: Context, game_id: int, public: bool) -> Answer:
    own = await ctx.services[Reviewing].own(ctx.actor, game_id)
    film = await ctx.services[Reviewing].film(ctx.actor, own.game, ctx.acknowledge if public else ctx.think)
    title = f"**{plain(ctx.actor.name)}** · {_title(ctx, own.record)}"
    return await posted_once(ctx, game_id, Shared.REPLAY, replay_screen(ctx.t, title, film, own, public=public))


async def replay(ctx: Context, source: str, game_id: int) -> Screen:
    game, title = await _found(ctx, source, game_id)
    return replay_screen(ctx.t, title, await ctx.services[Reviewing].film(ctx.actor, game, ctx.think))


async def best_line(ctx: Context, game_id: int) -> Screen:
    return best_line_screen(ctx.viewer, await ctx.services[Reviewing].best_line(ctx.actor, game_id, ctx.think))
