"""Titles for the players who did best in a server's dailies over a week, a month or a season.

This feature has no command. It chooses the winners, whom the day's table names, and posts those of a season. If the
admins want a champion role, it gives that role to last month's winners.
"""

from bot.chat.feature import Feature
from bot.core.events import PLAYER_ERASED, PLAYER_HIDDEN
from bot.core.restores import RESTORED
from bot.core.scheduler import Job
from bot.features.champions.jobs import role, titles
from bot.features.champions.service import drop_lost_seasons
from data.champions import PASS_ON_TIMER, ROLE_TIMER, SEASON_MESSAGE, SEASON_TIMER

FEATURE = Feature(
    timers=[
        Job(ROLE_TIMER, role.pass_role),
        Job(SEASON_TIMER, titles.name_winners),
        Job(PASS_ON_TIMER, titles.award_again, at_once=1),
    ],
    messages={SEASON_MESSAGE: titles.season_message},
    listeners=[
        PLAYER_ERASED.calls(role.take_back_from_erased),
        PLAYER_HIDDEN.calls(titles.queue_award_again),
        PLAYER_ERASED.calls(titles.edit_season_messages),
        RESTORED.calls(drop_lost_seasons),
    ],
)
