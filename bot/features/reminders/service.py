"""A player's own time zone, and the reminder of the daily that they can ask for."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any

from bot.core import calendar
from bot.core.actor import Actor
from bot.core.preferences import PlayerSettings
from bot.core.refusals import Reason, Refusal
from bot.core.restores import LostTime
from bot.core.services import Service
from bot.core.typed.zones import read_zone
from bot.features.daily.service import is_withdrawn
from data import Session, dailies, games, outbox, players, reminders, servers, timers
from data.rankings import calendars, streaks, zone_changes
from data.rankings.streaks import Streak
from data.rankings.zone_changes import Move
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
    begun: bool
    """Whether the player has opened this daily and left it."""
    language: str
    last: bool
    """Whether no more reminders will come unless the player plays."""
    streak: Streak = field(default_factory=Streak)


def _hour_around(reminder: Reminder, zone: str, now: datetime) -> tuple[datetime, datetime]:
    """When the reminder's hour last came, and when it comes next."""
    today = calendar.today(now, zone)
    times = [calendar.at(day, zone, (reminder.hour or 0) * 60) for day in range(today - 1, today + 2)]
    return max(time for time in times if time <= now), min(time for time in times if time > now)


async def _schedule(session: Session, reminder: Reminder, now: datetime) -> Reminder:
    """Store a reminder with the next time at which its hour comes."""
    zone = (await calendars.of_player(session, reminder.user_id)).zone
    scheduled = replace(reminder, due_at=None if reminder.hour is None else _hour_around(reminder, zone, now)[1])
    await reminders.put(session, scheduled)
    return scheduled


def _off(reminder: Reminder, why: Stopped | None) -> Reminder:
    return replace(reminder, hour=None, due_at=None, stopped=why)


async def _nudge(session: Session, reminder: Reminder, now: datetime) -> Nudge | None:
    """What to tell the player now. Returns None if they have no daily to play, or if the hour is too long ago.

    A server in another zone can be a daily ahead or behind, so any daily that they began today counts as played.
    """
    user_id, own = reminder.user_id, await calendars.of_player(session, reminder.user_id)
    day, (meant_for, _) = own.today(now), _hour_around(reminder, own.zone, now)
    if now - meant_for > _TOO_LATE or own.today(meant_for) != day:
        return None
    language = (await players.get(session, user_id)).language or reminder.language
    last = reminder.ignored >= MOST_IGNORED
    attempts = {each: game for each in (day - 1, day, day + 1) if (game := await games.attempt(session, user_id, each))}
    for each, game in attempts.items():
        if game.result is None and game.expires_at and now < game.expires_at - calendar.GRACE:
            return Nudge(each, game.expires_at - calendar.GRACE, True, language, last)
    began_one_today = any(game.started_at >= calendar.at(day, own.zone) for game in attempts.values())
    if day in attempts or began_one_today:
        return None
    if await dailies.attempt_is_spent(session, user_id, day) or await is_withdrawn(session, day):
        return None
    return Nudge(day, calendar.at(day + 1, own.zone), False, language, last)


async def _at_its_hour(session: Session, reminder: Reminder, now: datetime) -> Reminder:
    """Put the reminder in the outbox if it is wanted, and return the reminder's updated record."""
    day = (await calendars.of_player(session, reminder.user_id)).today(now)
    if await reminders.latest_daily(session, reminder.user_id) >= min(reminder.sent_day or day, day):
        reminder = replace(reminder, ignored=0)
    if reminder.sent_day == day or (nudge := await _nudge(session, reminder, now)) is None:
        return reminder
    if nudge.last:
        return _off(reminder, Stopped.IGNORED)
    await outbox.notify(session, REMINDER_NOTE.of(reminder.user_id, day), reminder.user_id, reminder.direct_id)
    return replace(reminder, sent_day=day, ignored=reminder.ignored + 1)


