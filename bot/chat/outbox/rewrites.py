"""Edits that nobody is watching for, such as those that take a deleted player's name out of old messages.

They join the outbox one at a time, so that however many there are, no live game's edit queues behind them.
"""

from datetime import datetime, timedelta

from bot.core.scheduler import on_timer
from bot.core.services import Service
from data import outbox
from data.columns import EPOCH
from data.outbox import Topic
from data.timers import Key, Timer

LATEST = 5
"""A hide or a deletion takes a name out of this many of a player's latest games of each kind."""
GAP = timedelta(seconds=2)


class Rewriter(Service):
    _next_at = EPOCH

    async def rewrite(self, key: Key) -> datetime | None:
        now = self.clock()
        if now < self._next_at <= now + GAP:
            return self._next_at
        self._next_at = now + GAP
        async with self.database.transaction() as session:
            await outbox.outdate(session, key)
        return None


def rewrites_of(topic: Topic) -> Timer:
    """A timer to wake in place of `outbox.outdate`, with the key that the message has in its topic."""
    timer = Timer(f"{topic.kind} rewrite")
    on_timer(timer)(lambda services, key: services[Rewriter].rewrite(topic.of(key.subject_id, key.part)))
    return timer
