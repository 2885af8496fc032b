"""How the application presents itself in Discord: what setup offers to fill in, where the host has left it empty."""

from base64 import b64encode
from typing import Any, NamedTuple

from bot.hosting.application import SERVER_INSTALL, USER_INSTALL, Application
from bot.hosting.client import PERMISSIONS
from render.emblem import emblem_png

DESCRIPTION = (
    "Foursquare, the solitaire card game by Wil Su. Fill a grid of four by four with face-up cards, while each card "
    "that you place may flip its row and its column. Play the daily deal, duel your friends, climb your server's "
    "rankings and learn from a coach. Start with /play or /tutorial."
)
TAGS = ["card game", "solitaire", "daily puzzle", "games", "leaderboard"]

_PARAMS = "oauth2_install_params"
_FOR_SERVERS = {"scopes": ["applications.commands", "bot"], "permissions": str(PERMISSIONS.value)}
_COMMANDS_ONLY = {"scopes": ["applications.commands"], "permissions": "0"}


class Change(NamedTuple):
    what: str
    path: str
    body: dict[str, Any]


def _install_settings(fields: dict[str, Any]) -> dict[str, Any] | None:
    """Return the install settings with their gaps filled, or None if they have none. Discord takes them whole."""
    # A private bot has no install link, and a host's own link replaces these settings.
    if not fields.get("bot_public", True) or fields.get("custom_install_url"):
        return None
    present = {kind: dict(config or {}) for kind, config in (fields.get("integration_types_config") or {}).items()}
    params = {kind: config.get(_PARAMS) for kind, config in present.items()} or {SERVER_INSTALL: None}
    if SERVER_INSTALL in params:
        chosen = params[SERVER_INSTALL] or fields.get("install_params")
        # If our scopes are set, setup has run before. A missing User Install is then one that the host turned off.
        if not chosen or sorted(chosen["scopes"]) != _FOR_SERVERS["scopes"] or not fields.get("tags"):
            params.setdefault(USER_INSTALL, None)
        # A new application has no bot in its install link. If the host has edited the settings, that is their choice.
        untouched = chosen == _COMMANDS_ONLY and not any(map(fields.get, ("icon", "description", "tags")))
        params[SERVER_INSTALL] = _FOR_SERVERS if untouched or not chosen else chosen
    filled = {kind: present.get(kind, {}) | {_PARAMS: chosen or _COMMANDS_ONLY} for kind, chosen in params.items()}
    return None if filled == present else filled


def missing(application: Application, bot_user: dict[str, Any]) -> list[Change]:
    """The changes that the profile needs, each a request of its own, so that a refusal stops no other."""
    fields, picture = application.fields, f"data:image/png;base64,{b64encode(emblem_png()).decode()}"
    offers = {"icon": ("an icon", picture), "description": ("a description", DESCRIPTION), "tags": ("tags", TAGS)}
    changes = []
    if installs := _install_settings(fields):
        what = "install settings for servers and users"
        changes.append(Change(what, "/applications/@me", {"integration_types_config": installs}))
    changes += [
        Change(what, "/applications/@me", {field: value})
        for field, (what, value) in offers.items()
        if not fields.get(field)
    ]
    if not bot_user.get("avatar"):
        # Discord's API description requires the name, although its documentation does not.
        changes.append(Change("an avatar", "/users/@me", {"username": bot_user["username"], "avatar": picture}))
    return changes
