"""The buttons of one race, from its lobby to its best games."""

from bot.chat.context import Answer, Context, Reply
from bot.chat.screens.parts import Part, Screen, apart, note
from bot.chat.screens.refusals import read_only_note
from bot.core.refusals import Refusal
from bot.features.coaching.service.reviewing import Reviewing
from bot.features.play.handlers.showing import turn_screen
from bot.features.play.service.dealing import Dealing
from bot.features.races.handlers.series import stop
from bot.features.races.handlers.showing import brought_back, clicked, own_copy, show
from bot.features.races.screens.best_game import best_game_screen, best_game_title
from bot.features.races.screens.notes import call_off_question, history_section, joined_note
from bot.features.races.service.best_games import BestGames
from bot.features.races.service.races import Races
from bot.features.races.service.racing import Racing
from bot.features.races.service.sheet import RaceReason
from data.races import Race, RaceStage
from engine import Game


async def _too_late(ctx: Context, race_id: int, part: int) -> Reply:
    """Say that the race has ended, and bring the clicked message up to date."""
    return Reply([await clicked(ctx, race_id, part), ctx.refusal_screen(Refusal(RaceReason.RACE_ENDED))])


async def _needs_taps(ctx: Context, race: Race) -> bool:
    """Whether the bot can edit the public message only as the answer to a tap, and for a while after that."""
    return not race.can_post or await ctx.services[Races].is_lost(race)


async def join_from_table(ctx: Context, race_id: int) -> Screen:
    await ctx.services[Racing].join(ctx.actor, race_id, invited=True)
    race = await ctx.services[Races].current(race_id)
    return await next_round(ctx, race_id, 0) if race.round else joined_note(ctx.t, race)


async def join(ctx: Context, race_id: int, part: int) -> Answer:
    """Join a race. If the tapped lobby is out of date because the race has started, also deal the open round."""
    if (await ctx.services[Races].seen_by(ctx.actor, race_id)).stage is not RaceStage.LOBBY:
        return await play(ctx, race_id, part)
    joined = await ctx.services[Racing].join(ctx.actor, race_id)
    screen = await clicked(ctx, race_id, part)
    return screen if joined else Reply([screen, ctx.refusal_screen(Refusal(RaceReason.ALREADY_RACING))])


async def leave(ctx: Context, race_id: int, part: int) -> Screen:
    await ctx.services[Racing].leave(ctx.actor, race_id)
    return await clicked(ctx, race_id, part)


async def start(ctx: Context, race_id: int, part: int) -> Screen:
    if not ctx.actor.may_write:
        return note(read_only_note(ctx.t))
    await ctx.services[Racing].start(ctx.actor, race_id)
    return await clicked(ctx, race_id, part)


async def call_off(ctx: Context, race_id: int, part: int) -> Screen:
    """Call a race off. Older messages of a repeating race have this button under the label Stop repeating."""
    race = await ctx.services[Races].seen_by(ctx.actor, race_id)
    if race.repeat and not race.stopped:
        return await stop(ctx, race_id)
    race = await ctx.services[Racing].call_off(ctx.actor, race_id)
    return call_off_question(ctx.t, race) if race.is_open else await clicked(ctx, race_id, part)


async def call_off_sure(ctx: Context, race_id: int) -> Screen:
    await ctx.services[Racing].call_off(ctx.actor, race_id, sure=True)
    return await own_copy(ctx, race_id)


async def play(ctx: Context, race_id: int, part: int) -> Answer:
    race = await ctx.services[Races].seen_by(ctx.actor, race_id)
    if not race.is_open:
        return await _too_late(ctx, race_id, part)
    board = apart(await turn_screen(ctx, await ctx.services[Racing].play(ctx.actor, race_id)))
    if ctx.private or not await _needs_taps(ctx, race):
        return board
    return Reply([await clicked(ctx, race_id, part), board])


async def next_round(ctx: Context, race_id: int, after: int) -> Screen:
    race = await ctx.services[Races].seen_by(ctx.actor, race_id)
    if not race.is_open or race.round <= after:
        return await show(ctx, race_id)
    return apart(await turn_screen(ctx, await ctx.services[Racing].play(ctx.actor, race_id)))


async def standings(ctx: Context, race_id: int, part: int) -> Answer:
    """Show the standings. This also repairs the public message, since no command brings back a race that has ended."""
    race = await ctx.services[Races].seen_by(ctx.actor, race_id)
    if ctx.private:
        return apart(await own_copy(ctx, race_id))
    if part != race.part and await ctx.services[Races].is_lost(race) and not await ctx.why_not_public():
        return await brought_back(ctx, race_id)
    if not await _needs_taps(ctx, race):
        return apart(await own_copy(ctx, race_id))
    return Reply([await clicked(ctx, race_id, part), apart(await own_copy(ctx, race_id))])


async def best_game(ctx: Context, race_id: int, number: int) -> Screen:
    best = await ctx.services[BestGames].of_round(ctx.actor, race_id, number)
    return best_game_screen(ctx.t, best, await ctx.services[Reviewing].film(ctx.actor, best.record.replay(), ctx.think))


async def to_review(ctx: Context, game_id: int) -> tuple[Game, str]:
    best = await ctx.services[BestGames].by_id(ctx.actor, game_id)
    return best.record.replay(), best_game_title(ctx.t, best)


async def practise(ctx: Context, game_id: int) -> Screen:
    code = (await ctx.services[BestGames].by_id(ctx.actor, game_id)).record.code
    return apart(await turn_screen(ctx, await ctx.services[Dealing].practise(ctx.actor, code, from_private=True)))


async def in_history(ctx: Context) -> list[Part]:
    joined = await ctx.services[Races].joined(ctx.actor)
    return history_section(ctx.t, joined) if joined else []
