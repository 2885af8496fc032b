"""A game's result or replay is posted once in a channel, however often its button is tapped."""

from datetime import datetime, timedelta

from bot.core.refusals import Reason, Refusal
from data import Database, games, shares
from data.shares import Share

# Longer than any answer takes. After it, a post that was never confirmed was lost in a crash.
_ON_ITS_WAY = timedelta(minutes=1)


async def claim(database: Database, user_id: int, share: Share, now: datetime) -> datetime | None:
    """The time of an earlier post, or None if the caller is to post, and then to `confirm` or `remove` the share."""
    async with database.transaction(user_id) as session:
        if await games.get(session, share.game_id) is None:
            raise Refusal(Reason.GAME_GONE)
        earlier = await shares.get(session, share)
        if earlier and (earlier.confirmed or now - earlier.posted_at < _ON_ITS_WAY):
            return earlier.posted_at
        await shares.begin(session, share, now)
    return None


async def forget(database: Database, user_id: int, share: Share, posted_at: int) -> None:
    """Forget the post made at `posted_at`, in Unix seconds. A later one is kept, so a double tap posts one copy."""
    async with database.transaction(user_id) as session:
        if (earlier := await shares.get(session, share)) and int(earlier.posted_at.timestamp()) == posted_at:
            await shares.remove(session, share)
