"""Edits that nobody is watching for, such as those that take a deleted player's name out of old messages.

They join the outbox one at a time, and only while no other request waits, so any number of them holds up no game.
"""

from datetime import timedelta

from bot.chat.outbox.requests import Requests
from bot.core.scheduler import Job
from bot.core.services import Services
from data import outbox
from data.outbox import Topic, Urgency
from data.timers import Key, Timer

# Many of these edits may be in one channel, and share its rate limit with a game that is being played there.
_PAUSE = timedelta(seconds=3)


def rewrites_of(topic: Topic) -> Job:
    """The job that has a topic's old messages edited. Wake its timer with the numbers of a message's key."""

    async def rewrite(services: Services, key: Key) -> None:
        await services[Requests].pace.turn(Urgency.REWRITE)
        async with services.database.transaction() as session:
            await outbox.outdate_past(session, topic.of(key.subject_id, key.part))

    return Job(Timer(f"{topic.kind} rewrite"), rewrite, at_once=1, pause=_PAUSE)
