"""The admins' panel, in three pages."""

from collections.abc import Sequence
from dataclasses import dataclass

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
from bot.features.admin.service.admin import Panel, SeasonEnd
from bot.features.day_table.service.tables import post_minute
from bot.locales import Words, translatable
from data.servers import PostFault, RoleFault, Server

# Discord's channel types: text, announcement, voice and stage chats; then forums.
_POSTABLE = (0, 5, 2, 13)
_PLAYABLE = (*_POSTABLE, 15)


@dataclass(frozen=True, slots=True)
class Access:
    """What Discord lets the bot do in the server now."""

    installed: bool
    channel_id: int | None = None
    """Of the daily post, or else of the latest table that failed."""
    missing: Sequence[Need] = ()
    attaches: bool = True
    roles: frozenset[int] = frozenset()
    """Those of the chosen roles that still exist."""
    pings: bool = True
    manages_roles: bool = True
    above_role: bool = True
    role_moderates: bool = False


_PAGES = {Tab.POSTS: translatable("Posts"), Tab.PLAYERS: translatable("Players"), Tab.ROLES: translatable("Roles")}
_FAULTS = {
    PostFault.CHANNEL_GONE: translatable("The daily post has stopped, because its channel was deleted. Pick another."),
    PostFault.FORBIDDEN: translatable("Discord refused the last table in {channel}. I try again with today’s."),
    PostFault.UNCONFIRMED: translatable(
        "Discord did not confirm the last post, so it may be missing. The next goes as usual."
    ),
}


def post_time(server: Server) -> str:
    return "{}:{:02}".format(*divmod(post_minute(server), 60))


def _post_warning(t: Words, panel: Panel, access: Access) -> str | None:
    server, channel = panel.server, f"<#{access.channel_id}>"
    fault = panel.fault[0] if panel.fault else None
    if not access.installed:
        return t("I’m installed only on your account, so I can’t post here. Add me to the server first.")
    if not server.shows_table:
        return None
    if fault is PostFault.CHANNEL_GONE:
        return t(_FAULTS[fault]) if server.post_channel_id else None
    if access.missing:
        needs = t.join(t(need.value) for need in access.missing)
        return t("I can’t post in {channel}: I need {permissions} there.", channel=channel, permissions=needs)
    if fault:
        return t(_FAULTS[fault], channel=channel)
    return None if access.attaches else t("I need Attach Files in {channel} to show pictures.", channel=channel)


def _champion_warning(t: Words, server: Server, access: Access) -> str | None:
    if server.champion_role_id and server.champion_role_id not in access.roles:
        return t("That role was deleted. Pick another.")
    if access.role_moderates:
        return t("That role has been given moderating permissions, so I don’t hand it out.")
    if server.champion_role_id and not access.manages_roles:
        return t("I need Manage Roles to hand it out. Give my role that permission in Server Settings.")
    if not access.above_role:
        return t("My own role must be above it. Move mine up in Server Settings.")
    if server.role_fault is RoleFault.FORBIDDEN:
        return t("Discord refused to let me pass the role on. I try again now, and every few hours.")
    return None


def _ping_warning(t: Words, server: Server, access: Access) -> str | None:
    if server.ping_role_id and server.ping_role_id not in access.roles:
        return t("That role was deleted. Pick another.")
    if server.ping_role_id and not server.post_channel_id:
        return t("Only the daily post pings. Pick a channel for it under Posts.")
    return None if access.pings else t("I can’t ping it. Turn on “Allow anyone to @mention this role”.")


def _warned(warning: str | None) -> str | None:
    return warning and f"⚠️ {warning}"


def _table_status(t: Words, panel: Panel) -> str | None:
    server, time = panel.server, post_time(panel.server)
    if not server.shows_table:
        return t("**The day’s table:** off")
    if server.post_channel_id is None:
        return lines(
            t("**The day’s table:** where the first `/daily` is played"),
            small(t("Pick a channel to have it posted there every day at {time}.", time=time)),
        )
    if panel.fault and panel.fault[0] is PostFault.CHANNEL_GONE:
        return t("**Daily post:** at {time}", time=time)
    if server.post_due_at is None:
        return t("**Daily post:** at {time}, paused until someone plays", time=time)
    return t("**Daily post:** at {time}, next {when}", time=time, when=timestamp(max(server.post_due_at, panel.now)))


