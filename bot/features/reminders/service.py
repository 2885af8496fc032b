"""The reminder of the daily that a player can ask for."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any

from bot.core import calendar
from bot.core.actor import Actor
from bot.core.preferences import PlayerSettings
from bot.core.refusals import Reason, Refusal
from bot.core.services import Service
from bot.features.rankings.service import streaks
from data import Session, dailies, games, outbox, players, reminders, servers, timers
from data.rankings.streaks import Streak
from data.reminders import REMINDER_NOTE, REMINDER_TIMER, Reminder, Stopped

HOURS = range(24)
MOST_IGNORED = 5
# After downtime, a reminder for the evening must not come in the middle of the night.
_TOO_LATE = timedelta(hours=2)


@dataclass(frozen=True, slots=True)
class Nudge:
    """What one reminder says."""

    day: int
    closes_at: datetime
    language: str
    last: bool
    """Whether no more will come unless the player plays."""
    streak: Streak = field(default_factory=Streak)


def _hour_around(reminder: Reminder, zone: str, now: datetime) -> tuple[datetime, datetime]:
    """When the reminder's hour last came, and when it comes next."""
    today = calendar.today(now, zone)
    times = [calendar.at(day, zone, (reminder.hour or 0) * 60) for day in range(today - 1, today + 2)]
    return max(time for time in times if time <= now), min(time for time in times if time > now)


def _scheduled(reminder: Reminder, zone: str, now: datetime) -> Reminder:
    return replace(reminder, due_at=None if reminder.hour is None else _hour_around(reminder, zone, now)[1])


def _off(reminder: Reminder, why: Stopped | None) -> Reminder:
    return replace(reminder, hour=None, due_at=None, stopped=why)


async def _zone(session: Session, user_id: int, server_id: int | None) -> str:
    """Discord does not tell a player's time zone, so the server's stands in until they have their own."""
    return (await players.get(session, user_id)).zone or (await servers.get(session, server_id)).zone


class Reminders(Service):
    async def zone(self, actor: Actor) -> str:
        return await _zone(self.database.reads, actor.user_id, actor.server_id)

    async def _own(self, session: Session, actor: Actor, language: str) -> Reminder:
        known = await reminders.get(session, actor.user_id)
        return replace(known or Reminder(user_id=actor.user_id, language=language), language=language)

    async def of(self, actor: Actor, language: str) -> Reminder:
        """The player's reminder, which is off if they never asked for one."""
        return await self._own(self.database.reads, actor, language)

    async def _change(self, actor: Actor, language: str, **values: Any) -> Reminder:
        await self.services[PlayerSettings].change(actor, zone=(zone := await self.zone(actor)))
        async with self.database.transaction(actor.user_id) as session:
            reminder = _scheduled(replace(await self._own(session, actor, language), **values), zone, self.clock())
            await reminders.put(session, reminder)
            timers.wake(session, REMINDER_TIMER.of(actor.user_id), actor.user_id)
        return reminder

    async def set_hour(self, actor: Actor, language: str, hour: int) -> Reminder:
        """Turn the reminder on. In a server that has the bot, it follows that server's date from now on."""
        if hour not in HOURS:
            raise Refusal(Reason.UNKNOWN_BUTTON)
        follows = actor.server_id and not actor.guest
        here = {"server_id": actor.server_id, "channel_id": actor.channel_id} if follows else {}
        return await self._change(actor, language, hour=hour, ignored=0, stopped=None, **here)

    async def set_zone(self, actor: Actor, language: str, zone: str) -> Reminder:
        """`zone` is a name that `read_zone` has found exact."""
        await self.services[PlayerSettings].change(actor, zone=zone)
        return await self._change(actor, language)

    async def stop(self, actor: Actor, language: str) -> Reminder:
        """An old button of a player who has deleted their data stores nothing."""
        async with self.database.transaction(actor.user_id) as session:
            if known := await reminders.get(session, actor.user_id):
                await reminders.put(session, _off(known, None))
        return await self.of(actor, language)

    async def _nudge(self, session: Session, reminder: Reminder) -> Nudge | None:
        """What to tell the player now. None if they have played, or if the hour is too long ago."""
        user_id, now = reminder.user_id, self.clock()
        server = await servers.get(session, reminder.server_id)
        zone = await _zone(session, user_id, reminder.server_id)
        day, (meant_for, _) = calendar.today_in(server, now), _hour_around(reminder, zone, now)
        played = await games.attempt(session, user_id, day) or await dailies.attempt_is_spent(session, user_id, day)
        if played or now - meant_for > _TOO_LATE or calendar.today_in(server, meant_for) != day:
            return None
        language = (await players.get(session, user_id)).language or reminder.language
        return Nudge(day, calendar.at(day + 1, server.zone), language, reminder.ignored >= MOST_IGNORED)

    async def _at_its_hour(self, session: Session, reminder: Reminder) -> Reminder:
        """Put the reminder in the outbox if it is wanted. Returns it with what that changes."""
        day = calendar.today_in(await servers.get(session, reminder.server_id), self.clock())
        if await reminders.latest_daily(session, reminder.user_id) >= min(reminder.sent_day or day, day):
            reminder = replace(reminder, ignored=0)
        if reminder.sent_day == day or (nudge := await self._nudge(session, reminder)) is None:
            return reminder
        if nudge.last:
            return _off(reminder, Stopped.IGNORED)
        await outbox.notify(session, REMINDER_NOTE.of(reminder.user_id, day), reminder.user_id, reminder.direct_id)
        return replace(reminder, sent_day=day, ignored=reminder.ignored + 1)

    async def send_if_due(self, user_id: int) -> datetime | None:
        """Returns when the player's reminder is next due."""
        async with self.database.transaction(user_id) as session:
            if (reminder := await reminders.get(session, user_id)) is None or reminder.due_at is None:
                return None
            if reminder.due_at <= (now := self.clock()):
                reminder = await self._at_its_hour(session, reminder)
            zone = await _zone(session, user_id, reminder.server_id)
            await reminders.put(session, reminder := _scheduled(reminder, zone, now))
        return reminder.due_at

    async def nudge(self, user_id: int, day: int) -> Nudge | None:
        """What a reminder in the outbox says. While it waited, the player may have played or tapped Stop."""
        reminder = await reminders.get(self.database.reads, user_id)
        nudge = await self._nudge(self.database.reads, reminder) if reminder and reminder.due_at else None
        if reminder is None or nudge is None or nudge.day != day:
            return None
        found = await streaks.everywhere(self.database.reports, user_id, self.clock(), reminder.server_id, day)
        return replace(nudge, streak=found.current)


async def note_delivery(session: Session, user_id: int, direct_id: int | None) -> None:
    """Keep the DM's channel, so that it is opened only once. With none, the DM was refused, and the reminder stops."""
    if reminder := await reminders.get(session, user_id):
        stopped = reminder if direct_id else replace(_off(reminder, Stopped.CLOSED), sent_day=None)
        await reminders.put(session, replace(stopped, direct_id=direct_id))
