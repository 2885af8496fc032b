"""The reminder of the daily that a player can ask for."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.services import calendar
from bot.services.actor import Actor, Clock
from bot.services.due import Due
from bot.services.refusals import Reason, Refusal
from bot.services.zones import is_zone
from data import Database, Session, dailies, games, players, reminders, servers
from data.reminders import Reminder, Stopped

HOURS = range(24)
MOST_IGNORED = 5
# After downtime, a reminder for the evening must not come in the middle of the night.
_TOO_LATE = timedelta(hours=2)
_RETRY_AFTER = timedelta(minutes=5)
_NEVER_THIS_FAR = timedelta(days=2)


@dataclass(frozen=True, slots=True)
class Claim:
    """A reminder that is the caller's to send."""

    before: Reminder
    after: Reminder
    day: int
    closes_at: datetime
    language: str

    @property
    def last(self) -> bool:
        return self.after.ignored >= MOST_IGNORED


def _hour_around(reminder: Reminder, now: datetime) -> tuple[datetime, datetime]:
    """When the reminder's hour last came, and when it comes next."""
    today = calendar.today(now, reminder.zone)
    times = [calendar.at(day, reminder.zone, (reminder.hour or 0) * 60) for day in range(today - 1, today + 2)]
    return max(time for time in times if time <= now), min(time for time in times if time > now)


def _scheduled(reminder: Reminder, now: datetime) -> Reminder:
    return replace(reminder, due_at=None if reminder.hour is None else _hour_around(reminder, now)[1])


def _off(reminder: Reminder, why: Stopped | None) -> Reminder:
    return replace(reminder, hour=None, due_at=None, stopped=why)


@dataclass(frozen=True)
class Reminders:
    database: Database
    clock: Clock

    async def _own(self, session: Session, actor: Actor, language: str) -> Reminder:
        """Discord does not tell a player's time zone, so a new reminder starts in the server's."""
        known = await reminders.get(session, actor.user_id)
        zone = known.zone if known else (await servers.get(session, actor.server_id)).zone
        return replace(known or Reminder(user_id=actor.user_id, zone=zone, language=language), language=language)

    async def of(self, actor: Actor, language: str) -> Reminder:
        """The player's reminder, which is off if they never asked for one."""
        return await self._own(self.database.reads, actor, language)

    async def _change(self, actor: Actor, language: str, change: Callable[[Reminder], Reminder]) -> Reminder:
        async with self.database.transaction(actor.user_id) as session:
            reminder = _scheduled(change(await self._own(session, actor, language)), self.clock())
            await reminders.put(session, reminder)
        return reminder

    async def set_hour(self, actor: Actor, language: str, hour: int, *, guest: bool = False) -> Reminder:
        """Turn it on. In a server that has the bot, it follows that server's date from now on."""
        if hour not in HOURS:
            raise Refusal(Reason.UNKNOWN_BUTTON)

        def change(reminder: Reminder) -> Reminder:
            if actor.server_id and not guest:
                reminder = replace(reminder, server_id=actor.server_id, channel_id=actor.channel_id)
            return replace(reminder, hour=hour, ignored=0, stopped=None)

        return await self._change(actor, language, change)

    async def set_zone(self, actor: Actor, language: str, zone: str) -> Reminder:
        if not is_zone(zone):
            raise Refusal(Reason.UNKNOWN_ZONE, typed=zone)
        return await self._change(actor, language, lambda reminder: replace(reminder, zone=zone))

    async def stop(self, actor: Actor, language: str) -> Reminder:
        """An old button of a player who has deleted their data stores nothing."""
        async with self.database.transaction(actor.user_id) as session:
            if known := await reminders.get(session, actor.user_id):
                await reminders.put(session, _off(known, None))
        return await self.of(actor, language)

    async def next_due(self) -> Due[Reminder] | None:
        """The reminder to look at next, and when."""
        session, now = self.database.reads, self.clock()
        reminder = await reminders.soonest(session)
        if reminder is None or reminder.due_at is None:
            return None
        furthest = await reminders.furthest(session) if reminder.due_at > now else None
        if furthest and furthest.due_at and furthest.due_at > now + _NEVER_THIS_FAR:
            # The clock was wrong when its time was set.
            return Due(furthest, now)
        return Due(reminder, reminder.due_at)

    async def _decide(self, session: Session, reminder: Reminder) -> Reminder | Claim:
        """What becomes of a reminder that is due: it is sent, or only moves on."""
        user_id, now = reminder.user_id, self.clock()
        server = await servers.get(session, reminder.server_id)
        day, after = calendar.today_in(server, now), _scheduled(reminder, now)
        if await reminders.latest_daily(session, user_id) >= min(reminder.sent_day or day, day):
            after = replace(after, ignored=0)
        played = await games.attempt(session, user_id, day) or await dailies.attempt_is_spent(session, user_id, day)
        meant_for, _ = _hour_around(reminder, now)
        too_late = now - meant_for > _TOO_LATE or calendar.today_in(server, meant_for) != day
        if played or too_late or reminder.sent_day == day:
            return after
        if after.ignored >= MOST_IGNORED:
            return _off(after, Stopped.IGNORED)
        language = (await players.get(session, user_id)).language or reminder.language
        after = replace(after, sent_day=day, ignored=after.ignored + 1)
        return Claim(reminder, after, day, calendar.at(day + 1, server.zone), language)

    async def will_send(self, reminder: Reminder) -> bool:
        return isinstance(await self._decide(self.database.reads, reminder), Claim)

    async def claim(self, reminder: Reminder) -> Claim | None:
        """Move a due reminder on. It is marked as sent before it is, so that neither a crash nor a second process
        can send it twice."""
        async with self.database.transaction(reminder.user_id) as session:
            if await reminders.get(session, reminder.user_id) != reminder:
                return None
            outcome = await self._decide(session, reminder)
            await reminders.put(session, outcome.after if isinstance(outcome, Claim) else outcome)
        return outcome if isinstance(outcome, Claim) else None

    async def _report(self, claim: Claim, reminder: Reminder) -> None:
        """Whatever the player has changed or deleted since the claim stands."""
        async with self.database.transaction(reminder.user_id) as session:
            if await reminders.get(session, reminder.user_id) == claim.after:
                await reminders.put(session, reminder)

    async def delivered(self, claim: Claim, direct_id: int) -> None:
        if direct_id != claim.after.direct_id:
            await self._report(claim, replace(claim.after, direct_id=direct_id))

    async def refused(self, claim: Claim) -> None:
        await self._report(claim, replace(_off(claim.before, Stopped.CLOSED), direct_id=None))

    async def try_again(self, claim: Claim) -> None:
        """Only for one that certainly did not reach Discord."""
        await self._report(claim, replace(claim.before, due_at=self.clock() + _RETRY_AFTER))
