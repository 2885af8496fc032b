"""A ranking as a CSV file that a spreadsheet opens as it is meant."""

import csv
import io
import re

from babel.numbers import get_decimal_symbol

from bot.chat.screens.parts import Attachment, Screen
from bot.chat.screens.viewer import Viewer
from bot.core import calendar
from bot.features.rankings.screens.ranking import heading
from bot.features.rankings.service.rankings import Leaderboard, Ranking
from bot.locales import Words
from data.periods import Period
from data.rankings.boards import RankingRow

_ONLY_WORDS = re.compile(r"[^\W\d_]+( [^\W\d_]+)*")
_TRUTH_VALUES = {"true", "false", "waar", "onwaar"}
_AFTER_A_SEPARATOR = re.compile(r"(?<=[,;])(?=.)")
_BEFORE_A_FORMULA = re.compile(r"""(?:^|(?<=[,;]))(?=[\s"]*[-=+@'])""")
_HAIR_SPACE = "\u200a"


def as_text(text: str) -> str:
    """A cell that shows this text: as a formula that only quotes it, if it might be read as anything else.

    CSV has no types. A spreadsheet rounds a long ID, makes a date of "May 4" and runs "=1+1", in quotes too.
    """
    text = re.sub(r"[\x00-\x1f]", " ", text)
    if not text or (_ONLY_WORDS.fullmatch(text) and text.casefold() not in _TRUTH_VALUES):
        return text
    # A spreadsheet that expects the other separator splits the cell, and no piece may then start a formula.
    if '"' in text or "\\" in text:
        # Spreadsheets disagree on how a formula quotes these two. Text that holds one is no number and no date.
        return _BEFORE_A_FORMULA.sub(_HAIR_SPACE, text)
    return '="' + _AFTER_A_SEPARATOR.sub('"&"', text) + '"'


def _figures(t: Words, board: Leaderboard, standing: RankingRow) -> dict[str, int | None]:
    if board is Leaderboard.STREAK:
        return {t("Days"): standing.points}
    if board is Leaderboard.BEST:
        return {t("Best score"): standing.points if standing.wins else None, t("Games"): standing.games}
    return {t("Points"): standing.points, t("Wins"): standing.wins, t("Games"): standing.games}


def _file_name(ranking: Ranking) -> str:
    span, today = ranking.span, calendar.date_of(ranking.timeline.today)
    if not ranking.board.has_periods or span.period is Period.ALL:
        when = f"until-{today}"
    elif span.period is Period.SEASON:
        when = f"season-{span.number}"
    else:
        first = calendar.date_of(span.days[0])
        when = {Period.TODAY: f"{first}", Period.WEEK: f"week-{first}", Period.MONTH: f"{first:%Y-%m}"}[span.period]
    return f"foursquare-{ranking.board}-{when}.csv"


def ranking_csv(t: Words, ranking: Ranking) -> bytes:
    file = io.StringIO()
    # Where the comma is the decimal sign, spreadsheets expect a semicolon.
    writer = csv.writer(file, delimiter=";" if get_decimal_symbol(t.locale) == "," else ",")
    nobody = RankingRow(0, 0, 0, None, 0, 0, 0)
    writer.writerow([t("Place"), t("Name"), t("Discord ID"), *_figures(t, ranking.board, nobody)])
    writer.writerows(
        [s.place, as_text(s.name or ""), as_text(str(s.user_id)), *_figures(t, ranking.board, s).values()]
        for s in ranking.page.standings
    )
    # Without the byte order mark, Excel does not read the file as UTF-8.
    return file.getvalue().encode("utf-8-sig", "replace")


def export_screen(viewer: Viewer, ranking: Ranking) -> Screen:
    t = viewer.t
    players = t.plural("{n} player", "{n} players", ranking.page.players)
    file = Attachment(_file_name(ranking), ranking_csv(t, ranking))
    return Screen([f"**{heading(t, ranking)}** · {players}", file], apart=True)
