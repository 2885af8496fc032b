"""This feature's buttons, and its refusals in words."""

from enum import StrEnum

from bot.chat.screens.actions import Actions
from bot.chat.screens.refusals import explain
from bot.features.admin.service.admin import RoleReason
from bot.locales import translatable


class Action(Actions):
    PICK_PLAYER = "doubt"
    PLAYER_GAMES = "doubted"
    POST_HERE = "posthere"
    SERVER = "server"
    ZONE_FORM = "zone?"
    ZONE_SEARCH = "zonesearch"
    ZONE = "zone"
    TIME_FORM = "time?"
    TIME = "time"
    PUBLIC_CHANNELS = "public"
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


explain(
    {
        RoleReason.NOT_ROLE_MANAGER: translatable("Choosing the champion role needs the Manage Roles permission too."),
        RoleReason.EVERYONE: translatable(
            "Everyone has that role. Make one for this in Server Settings, and pick that."
        ),
        RoleReason.MANAGED: translatable("That role belongs to a bot or an integration, so it can’t be handed out."),
        RoleReason.MODERATING: translatable(
            "That role has moderating permissions. Pick one that only gives a colour or a badge."
        ),
        RoleReason.TOO_HIGH: translatable("Pick a role that is below your own highest role."),
        RoleReason.UNKNOWN_ROLE: translatable(
            "I can’t see that role. It may have been deleted, or I am not in this server."
        ),
    }
)


class Tab(StrEnum):
    POSTS = "posts"
    PLAYERS = "players"
    ROLES = "roles"
