"""Hints, undo, reviews and replays."""

from dataclasses import replace
from functools import partial

from bot.commands.showing import clicked_turn, turn_screen
from bot.interaction.context import Context
from bot.interaction.routing import MAX_CHOICES, on_click, slash, suggests
from bot.locales import translatable
from bot.screens.actions import Action
from bot.screens.modes import game_label
from bot.screens.parts import Screen
from bot.screens.review import best_line_screen, replay_screen, review_screen, step_screen
from bot.services.assistance import Consent
from bot.services.refusals import Reason, Refusal


@slash("hint", translatable("Ask the coach where to place your card"))
async def hint(ctx: Context) -> Screen:
    turn = await ctx.services.playing.current(ctx.actor)
    wait = partial(ctx.think, private=turn.record.private or bool(await ctx.why_not_public()))
    return await turn_screen(ctx, await ctx.services.assistance.hint(ctx.actor, turn, wait))


@on_click(Action.HINT)
async def hint_button(ctx: Context, game_id: int, revision: int) -> Screen:
    turn = await clicked_turn(ctx, game_id, revision)
    return await turn_screen(ctx, await ctx.services.assistance.hint(ctx.actor, turn, ctx.acknowledge))


@on_click(Action.HINT_AND_FORFEIT)
async def hint_and_forfeit(ctx: Context, game_id: int, revision: int, replacing: int) -> Screen:
    turn = await clicked_turn(ctx, game_id, revision)
    return await turn_screen(
        ctx, await ctx.services.assistance.hint(ctx.actor, turn, ctx.acknowledge, Consent(replacing or None))
    )


@on_click(Action.UNDO)
async def undo(ctx: Context, game_id: int, revision: int) -> Screen:
    return await turn_screen(
        ctx, await ctx.services.assistance.undo(ctx.actor, await clicked_turn(ctx, game_id, revision))
    )


@on_click(Action.UNDO_AND_FORFEIT)
async def undo_and_forfeit(ctx: Context, game_id: int, revision: int, replacing: int) -> Screen:
    turn = await clicked_turn(ctx, game_id, revision)
    return await turn_screen(ctx, await ctx.services.assistance.undo(ctx.actor, turn, Consent(replacing or None)))


@slash(
    "review",
    translatable("Go through a finished game with the coach"),
    game=translatable("Which game; your latest if left out"),
)
async def review(ctx: Context, game: str | None = None) -> Screen:
    return await review_button(ctx, await ctx.services.reviewing.named(ctx.actor, game), False)


@suggests(review, "game")
async def finished_games(ctx: Context, typed: str) -> list[tuple[str, str]]:
    games = [(game_label(ctx.t, r), str(r.id)) for r in await ctx.services.reviewing.latest(ctx.actor, MAX_CHOICES)]
    return [game for game in games if typed.strip().casefold() in game[0].casefold()]


@on_click(Action.REVIEW)
async def review_button(ctx: Context, game_id: int, in_place: bool) -> Screen:
    reviewed = await ctx.services.reviewing.review(ctx.actor, game_id, ctx.think)
    return replace(await ctx.draw(lambda: review_screen(ctx.viewer, reviewed)), apart=not in_place)


@on_click(Action.STEP)
async def step(ctx: Context, game_id: int, _control: int, index: int) -> Screen:
    """`_control` only keeps the custom IDs in one message distinct."""
    reviewed = await ctx.services.reviewing.review(ctx.actor, game_id, ctx.acknowledge)
    if index >= len(reviewed.review.turns):
        raise Refusal(Reason.UNKNOWN_BUTTON)
    return await ctx.draw(lambda: step_screen(ctx.viewer, reviewed, index))


@on_click(Action.REPLAY)
async def replay(ctx: Context, game_id: int, public: bool) -> Screen:
    film = await ctx.services.reviewing.replay(ctx.actor, game_id, ctx.acknowledge if public else ctx.think)
    return replay_screen(ctx.viewer, film, public)


@on_click(Action.BEST_LINE)
async def best_line(ctx: Context, game_id: int) -> Screen:
    return best_line_screen(ctx.viewer, await ctx.services.reviewing.best_line(ctx.actor, game_id, ctx.think))
