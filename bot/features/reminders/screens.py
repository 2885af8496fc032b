"""Asking for a reminder of the daily, and the reminder itself."""

from datetime import datetime, time
from zoneinfo import ZoneInfo

from bot.chat.screens.actions import Actions, Link, remind_button
from bot.chat.screens.parts import Component, Screen, Style, button, lines, menu, row, small
from bot.chat.screens.plain import timestamp
from bot.features.reminders.service import HOURS, Nudge
from bot.locales import Words, translatable
from data.rankings.streaks import Streak
from data.reminders import Reminder, Stopped


class Action(Actions):
    REMIND_BACK = "remindback"
    REMIND_HOUR = "remindhour"
    REMIND_ZONE_FORM = "remindzone?"
    REMIND_ZONE_SEARCH = "remindsearch"
    REMIND_ZONE = "remindzone"
    REMIND_STOP = "remindstop"
    REMIND_PLAY = "remindplay"


_STOPPED = {
    Stopped.CLOSED: translatable(
        "Your reminder stopped, because I couldn’t send you a DM. Allow DMs from this server, then pick an hour."
    ),
    Stopped.IGNORED: translatable("Your reminder stopped, because you had not played for a while."),
}


def _stop_button(t: Words) -> Component:
    return button(t("Stop reminders"), Action.REMIND_STOP.id())


def reminder_panel(t: Words, reminder: Reminder, zone: str, now: datetime) -> Screen:
    on = reminder.hour is not None and reminder.due_at is not None
    if reminder.hour is not None and reminder.due_at:
        status = lines(
            t("### 🔔 Reminder at {time}", time=t.clock(time(reminder.hour))),
            t(
                "On days that you haven’t played the daily, I’ll send you a DM at {time} by your device’s clock.",
                time=timestamp(reminder.due_at, "t"),
            ),
        )
    else:
        status = lines(
            t("### 🔕 Reminder off"),
            reminder.stopped and "⚠️ " + t(_STOPPED[reminder.stopped]),
            t("Pick an hour to get a DM on days that you haven’t played the daily."),
        )
    there = t.clock(now.astimezone(ZoneInfo(zone)).time())
    whose = t("Hours are in **{zone}**, where it is now {time}.", zone=zone.replace("_", " "), time=there)
    hours = menu(Action.REMIND_HOUR.id(), ((h, t.clock(time(h))) for h in HOURS), reminder.hour, t("Pick an hour"))
    buttons = row(button(t("Time zone"), Action.REMIND_ZONE_FORM.id()), _stop_button(t) if on else None)
    return Screen([status, hours, small(whose), buttons], framed=True)


def _at_stake(t: Words, streak: Streak) -> str | None:
    if streak.rests:
        return t.plural(
            "🔥 Missing it costs your streak of {n} day a rest day.",
            "🔥 Missing it costs your streak of {n} days a rest day.",
            streak.length,
        )
    at_stake = t.plural(
        "🔥 Your streak of {n} day is at stake.", "🔥 Your streak of {n} days is at stake.", streak.length
    )
    return at_stake if streak.length else None


def reminder_message(t: Words, nudge: Nudge) -> Screen:
    """An ordinary message, whose text a phone's notification shows."""
    text = lines(
        t(
            "🔔 **Foursquare daily #{day}** is waiting. It closes {when}.",
            day=nudge.day,
            when=timestamp(nudge.closes_at),
        ),
        _at_stake(t, nudge.streak),
        small(t("This is the last reminder, unless you play.")) if nudge.last else None,
    )
    play = row(button(t("Play today’s daily"), Action.REMIND_PLAY.id(), Style.PRIMARY))
    others = row(button(t("Change the hour"), Link.REMIND.id()), _stop_button(t))
    return Screen([text, play, others], private=False, copyable=True)


def stopped_message(t: Words) -> Screen:
    """Takes the place of the reminder whose Stop was tapped."""
    return Screen([t("🔕 I’ll send you no more reminders."), row(remind_button(t))], private=False, copyable=True)
