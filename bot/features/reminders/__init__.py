"""Reminders of the daily, and a player's own time zone.

The button Remind me opens a panel in which a player picks an hour and a zone. At that hour the bot sends them a DM,
unless they have played. Reminders stop by themselves if they are ignored or cannot be delivered.
"""

from bot.chat.feature import Feature
from bot.chat.outbox.writer import NOTE_SENT
from bot.chat.screens.actions import Link
from bot.core.restores import RESTORED
from bot.core.scheduler import Job
from bot.features.daily.handlers import todays
from bot.features.reminders import handlers, jobs, samples
from bot.features.reminders.screens import Action
from bot.features.reminders.service import skip_lost_time
from data.reminders import REMINDER_NOTE, REMINDER_TIMER

FEATURE = Feature(
    buttons={
        Action.REMIND_BACK: handlers.back,
        Link.REMIND: handlers.remind,
        Action.REMIND_HOUR: handlers.pick_hour,
        Action.REMIND_ZONE_FORM: handlers.ask_zone,
        Action.REMIND_ZONE_SEARCH: handlers.search_zone,
        Action.REMIND_ZONE: handlers.pick_zone,
        Action.REMIND_ZONE_SURE: handlers.set_zone,
        Action.REMIND_STOP: handlers.stop,
        Action.REMIND_PLAY: todays,
    },
    timers=[Job(REMINDER_TIMER, jobs.send_if_due)],
    messages={REMINDER_NOTE: jobs.reminder_note},
    listeners=[NOTE_SENT.calls(jobs.store_delivery), RESTORED.calls(skip_lost_time)],
    sample_screens=samples.screens,
)
