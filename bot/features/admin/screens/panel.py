"""The admins' panel, in three pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import time

from bot.chat.screens.parts import (
    MAX_OPTIONS,
    Component,
    Part,
    Screen,
    Style,
    button,
    channel_menu,
    lines,
    menu,
    row,
    small,
    user_menu,
)
from bot.chat.screens.plain import label, timestamp
from bot.chat.screens.refusals import Need
from bot.core.typed.zones import zone_label
from bot.features.account.screens.settings import language_menu
from bot.features.admin.screens.actions import Action, Tab
from bot.features.admin.screens.doubt import doubt_menu
from bot.features.admin.service.admin import Panel
from bot.features.day_table.service.tables import post_minute
from bot.locales import Words, translatable
from data.servers import NOWHERE, Server

# Discord's channel types: text, announcement, voice and stage chats; public threads, which forum posts are; forums.
_CHATS = (0, 5, 2, 13)
_POSTABLE, _PLAYABLE = (*_CHATS, 10, 11), (*_CHATS, 15)
_PAGES = {
    Tab.POSTS: translatable("Results"),
    Tab.PLAYERS: translatable("Players"),
    Tab.GENERAL: translatable("General"),
}


@dataclass(frozen=True, slots=True)
class Access:
    """What Discord lets the bot do in the server now."""

    installed: bool
    channel_id: int | None = None
    """The channel that was picked for the table, or else the one that refused the latest table."""
    gone: bool = False
    missing: Sequence[Need] = ()
    attaches: bool = True
    in_the_open: bool = True
    ping_role_id: int | None = None
    """The chosen role, unless it has been deleted."""
    pings: bool = True
    manages_role: bool = True
    """Whether the bot has Manage Roles, and its own role is above the champion role."""
    retrying: bool = False
    """Whether a table that Discord refused has just been sent again."""


def post_time(server: Server) -> str:
    return "{}:{:02}".format(*divmod(post_minute(server), 60))


def _table_warning(t: Words, panel: Panel, access: Access) -> str | None:
    channel = f"<#{access.channel_id}>"
    if not access.installed:
        return t("I’m added to your account but not to this server, so I can’t post here. Add me to the server first.")
    if not panel.server.shows_table or access.channel_id is None:
        return None
    if access.gone:
        return t("The table’s channel was deleted. Pick another.")
    if access.missing:
        needs = t.join(t(need.value) for need in access.missing)
        return t(
            "I can’t post in {channel}: I need these permissions there: {permissions}.",
            channel=channel,
            permissions=needs,
        )
    if panel.refused_in == access.channel_id and access.retrying:
        return t("Discord refused today’s table in {channel}. I am sending it again now.", channel=channel)
    if panel.refused_in == access.channel_id:
        return t("Discord refused the last table in {channel}. If that goes on, pick another channel.", channel=channel)
    if not access.in_the_open:
        return t("Not every player can read {channel}, so some will miss the table.", channel=channel)
    if not access.pings:
        return t("I can’t ping that role. Turn on “Allow anyone to @mention this role”.")
    return None if access.attaches else t("I need Attach Files in {channel} to show pictures.", channel=channel)


def _role_warning(t: Words, server: Server, access: Access) -> str | None:
    if server.gives_role and not access.manages_role:
        return t("I need Manage Roles, and my own role must be above the champion’s. Both are in Server Settings.")
    return t("Discord refused to let me change a role. I try again every few hours.") if server.role_refused else None


def _table_status(t: Words, panel: Panel) -> str:
    server = panel.server
    if not server.shows_table:
        return t("The table is off.")
    if server.post_channel_id is None:
        return t("It goes where the day’s first `/daily` is played, in a channel that every player can read.")
    if server.post_due_at is None:
        return t("It is paused until someone plays.")
    at, when = t.clock(time(*divmod(post_minute(server), 60))), timestamp(max(server.post_due_at, panel.now))
    return t("It is posted every day at {time}. The next comes {when}.", time=at, when=when)


def _ping_menu(t: Words, role_id: int | None) -> Component:
    defaults = [{"id": str(role_id), "type": "role"}] if role_id else []
    select = {"type": 6, "custom_id": Action.SERVER_PING_ROLE.id(), "placeholder": t("Pick a role to ping")}
    return {"type": 1, "components": [select | {"default_values": defaults, "min_values": 0, "required": False}]}


def _table_page(t: Words, panel: Panel, access: Access, warning: str | None) -> list[Part]:
    server = panel.server
    if not access.installed:
        return [warning]
    timed = server.shows_table and server.post_channel_id
    later = timed and server.post_minute != post_minute(server)
    text = lines(
        t("**The day’s table of results**"),
        _table_status(t, panel),
        small(t("That is the earliest: yesterday’s games can be finished until then.")) if later else None,
        warning,
    )
    if not server.shows_table:
        return [text, row(button(t("Turn it on"), Action.SERVER_TABLE.id(True)))]
    chosen = [server.post_channel_id] if server.post_channel_id and not access.gone else []
    return [
        text,
        channel_menu(Action.POST_CHANNEL.id(), chosen, t("Post it every day in…"), _POSTABLE, 1),
        _ping_menu(t, access.ping_role_id) if timed else None,
        row(
            button(t("Post time"), Action.TIME_FORM.id()) if timed else None,
            button(t("Turn it off"), Action.SERVER_TABLE.id(False)),
        ),
    ]


def _role_parts(t: Words, server: Server, warning: str | None) -> list[Part]:
    label = t("Delete the role") if server.gives_role else t("Make the role")
    text = lines(t("**Champion role**"), small(t("Last month’s winners hold it. It has no permissions.")), warning)
    return [text, row(button(label, Action.GIVE_ROLE.id(not server.gives_role)))]


def _players_page(t: Words, panel: Panel, access: Access, warning: str | None) -> list[Part]:
    hidden = [(user_id, label(name or str(user_id))) for user_id, name in panel.hidden.items()]
    overflow = small(t("The menu holds the first 25. For the others, use `/server show:`."))
    return [
        lines(
            t("**Hidden from the rankings:** {count}", count=len(hidden)), overflow if hidden[MAX_OPTIONS:] else None
        ),
        user_menu(Action.HIDE.id(), t("Hide a player")),
        menu(Action.UNHIDE.id(), hidden, hint=t("Show a player again")) if hidden else None,
        doubt_menu(t),
        *(_role_parts(t, panel.server, warning) if access.installed else ()),
        f"**{t('Season {number}', number=panel.server.season)}**",
        row(button(t("New season"), Action.SEASON.id())),
    ]


def _general_page(t: Words, panel: Panel, _access: Access, warning: str | None) -> list[Part]:
    server, nowhere = panel.server, panel.server.public_channels == NOWHERE
    chosen = () if nowhere else server.public_channels
    automatic = t("Automatic: a Community server’s language, or else that of whoever starts the game.")
    return [
        f"**{t('Time zone')}** · {zone_label(server.zone, panel.now)}",
        row(button(t("Time zone"), Action.ZONE_FORM.id())),
        lines(t("**Language of posts**"), None if server.language else small(automatic)),
        language_menu(Action.SERVER_LANGUAGE.id(), server.language, t("Automatic")),
        lines(
            t("**Channels for public games**"),
            warning or small(t("If you pick channels, games are public only in those.")),
        ),
        channel_menu(
            Action.PUBLIC_CHANNELS.id(),
            chosen,
            t("Pick channels") if nowhere else t("All channels"),
            _PLAYABLE,
            MAX_OPTIONS,
        ),
        row(button(t("All channels"), Action.PUBLIC_ANYWHERE.id())) if nowhere else None,
    ]


def panel_screen(t: Words, panel: Panel, access: Access, page: Tab) -> Screen:
    nowhere = panel.server.public_channels == NOWHERE
    warnings = {
        Tab.POSTS: _table_warning(t, panel, access),
        Tab.PLAYERS: _role_warning(t, panel.server, access),
        Tab.GENERAL: t("The chosen channels were deleted, so all games are private.") if nowhere else None,
    }
    tabs = (
        button(
            t(name),
            Action.SERVER_PAGE.id(tab),
            Style.PRIMARY if tab is page else Style.PLAIN,
            emoji="⚠️" if warnings[tab] else None,
        )
        for tab, name in _PAGES.items()
    )
    draw = {Tab.POSTS: _table_page, Tab.PLAYERS: _players_page, Tab.GENERAL: _general_page}[page]
    parts = draw(t, panel, access, warnings[page] and f"⚠️ {warnings[page]}")
    return Screen([t("## Server settings"), row(*tabs), {"type": 14}, *parts], framed=True)
