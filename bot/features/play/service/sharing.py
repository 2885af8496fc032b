"""A game's result or replay is posted once in a channel, however often its button is tapped."""

from datetime import datetime, timedelta

from bot.core.actor import Actor
from bot.core.refusals import Reason, Refusal
from data import Database, games, shares
from data.rankings import strikes
from data.shares import Posting, Share

# No answer takes this long. So a post that is still unconfirmed after this time was lost in a crash.
_ON_ITS_WAY = timedelta(minutes=1)


async def claim(
    database: Database, user_id: int, share: Share, now: datetime, deleted: Posting | None = None
) -> Posting | None:
    """Return the share's earlier post. If there is none, the caller posts, and then confirms or removes the share.

    An earlier post does not count if it is the one known to be `deleted`.
    """
    async with database.transaction(user_id) as session:
        if await games.get(session, share.game_id) is None:
            raise Refusal(Reason.GAME_GONE)
        earlier = await shares.get(session, share)
        if earlier and earlier != deleted and (earlier.confirmed or now - earlier.posted_at < _ON_ITS_WAY):
            return earlier
        await shares.begin(session, share, now)
    return None


async def is_struck(database: Database, actor: Actor, game_id: int) -> bool:
    """Whether an admin of the actor's server has struck the game, which may then not be shown off there."""
    return actor.server_id is not None and await strikes.is_struck(database.reads, actor.server_id, game_id)
