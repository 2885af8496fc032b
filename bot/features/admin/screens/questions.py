"""What an admin is asked before a change to the server's calendar."""

from datetime import datetime

from bot.chat.screens.parts import Screen, Style, button, lines, row
from bot.chat.screens.plain import timestamp
from bot.core.typed.zones import zone_label
from bot.features.admin.screens.actions import Action, Tab
from bot.features.admin.service.admin import SeasonEnd, ZoneChange
from bot.locales import Words


def zone_change_question(t: Words, change: ZoneChange, now: datetime) -> Screen:
    today, then, ends = change.today, change.today_afterwards, timestamp(change.day_ends_at)
    if then > today:
        effect = t(
            "⚠️ Daily #{day} ends here at once, and #{next} opens. Games that have begun can be finished. Players "
            "keep their streaks, but a change of time zone saves each streak only once in 30 days.",
            day=today,
            next=then,
        )
    elif then < today:
        effect = t("The server goes back to daily #{day}, which will end {when}.", day=then, when=ends)
    else:
        effect = t("Today’s daily, #{day}, will end {when}.", day=today, when=ends)
    asking = t("**Change the time zone to {zone}?**", zone=zone_label(change.zone, now))
    back = button(t("Back"), Action.SERVER_PAGE.id(Tab.GENERAL))
    sure = button(t("Change it"), Action.ZONE_SURE.id(change.zone), Style.DANGER if then > today else Style.PRIMARY)
    return Screen([lines(asking, effect), row(back, sure)], framed=True)


def season_question(t: Words, end: SeasonEnd, installed: bool) -> Screen:
    asking = t("**Start season {number}?** Its rankings start empty. Nothing is deleted.", number=end.season + 1)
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
    first = t("The new season’s first daily is #{day}.", day=end.first_day)
    text = lines(asking, first, naming if installed else None)
    start = button(t("Start"), Action.SEASON_SURE.id(end.season), Style.PRIMARY)
    return Screen([text, row(button(t("Back"), Action.SERVER_PAGE.id(Tab.PLAYERS)), start)], framed=True)
