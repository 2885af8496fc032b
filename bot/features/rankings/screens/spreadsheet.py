"""A ranking as an Excel workbook."""

from collections.abc import Callable
from operator import attrgetter

from bot.chat.screens.parts import Attachment, Screen
from bot.chat.screens.viewer import Viewer
from bot.core import calendar
from bot.core.offloaded.workbook import Rows
from bot.features.rankings.screens.ranking import heading
from bot.features.rankings.service.rankings import Leaderboard, Ranking
from bot.locales import Words
from data.periods import Period
from data.rankings.boards import RankingRow


def _figures(t: Words, board: Leaderboard) -> dict[str, Callable[[RankingRow], float | None]]:
    """The heading of each column of figures, with the function that reads the figure from a row."""
    points, games = attrgetter("points"), attrgetter("games")
    if board is Leaderboard.AVERAGE:
        return {t("Average"): lambda standing: standing.points / 10}
    if board is Leaderboard.STREAK:
        return {t("Days"): points}
    if board is Leaderboard.BEST:
        return {t("Best score"): attrgetter("score"), t("Games"): games}
    return {t("Points"): points, t("Wins"): attrgetter("wins"), t("Games"): games}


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
    figures, standings = _figures(t, ranking.board), ranking.page.standings
    columns = (map(figure, standings) for figure in figures.values())
    players = [s.rank for s in standings], [s.name or "" for s in standings], [str(s.user_id) for s in standings]
    return ((t("Rank"), t("Name"), t("Discord ID"), *figures), *zip(*players, *columns, strict=True))


def export_screen(viewer: Viewer, ranking: Ranking, workbook: bytes) -> Screen:
    t = viewer.t
    players = t.plural("{n} player", "{n} players", ranking.page.players)
    file = Attachment(_file_name(ranking), workbook)
    return Screen([f"**{heading(t, ranking)}** · {players}", file], apart=True)
