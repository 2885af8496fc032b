"""The naming of winners, in the day's table and at a season's end."""

from datetime import datetime
from functools import lru_cache

from bot.chat.screens.actions import play_today
from bot.chat.screens.names import member_name, name_list
from bot.chat.screens.parts import Picture, Screen, button, lines, row, small
from bot.chat.screens.plain import timestamp
from bot.features.rankings.screens.ranking import ranking_id, span_name
from bot.locales import Words
from data.champions import Champion, Honour, Title
from data.periods import Period
from render.podium import Prize, champion_png

_PRIZES = {Period.WEEK: ("🏅", Prize.MEDAL), Period.MONTH: ("🏆", Prize.TROPHY), Period.SEASON: ("👑", Prize.CROWN)}
_NAMES_ROOM = 120

# The picture is cached, because a table is edited all day and its pictures stay the same.
_champion_png = lru_cache(maxsize=32)(champion_png)


def _names(t: Words, winners: list[Champion]) -> str:
    return name_list(t, [member_name(winner.user_id, winner.name) for winner in winners], len(winners), _NAMES_ROOM)


def title_text(t: Words, title: Title) -> str:
    shown = [f"**{_PRIZES[title.span.period][0]} {span_name(t, title.span)}**"]
    if best := title.of(Honour.CHAMPION):
        named = t.plural("Champion: **{names}**", "Champions: **{names}**", len(best), names=_names(t, best))
        shown.append(f"{named} · " + t.plural("{n} point", "{n} points", best[0].points))
    if improved := title.of(Honour.IMPROVED):
        named = t("Most improved: **{names}**", names=_names(t, improved))
        gain = t.tenths(min(winner.points / winner.dailies for winner in improved) / 10)
        shown.append(f"{named} · " + t("{points} points a day above their average", points=gain))
    return lines(*shown)


def title_picture(t: Words, title: Title) -> Picture | None:
    if not (best := title.of(Honour.CHAMPION)):
        return None
    png = _champion_png(_PRIZES[title.span.period][1], best[0].points, players=len(best))
    alt = t("A prize in a laurel wreath, over the winning total of {points}.", points=best[0].points)
    return Picture("champion.png", png, alt)


def season_screen(t: Words, title: Title, ended_at: datetime) -> Screen:
    """Name a season's winners. The message gives the date, since it may have waited for days to be posted."""
    over = t("It ended on {date}, and the next season began.", date=timestamp(ended_at, "D"))
    buttons = row(play_today(t), button(t("Rankings"), ranking_id(title.span)))
    return Screen(
        [lines(title_text(t, title), small(over)), title_picture(t, title), buttons], private=False, framed=True
    )
