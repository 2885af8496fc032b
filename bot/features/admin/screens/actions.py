"""This feature's buttons, and its refusals in words."""

from enum import StrEnum

from bot.chat.screens.actions import Actions
from bot.chat.screens.refusals import explain
from bot.features.admin.service.admin import AdminReason
from bot.locales import translatable


class Action(Actions):
    PICK_PLAYER = "doubt"
    PLAYER_GAMES = "doubted"
    STRIKE = "strike"
    STRIKE_SURE = "strike!"
    POST_HERE = "posthere"
    SERVER = "server"
    ZONE_FORM = "zone?"
    ZONE_SEARCH = "zonesearch"
    ZONE = "zone"
    ZONE_SURE = "zone!"
    TIME_FORM = "time?"
    TIME = "time"
    PUBLIC_CHANNELS = "public"
    PUBLIC_ANYWHERE = "anywhere"
    POST_CHANNEL = "post"
    SERVER_LANGUAGE = "serverlanguage"
    HIDE = "hide"
    UNHIDE = "unhide"
    SEASON = "season"
    SEASON_SURE = "season!"
    SERVER_PAGE = "serverpage"
    SERVER_TABLE = "table"
    SERVER_PING_ROLE = "pingrole"
    SERVER_CHAMPION_ROLE = "championrole"
    GIVE_ROLE = "giverole"


REFUSALS = explain(
    {
        AdminReason.PING_EVERYONE: translatable(
            "That would ping everyone. Make a role for these pings in Server Settings, and pick it."
        )
    }
)


class Tab(StrEnum):
    POSTS = "posts"
    PLAYERS = "players"
    GENERAL = "general"
    ROLES = "roles"
    """This tab is only on old buttons, and leads to the players' page."""