def _posts_page(t: Words, panel: Panel, access: Access) -> list[Part]:
    server, installed = panel.server, access.installed
    gone = panel.fault == (PostFault.CHANNEL_GONE, server.post_channel_id)
    chosen = [server.post_channel_id] if server.post_channel_id and not gone else []
    later = server.post_minute != post_minute(server) and server.shows_table
    switch = t("Turn the table off") if server.shows_table else t("Turn the table on")
    public = (
        t("**Public games:** only in these channels") if server.public_channels else t("**Public games:** anywhere")
    )
    return [
        lines(
            t("**Time zone:** {zone}", zone=zone_label(server.zone, panel.now)),
            _table_status(t, panel) if installed else None,
            small(t("That is the earliest: yesterday’s games can be finished until then.")) if later else None,
            _warned(_post_warning(t, panel, access)),
        ),
        channel_menu(Action.POST_CHANNEL.id(), chosen, t("Daily post channel"), _POSTABLE, 1) if installed else None,
        row(
            button(t("Time zone"), Action.ZONE_FORM.id()),
            button(t("Post time"), Action.TIME_FORM.id()) if installed else None,
            button(switch, Action.SERVER_TABLE.id(not server.shows_table)) if installed else None,
        ),
        lines(public, small(t("Pick channels to make games private everywhere else."))),
        channel_menu(Action.PUBLIC_CHANNELS.id(), server.public_channels, t("All channels"), _PLAYABLE, MAX_OPTIONS),
        t("**Language of posts**"),
        language_menu(Action.SERVER_LANGUAGE.id(), server.language, t("Language: as in Discord")),
    ]


def _players_page(t: Words, panel: Panel, access: Access) -> list[Part]:
    server = panel.server
    season = t("**Season {number}**", number=server.season)
    if server.season_started_at:
        season += " · " + t("since {date}", date=timestamp(server.season_started_at, "d"))
    hidden = [(user_id, label(name or str(user_id))) for user_id, name in panel.hidden.items()]
    overflow = small(t("The menu holds the first 25. `/server show:` takes any of them."))
    return [
        season,
        row(button(t("New season"), Action.SEASON.id())),
        lines(
            t("**Hidden from the rankings:** {count}", count=len(hidden)), overflow if hidden[MAX_OPTIONS:] else None
        ),
        user_menu(Action.HIDE.id(), t("Hide a player")),
        menu(Action.UNHIDE.id(), hidden, hint=t("Show a player again")) if hidden else None,
        doubt_menu(t),
    ]


def _role_menu(action: Action, role_id: int | None, access: Access, hint: str) -> Component:
    defaults = [{"id": str(role_id), "type": "role"}] if role_id in access.roles else []
    select = {"type": 6, "custom_id": action.id(), "placeholder": hint, "default_values": defaults}
    return {"type": 1, "components": [select | {"min_values": 0, "required": False}]}


def _roles_page(t: Words, panel: Panel, access: Access) -> list[Part]:
    server = panel.server
    if not access.installed:
        return [_warned(_post_warning(t, panel, access))]
    return [
        lines(
            t("**Champion role**"),
            small(t("Last month’s winners hold it. I take back only what I gave.")),
            _warned(_champion_warning(t, server, access)),
        ),
        _role_menu(Action.SERVER_CHAMPION_ROLE, server.champion_role_id, access, t("No champion role")),
        lines(
            t("**Ping role**"),
            small(t("The daily post pings it, once a day.")),
            _warned(_ping_warning(t, server, access)),
        ),
        _role_menu(Action.SERVER_PING_ROLE, server.ping_role_id, access, t("Ping nobody")),
    ]


def panel_screen(t: Words, panel: Panel, access: Access, page: Tab) -> Screen:
    roles_warning = _champion_warning(t, panel.server, access) or _ping_warning(t, panel.server, access)
    warnings = {Tab.POSTS: _post_warning(t, panel, access), Tab.ROLES: access.installed and roles_warning}
    tabs = (
        button(
            t(name),
            Action.SERVER_PAGE.id(tab),
            Style.PRIMARY if tab is page else Style.PLAIN,
            emoji="⚠️" if warnings.get(tab) else None,
        )
        for tab, name in _PAGES.items()
    )
    parts = {Tab.POSTS: _posts_page, Tab.PLAYERS: _players_page, Tab.ROLES: _roles_page}[page](t, panel, access)
    return Screen([t("## Server settings"), row(*tabs), {"type": 14}, *parts], framed=True)


def season_question(t: Words, end: SeasonEnd, installed: bool) -> Screen:
    asking = t("**Start season {number}?** The season’s boards start empty. Nothing is deleted.", number=end.season + 1)
    channel = f"<#{end.channel_id}>"
    if end.final_at:
        when = timestamp(end.final_at)
        naming = t(
            "I name this season’s winners in {channel} {when}, once its last daily has closed.",
            channel=channel,
            when=when,
        )
    else:
        naming = t("I name this season’s winners in {channel} at once.", channel=channel)
    text = lines(asking, t("Its first daily is #{day}.", day=end.first_day), naming if installed else None)
    start = button(t("Start it"), Action.SEASON_SURE.id(end.season), Style.PRIMARY)
    return Screen([text, row(button(t("Back"), Action.SERVER_PAGE.id(Tab.PLAYERS)), start)], framed=True)
