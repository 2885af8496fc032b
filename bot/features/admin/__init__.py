"""The admins' panel, and the message with which the bot greets a new server.

With `/server`, an admin sets the time zone, the language, the channels, the daily post and the roles. They can also end
a season, hide a player from the rankings, or strike one result.
"""

from functools import partial

from bot.chat.events import GUILD_CHANGED, GUILD_JOINED, SHARD_READY
from bot.chat.feature import Feature
from bot.features.admin import jobs, samples
from bot.features.admin.handlers import guilds, panel
from bot.features.admin.screens.actions import REFUSALS, Action, Tab
from bot.features.admin.service.admin import WELCOME_MESSAGE

FEATURE = Feature(
    commands=[panel.server],
    buttons={
        Action.SERVER: partial(panel.page, shown=Tab.POSTS),
        Action.SERVER_CHAMPION_ROLE: partial(panel.page, shown=Tab.PLAYERS),
        Action.SERVER_PAGE: panel.page,
        Action.ZONE_FORM: panel.ask_zone,
        Action.ZONE_SEARCH: panel.search_zone,
        Action.ZONE: panel.pick_zone,
        Action.ZONE_SURE: panel.set_zone,
        Action.TIME_FORM: panel.time_form,
        Action.TIME: panel.set_time,
        Action.POST_CHANNEL: panel.post_channel,
        Action.POST_HERE: panel.post_here,
        Action.SERVER_TABLE: panel.switch_table,
        Action.PUBLIC_ANYWHERE: panel.public_channels,
        Action.PUBLIC_CHANNELS: panel.public_channels,
        Action.SERVER_LANGUAGE: panel.language,
        Action.HIDE: panel.hide_player,
        Action.UNHIDE: panel.show_player,
        Action.SEASON: panel.season,
        Action.SEASON_SURE: panel.season_sure,
        Action.GIVE_ROLE: panel.give_role,
        Action.SERVER_PING_ROLE: panel.ping_role,
        Action.PICK_PLAYER: panel.pick_player,
        Action.PLAYER_GAMES: panel.player_games,
        Action.STRIKE: panel.pick_result,
        Action.STRIKE_SURE: partial(panel.strike, struck=True),
    },
    messages={WELCOME_MESSAGE: jobs.welcome_message},
    listeners=[
        GUILD_JOINED.calls(guilds.joined),
        GUILD_CHANGED.calls(guilds.observe),
        SHARD_READY.calls(guilds.catch_up),
    ],
    refusals=REFUSALS,
    sample_screens=samples.screens,
)
