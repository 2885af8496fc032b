"""The panel with a player's reminder and their time zone, and the reminder itself."""

from datetime import datetime, time
from zoneinfo import ZoneInfo

from bot.chat.screens.actions import Actions, Link, play_today, remind_button
from bot.chat.screens.parts import Component, Screen, Style, button, lines, menu, row, small
from bot.chat.screens.plain import timestamp
from bot.core.typed.zones import zone_label
from bot.features.reminders.service import HOURS, Nudge
from bot.locales import Words, translatable
from data.rankings.streaks import Streak
from data.rankings.zone_changes import Move
from data.reminders import Reminder, Stopped


class Action(Actions):
    REMIND_BACK = "remindback"
    REMIND_HOUR = "remindhour"
    REMIND_ZONE_FORM = "remindzone?"
    REMIND_ZONE_SEARCH = "remindsearch"
    REMIND_ZONE = "remindzone"
    REMIND_ZONE_SURE = "remindzone!"
    REMIND_STOP = "remindstop"
    REMIND_PLAY = "remindplay"
    """This button is only on old reminders."""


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
                "On days that you haven’t finished the daily, I’ll send you a DM at {time} by your device’s clock.",
                time=timestamp(reminder.due_at, "t"),
            ),
        )
    else:
        status = lines(
            t("### 🔕 Reminder off"),
            reminder.stopped and "⚠️ " + t(_STOPPED[reminder.stopped]),
            t("Pick an hour to get a DM on days that you haven’t finished the daily."),
        )
    there = t.clock(now.astimezone(ZoneInfo(zone)).time())
    own_zone = lines(
        t("### 🌍 Your time zone"),
        t("**{zone}**, where it is now {time}.", zone=zone.replace("_", " "), time=there),
        small(t("Your reminder follows it, and so does the start of each daily in DMs.")),
    )
    hours = menu(Action.REMIND_HOUR.id(), ((h, t.clock(time(h))) for h in HOURS), reminder.hour, t("Pick an hour"))
    change = row(button(t("Change the time zone"), Action.REMIND_ZONE_FORM.id()))
    return Screen([status, hours, row(_stop_button(t)) if on else None, own_zone, change], framed=True)


def move_question(t: Words, zone: str, move: Move, now: datetime) -> Screen:
    """Ask before a change of zone that ends a daily which the player has not played."""
    text = lines(
        t("**Change the time zone to {zone}?**", zone=zone_label(zone, now)),
        t("⚠️ Daily #{day} has already closed in that time zone, and you have not played it.", day=move.skipped[-1]),
        t("Your streak is safe.") if move.excused else t("It will count as a missed day, unless you play it first."),
    )
    sure = button(t("Change it"), Action.REMIND_ZONE_SURE.id(zone), Style.DANGER)
    return Screen([text, row(button(t("Back"), Action.REMIND_BACK.id()), sure)], framed=True)


def _at_stake(t: Words, streak: Streak) -> str | None:
    if streak.rests:
        return t.plural(
            "🔥 If you miss it, you spend a rest day to keep your streak of {n} day.",
            "🔥 If you miss it, you spend a rest day to keep your streak of {n} days.",
            streak.length,
        )
    at_stake = t.plural(
        "🔥 Finish it to keep your streak of {n} day.", "🔥 Finish it to keep your streak of {n} days.", streak.length
    )
    return at_stake if streak.length else None


def reminder_message(t: Words, nudge: Nudge) -> Screen:
    """Make the reminder. It is an ordinary message, so that a phone's notification shows its text."""
    when = timestamp(nudge.closes_at)
    if nudge.begun:
        waiting = t("🔔 You haven’t finished **Foursquare daily #{day}**. It closes {when}.", day=nudge.day, when=when)
        play = button(t("Finish it"), Link.PAST_DAILY.id(nudge.day, 0), Style.PRIMARY)
    else:
        waiting = t("🔔 **Foursquare daily #{day}** is waiting. It closes {when}.", day=nudge.day, when=when)
        play = play_today(t)
    last = small(t("This is the last reminder, unless you play.")) if nudge.last else None
    others = row(button(t("Change the hour"), Link.REMIND.id()), _stop_button(t))
    return Screen([lines(waiting, _at_stake(t, nudge.streak), last), row(play), others], private=False, copyable=True)


def stopped_message(t: Words) -> Screen:
    """The message that replaces a reminder whose Stop was tapped."""
    return Screen([t("🔕 I’ll send you no more reminders."), row(remind_button(t))], private=False, copyable=True)
