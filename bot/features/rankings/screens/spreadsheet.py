"""A ranking as an Excel workbook."""

from bot.chat.screens.parts import Attachment, Screen
from bot.chat.screens.viewer import Viewer
from bot.core import calendar
from bot.core.offloaded.workbook import Rows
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


def ranking_rows(t: Words, ranking: Ranking) -> Rows:
    board, nobody = ranking.board, RankingRow(0, 0, None, 0, 0, 0)
    headings = t("Rank"), t("Name"), t("Discord ID"), *_figures(t, board, nobody)
    rows = ((s.rank, s.name or "", str(s.user_id), *_figures(t, board, s).values()) for s in ranking.page.standings)
    return (headings, *rows)


def export_screen(viewer: Viewer, ranking: Ranking, workbook: bytes) -> Screen:
    t = viewer.t
    players = t.plural("{n} player", "{n} players", ranking.page.players)
    file = Attachment(_file_name(ranking), workbook)
    return Screen([f"**{heading(t, ranking)}** · {players}", file], apart=True)
