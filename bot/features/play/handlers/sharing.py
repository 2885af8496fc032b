"""The answer to a button that posts something of a game in the channel."""

from bot.chat.context import Answer, Context, Reply
from bot.chat.outbox.requests import Requests
from bot.chat.screens.parts import Screen
from bot.chat.wiring import Wiring
from bot.core.refusals import Reason, Refusal
from bot.features.play.screens.sharing import posted_already, struck_note
from bot.features.play.service import sharing
from data import shares
from data.shares import Posting, Share, Shared


async def _is_deleted(ctx: Context, earlier: Posting) -> bool:
    """Whether an earlier post has been deleted. The bot has to ask Discord, which it cannot do as a guest."""
    if earlier.message_id is None or ctx.actor.guest:
        return False
    await ctx.acknowledge()
    return await ctx.services[Requests].is_deleted(ctx.actor.channel_id, earlier.message_id)


async def posted_once(ctx: Context, game_id: int, what: Shared, screen: Screen) -> Answer:
    """Return the screen, or a private note if the same thing is already posted in this channel."""
    if screen.private or await ctx.why_not_public():
        return screen
    database, share = ctx.services.database, Share(game_id, what, ctx.actor.channel_id)
    if what is not Shared.CALENDAR and await sharing.is_struck(database, ctx.actor, game_id):
        return struck_note(ctx.t)
    earlier = await sharing.claim(database, ctx.actor.user_id, share, ctx.services.clock())
    if earlier and await _is_deleted(ctx, earlier):
        earlier = await sharing.claim(database, ctx.actor.user_id, share, ctx.services.clock(), deleted=earlier)
    if earlier:
        return posted_already(ctx.viewer, earlier)
    return Reply(
        [screen],
        afterwards=lambda: shares.confirm(database.writes, share, ctx.delivery.latest.message_id),
        if_undelivered=lambda: shares.remove(database.writes, share),
    )


async def post_again(ctx: Context, _game_id: int, _what: Shared, _posted_at: int, tapped: str) -> Answer:
    """The button "Post it again" on an old message does what the button with the custom ID `tapped` does."""
    try:
        click = ctx.services[Wiring].read_click(tapped)
    except ValueError:
        raise Refusal(Reason.UNKNOWN_BUTTON) from None
    answer: Answer = await click.handler(ctx, *click.arguments)
    return answer
