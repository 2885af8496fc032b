"""One board for a whole channel."""

from discord import app_commands

from bot.chat.context import Answer, Context, Reply
from bot.chat.outbox.topics import public_screen
from bot.chat.routing import slash
from bot.chat.screens.parts import Screen, apart, note
from bot.features.together.screens import copy_screen, end_question, title, too_late_note, vote_ending_screen
from bot.features.together.service import LONGEST_TURN, SHORTEST_TURN, Cast, Voting
from bot.locales import translatable
from data.votes import VOTE_MESSAGE
from engine import Cell, Game


async def _open(ctx: Context, seconds: int | None, default: int | None = None) -> Answer:
    if why := await ctx.why_no_group_game():
        return note(why)
    record = await ctx.services[Voting].open(ctx.actor, await ctx.channel_language(), seconds, default)
    return apart(await public_screen(ctx, VOTE_MESSAGE.of(record.id)))


@slash(
    "together",
    translatable("One board for the whole channel: vote on every card"),
    seconds=translatable("Seconds to vote, counted from a turn’s first vote (default: 20)"),
)
async def together(ctx: Context, seconds: app_commands.Range[int, SHORTEST_TURN, LONGEST_TURN] | None = None) -> Answer:
    return await _open(ctx, seconds)


async def again(ctx: Context, game_id: int) -> Answer:
    return await _open(ctx, None, (await ctx.services[Voting].seen_by(ctx.actor, game_id)).seconds)


async def own_copy(ctx: Context, game_id: int, *, late: bool = False, losing: Cell | None = None) -> Screen:
    """The voter's private copy."""
    poll = await ctx.services[Voting].poll_for(ctx.actor, game_id)
    if poll.record.ended_at:
        await ctx.acknowledge()
        return vote_ending_screen(ctx.viewer, await ctx.services[Voting].ending(poll.record))
    return copy_screen(ctx.viewer, poll, late=late, tapped=losing)


async def vote(ctx: Context, game_id: int, turn: int, cell: Cell, sure: bool) -> Answer:
    cast = await ctx.services[Voting].vote(ctx.actor, game_id, turn, cell, sure=sure)
    if ctx.private or cast is Cast.LOSES or ctx.viewer.text_only:
        copy = await own_copy(ctx, game_id, late=cast is Cast.TOO_LATE, losing=cell if cast is Cast.LOSES else None)
        return copy if ctx.private else Reply([copy], leaves_to_writer=VOTE_MESSAGE.of(game_id))
    return Reply(
        [too_late_note(ctx.t, game_id)] if cast is Cast.TOO_LATE else [],
        afterwards=lambda: ctx.services.sightings.look_away(ctx.actor),
        leaves_to_writer=VOTE_MESSAGE.of(game_id),
    )


async def end(ctx: Context, game_id: int) -> Reply:
    await ctx.services[Voting].check_may_manage(ctx.actor, game_id)
    return Reply([end_question(ctx.t, game_id)], leaves_to_writer=VOTE_MESSAGE.of(game_id))


async def end_sure(ctx: Context, game_id: int) -> Screen:
    await ctx.services[Voting].end(ctx.actor, game_id)
    return Screen([ctx.t("The game has ended. `/together` starts another.")])


async def finished_game(ctx: Context, game_id: int) -> tuple[Game, str]:
    game = await ctx.services[Voting].finished(ctx.actor, game_id)
    return game, title(ctx.t, game)
