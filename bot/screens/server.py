"""The admins' panel."""

from datetime import datetime
from zoneinfo import ZoneInfo

from bot.locales import Words, translatable
from bot.screens.actions import Action
from bot.screens.parts import MAX_OPTIONS, Screen, Style, button, channel_menu, lines, menu, row, small, user_menu
from bot.screens.plain import label, timestamp
from bot.screens.settings import language_menu
from bot.services.admin import Panel
from data.servers import PostFault, Server

# Discord's channel types: text, announcement, voice and stage chats; then forums.
_POSTABLE = (0, 5, 2, 13)
_PLAYABLE = (*_POSTABLE, 15)

_FAULTS = {
    PostFault.CHANNEL_GONE: translatable("The daily post has stopped, because its channel was deleted. Pick another."),
    PostFault.FORBIDDEN: translatable(
        "I can’t post in that channel: I need View Channel and Send Messages there. I try again each day."
    ),
    PostFault.UNCONFIRMED: translatable(
        "Discord did not confirm the last post, so it may be missing. The next goes as usual."
    ),
}


def zone_label(zone: str, now: datetime) -> str:
    return f"{zone.replace('_', ' ')} · {now.astimezone(ZoneInfo(zone)):%H:%M}"


def post_time(server: Server) -> str:
    return "{}:{:02}".format(*divmod(server.post_minute, 60))


def _post_status(t: Words, server: Server, installed: bool, may_post: bool) -> str:
    if not installed:
        return "⚠️ " + t("I’m installed only on your account, so I can’t post here. Add me to the server first.")
    if server.post_channel_id is None:
        return t("**Daily post:** off. Pick a channel for a post at {time}.", time=post_time(server))
    fault = server.post_fault if may_post else PostFault.FORBIDDEN
    status = (
        t("**Daily post:** at {time}, next {when}", time=post_time(server), when=timestamp(server.post_due_at))
        if server.post_due_at
        else None
    )
    return lines(status, fault and "⚠️ " + t(_FAULTS[fault]))


def panel_screen(t: Words, panel: Panel, *, installed: bool, may_post: bool) -> Screen:
    """`installed` is whether the bot is in the server, and `may_post` whether it can write in the post's channel."""
    server = panel.server
    if panel.zones:
        zones = menu(Action.ZONE.id(), ((zone, zone_label(zone, panel.now)) for zone in panel.zones))
        return Screen([t("Which time zone?"), zones, row(button(t("Back"), Action.SERVER.id()))], framed=True)
    season = t("**Season {number}**", number=server.season)
    if server.season_started_at:
        season += " · " + t("since {date}", date=timestamp(server.season_started_at, "d"))
    public = (
        t("**Public games:** only in these channels") if server.public_channels else t("**Public games:** anywhere")
    )
    hidden = [(user_id, label(name)) for user_id, name in panel.hidden.items()]
    gone = server.post_fault is PostFault.CHANNEL_GONE
    post_channel = [server.post_channel_id] if server.post_channel_id and not gone else []
    return Screen(
        [
            lines(t("## Server settings"), t("**Time zone:** {zone}", zone=zone_label(server.zone, panel.now)), season),
            row(
                button(t("Time zone"), Action.ZONE_FORM.id()),
                button(t("Post time"), Action.TIME_FORM.id()) if installed else None,
                button(t("New season"), Action.SEASON.id()),
            ),
            _post_status(t, server, installed, may_post),
            channel_menu(Action.POST_CHANNEL.id(), post_channel, t("Channel for the daily post"), _POSTABLE, 1)
            if installed
            else None,
            lines(public, small(t("Pick channels to make games private everywhere else."))),
            channel_menu(
                Action.PUBLIC_CHANNELS.id(),
                server.public_channels,
                t("Channels for public games"),
                _PLAYABLE,
                MAX_OPTIONS,
            ),
            t("**Hidden from the rankings:** {count}", count=len(hidden)),
            user_menu(Action.HIDE.id(), t("Hide a player")),
            menu(Action.UNHIDE.id(), hidden, hint=t("Show a player again")) if hidden else None,
            t("**Language of the server’s posts**"),
            language_menu(Action.SERVER_LANGUAGE.id(), server.language, t("Language: as in Discord")),
        ],
        framed=True,
    )


def season_question(t: Words, panel: Panel) -> Screen:
    season = panel.server.season
    asking = t("**Start season {number}?** The season’s boards start empty. Nothing is deleted.", number=season + 1)
    start = button(t("Start it"), Action.SEASON_SURE.id(season), Style.PRIMARY)
    return Screen([asking, row(button(t("Back"), Action.SERVER.id()), start)], framed=True)
