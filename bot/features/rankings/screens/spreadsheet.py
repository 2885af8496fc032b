"""A ranking as an Excel workbook."""

import io

from bot.chat.screens.parts import Attachment, Screen
from bot.chat.screens.viewer import Viewer
from bot.core import calendar
from bot.features.rankings.screens.ranking import heading
from bot.features.rankings.service.rankings import Leaderboard, Ranking
from bot.locales import Words
from data.periods import Period
from data.rankings.boards import RankingRow


def _figures(t: Words, board: Leaderboard, standing: RankingRow) -> dict[str, float | None]:
    if board is Leaderboard.AVERAGE:
        return {t("Average"): standing.points / 10}
    if board is Leaderboard.STREAK:
        return {t("Days"): standing.points}
    if board is Leaderboard.BEST:
        return {t("Best score"): standing.score, t("Games"): standing.games}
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
    return f"foursquare-{ranking.board}-{when}.xlsx"


def ranking_workbook(t: Words, ranking: Ranking) -> bytes:
    # Imported here, so that only a bot whose admins export pays for its memory.
    from xlsxwriter import Workbook

    file, nobody = io.BytesIO(), RankingRow(0, 0, None, 0, 0, 0)
    with Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        # Left to itself, XlsxWriter makes a formula of `=1+1` or `{=1+1}`, and a link of a URL.
        sheet.add_write_handler(str, type(sheet).write_string)
        headings = [t("Place"), t("Name"), t("Discord ID"), *_figures(t, ranking.board, nobody)]
        sheet.write_row(0, 0, headings, workbook.add_format({"bold": True}))
        for row, s in enumerate(ranking.page.standings, 1):
            sheet.write_row(row, 0, [s.rank, s.name or "", str(s.user_id), *_figures(t, ranking.board, s).values()])
        sheet.freeze_panes(1, 0)
        sheet.autofit()
    return file.getvalue()


def export_screen(viewer: Viewer, ranking: Ranking) -> Screen:
    t = viewer.t
    players = t.plural("{n} player", "{n} players", ranking.page.players)
    file = Attachment(_file_name(ranking), ranking_workbook(t, ranking))
    return Screen([f"**{heading(t, ranking)}** · {players}", file], apart=True)
