"""The answer to a button that posts something of a game in the channel."""

from bot.chat.context import Answer, Context, Reply
from bot.chat.screens.parts import Screen
from bot.features.play.screens.ending import posted_already
from bot.features.play.service import sharing
from data import shares
from data.shares import Share, Shared


async def posted_once(ctx: Context, game_id: int, what: Shared, screen: Screen) -> Answer:
    """The screen, or a private note if it is public and this channel has had it."""
    if screen.private or await ctx.why_not_public():
        return screen
    database, share = ctx.services.database, Share(game_id, what, ctx.actor.channel_id)
    if posted_at := await sharing.claim(database, ctx.actor.user_id, share, ctx.services.clock()):
        return posted_already(ctx.t, posted_at)
    return Reply(
        [screen],
        afterwards=lambda: shares.confirm(database.writes, share),
        if_undelivered=lambda: shares.remove(database.writes, share),
    )
