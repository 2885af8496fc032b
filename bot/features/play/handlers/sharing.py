"""The answer to a button that posts something of a game in the channel."""

from bot.chat.context import Answer, Context, Reply
from bot.chat.screens.parts import Screen
from bot.chat.wiring import Wiring
from bot.core.refusals import Reason, Refusal
from bot.features.play.screens.actions import Action
from bot.features.play.screens.sharing import posted_already
from bot.features.play.service import sharing
from data import shares
from data.shares import Share, Shared


async def posted_once(ctx: Context, game_id: int, what: Shared, screen: Screen) -> Answer:
    """The screen, or a private note if it is public and this channel has had it."""
    if screen.private or await ctx.why_not_public():
        return screen
    database, share = ctx.services.database, Share(game_id, what, ctx.actor.channel_id)
    if posted_at := await sharing.claim(database, ctx.actor.user_id, share, ctx.services.clock()):
        tapped = str(dict(ctx.interaction.data or {})["custom_id"])
        if (click := ctx.services[Wiring].read_click(tapped)).action is Action.POST_AGAIN:
            tapped = str(click.arguments[-1])
        return posted_already(ctx.t, share, posted_at, tapped)
    return Reply(
        [screen],
        afterwards=lambda: shares.confirm(database.writes, share),
        if_undelivered=lambda: shares.remove(database.writes, share),
    )


async def post_again(ctx: Context, game_id: int, what: Shared, posted_at: int, tapped: str) -> Answer:
    try:
        click = ctx.services[Wiring].read_click(tapped)
    except ValueError:
        raise Refusal(Reason.UNKNOWN_BUTTON) from None
    share = Share(game_id, what, ctx.actor.channel_id)
    await sharing.forget(ctx.services.database, ctx.actor.user_id, share, posted_at)
    answer: Answer = await click.handler(ctx, *click.arguments)
    return answer
