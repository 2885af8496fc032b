"""The naming of champions, in the day's table and at a season's end."""

from functools import lru_cache

from bot.chat.screens.actions import play_today
from bot.chat.screens.names import member_name, name_list
from bot.chat.screens.parts import Picture, Screen, button, lines, row, small
from bot.features.rankings.screens.ranking import ranking_id, span_name
from bot.locales import Words
from data.champions import Title
from data.periods import Period
from render import Prize, champion_png

_PRIZES = {Period.WEEK: ("🏅", Prize.MEDAL), Period.MONTH: ("🏆", Prize.TROPHY), Period.SEASON: ("👑", Prize.CROWN)}


# A table is edited all day, and its pictures stay the same.
_champion_png = lru_cache(maxsize=32)(champion_png)


def title_text(t: Words, title: Title) -> str:
    count, (sign, _) = len(title.champions), _PRIZES[title.span.period]
    names = [member_name(champion.user_id, champion.name) for champion in title.champions]
    honour = t.plural("Champion", "Champions", count)
    points = t.plural("{n} point", "{n} points", title.champions[0].points)
    return lines(
        f"### {sign} {honour}",
        small(span_name(t, title.span)),
        f"**{name_list(t, names, count)}** · {points}",
    )


def title_picture(t: Words, title: Title) -> Picture:
    points = title.champions[0].points
    png = _champion_png(_PRIZES[title.span.period][1], points, players=len(title.champions))
    return Picture(
        "champion.png", png, t("A prize in a laurel wreath, over the winning total of {points}.", points=points)
    )


def season_screen(t: Words, title: Title) -> Screen:
    over = t("Season {number} is over, and the next has begun.", number=title.span.number)
    return Screen(
        [
            *((title_text(t, title), title_picture(t, title)) if title.champions else ()),
            over,
            row(play_today(t), button(t("Rankings"), ranking_id(title.span))),
        ],
        private=False,
        framed=True,
    )
