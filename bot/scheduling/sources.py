"""Every source of timers. Importing a module here also registers what its public messages show."""

from functools import partial

from bot.scheduling import duels, games, posts, races, reminders, reviews, voting
from bot.scheduling.scheduler import SourceType
from bot.scheduling.writer import Writer
from data.messages import Urgency

SOURCES: list[SourceType] = [
    games.Expiries,
    games.SpentAttempts,
    games.ComingDailies,
    duels.Lapses,
    duels.Notices,
    duels.OldPings,
    voting.Turns,
    races.Deadlines,
    posts.PostTimers,
    reminders.DailyReminders,
    reviews.Backlog,
    *(partial(Writer, urgency) for urgency in Urgency),
]