class Reminders(Service):
    async def zone(self, actor: Actor) -> str:
        """The player's time zone. Discord does not tell it, so someone who has never played starts in the server's."""
        session, user_id = self.database.reads, actor.user_id
        if (await players.get(session, user_id)).zone or await reminders.latest_daily(session, user_id):
            return (await calendars.of_player(session, user_id)).zone
        return (await servers.get(session, actor.server_id)).zone

    async def of(self, actor: Actor, language: str) -> Reminder:
        """The player's reminder, which is off if they never asked for one."""
        return await reminders.get(self.database.reads, actor.user_id) or Reminder(
            user_id=actor.user_id, language=language
        )

    async def _change(self, actor: Actor, language: str, zone: str, **values: Any) -> Reminder:
        await self.services[PlayerSettings].change(actor, zone=zone)
        async with self.database.transaction(actor.user_id) as session:
            known = await reminders.get(session, actor.user_id) or Reminder(user_id=actor.user_id, language=language)
            timers.wake(session, REMINDER_TIMER.of(actor.user_id), actor.user_id)
            return await _schedule(session, replace(known, language=language, **values), self.clock())

    async def set_hour(self, actor: Actor, language: str, hour: int) -> Reminder:
        """Turn the reminder on. The zone that was shown becomes the player's own, so that the hour stays put."""
        if hour not in HOURS:
            raise Refusal(Reason.UNKNOWN_BUTTON)
        return await self._change(actor, language, await self.zone(actor), hour=hour, ignored=0, stopped=None)

    async def move_to(self, actor: Actor, zone: str) -> Move:
        """Work out which dailies the player would lose by changing to this zone."""
        return await zone_changes.preview_move(self.database.reads, actor.user_id, zone, self.clock())

    async def set_zone(self, actor: Actor, language: str, name: str) -> Reminder:
        if (zone := (await read_zone(name, self.clock(), language)).exact) is None:
            raise Refusal(Reason.UNKNOWN_ZONE, typed=name)
        return await self._change(actor, language, zone)

    async def stop(self, actor: Actor, language: str) -> Reminder:
        """Turn the reminder off. For a player who has deleted their data, this stores nothing."""
        async with self.database.transaction(actor.user_id) as session:
            if known := await reminders.get(session, actor.user_id):
                await reminders.put(session, _off(known, None))
        return await self.of(actor, language)

    async def send_if_due(self, user_id: int) -> datetime | None:
        """Send the player's reminder if its time has come, and return when it is next due."""
        async with self.database.transaction(user_id) as session:
            if (reminder := await reminders.get(session, user_id)) is None or reminder.due_at is None:
                return None
            if reminder.due_at <= (now := self.clock()):
                reminder = await _at_its_hour(session, reminder, now)
            return (await _schedule(session, reminder, now)).due_at

    async def nudge(self, user_id: int, day: int) -> Nudge | None:
        """What a reminder in the outbox says. While it waited, the player may have played or tapped Stop."""
        session, now = self.database.reads, self.clock()
        reminder = await reminders.get(session, user_id)
        if (
            reminder is None
            or reminder.due_at is None
            or (await calendars.of_player(session, user_id)).today(now) != day
        ):
            return None
        nudge = await _nudge(session, reminder, now)
        return nudge and replace(nudge, streak=(await streaks.of_player(session, user_id, now)).current)


async def note_delivery(session: Session, user_id: int, direct_id: int | None) -> None:
    """Store the DM's channel, so that it is opened only once. If the DM was refused, stop the reminder."""
    if reminder := await reminders.get(session, user_id):
        stopped = reminder if direct_id else replace(_off(reminder, Stopped.CLOSED), sent_day=None)
        await reminders.put(session, replace(stopped, direct_id=direct_id))


async def skip_lost_time(session: Session, lost: LostTime) -> None:
    """After a restore, pass over the reminders that fell due in the lost time, because they may have been sent."""
    for reminder in await reminders.due_by(session, lost.until):
        await _schedule(session, reminder, lost.until)
