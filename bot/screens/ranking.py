"""A server's rankings."""

from bot.locales import Words, translatable
from bot.screens.actions import Action
from bot.screens.parts import Component, Screen, Style, button, lines, menu, row, small
from bot.screens.plain import plain
from bot.screens.viewer import Viewer
from bot.services.standings import Leaderboard, Period, Ranking
from data.rankings import FORM_GAMES, Page, Standing

BOARDS = {
    Leaderboard.DAILY: translatable("Daily"),
    Leaderboard.FORM: translatable("Form"),
    Leaderboard.BEST: translatable("Best"),
    Leaderboard.STREAK: translatable("Streak"),
}
PERIODS = {
    Period.TODAY: translatable("Today"),
    Period.WEEK: translatable("This week"),
    Period.MONTH: translatable("This month"),
    Period.SEASON: translatable("This season"),
    Period.ALL: translatable("All time"),
}
_RECKONING = {
    Leaderboard.DAILY: translatable(
        "The sum of daily scores. A loss scores 0, and at equal points more wins rank higher."
    ),
    Leaderboard.FORM: translatable("The sum of your last ten ranked free games within 30 days, divided by ten."),
    Leaderboard.BEST: translatable("The highest score in any ranked game. A win with 0 ranks above a loss."),
    Leaderboard.STREAK: translatable("Days in a row with the daily played to its end here, won or lost."),
}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def member_name(user_id: int, name: str | None) -> str:
    """With no stored name, a mention: the client fills it in, and nothing that we send pings."""
    return plain(name, 24) if name else f"<@{user_id}>"


def _figure(t: Words, board: Leaderboard, standing: Standing, single: bool) -> str:
    if board is Leaderboard.STREAK:
        return t.plural("**{n}** day", "**{n}** days", standing.points)
    if board is Leaderboard.FORM:
        games = t.plural("{n} game", "{n} games", standing.games)
        return f"**{t.tenths(standing.points / FORM_GAMES)}** ({games})"
    if single or board is Leaderboard.BEST:
        return f"**{standing.points}**" if standing.wins else t("lost")
    return f"**{t.number(standing.points)}** " + t("({wins}/{games} won)", wins=standing.wins, games=standing.games)


def standing_lines(t: Words, board: Leaderboard, page: Page, *, single: bool = False) -> list[str]:
    """A page's places, and the viewer's own if it is elsewhere. `single` is for a board of one game each."""

    def line(standing: Standing) -> str:
        medal = _MEDALS.get(standing.place) if standing.points or standing.wins else None
        # Not "4." at the start of a line: Discord would make a list of it, and renumber the ties.
        place = medal or f"`#{standing.place}`"
        own = " ◀\ufe0e" if standing == page.own else ""
        return f"{place} {member_name(standing.user_id, standing.name)} · {_figure(t, board, standing, single)}{own}"

    shown = [line(standing) for standing in page.standings]
    if page.own is None or page.own in page.standings:
        return shown
    above = page.standings and page.own.position < page.standings[0].position
    return [line(page.own), "⋯", *shown] if above else [*shown, "⋯", line(page.own)]


def _heading(t: Words, ranking: Ranking) -> str:
    if not ranking.board.has_periods:
        return t(BOARDS[ranking.board])
    if (ranking.board, ranking.period) == (Leaderboard.DAILY, Period.TODAY):
        return t("Daily #{day}", day=ranking.today)
    season = ranking.period is Period.SEASON
    period = t("Season {number}", number=ranking.season) if season else t(PERIODS[ranking.period])
    return f"{t(BOARDS[ranking.board])} · {period}"


def _invitation(t: Words, board: Leaderboard) -> Component:
    if board in (Leaderboard.DAILY, Leaderboard.STREAK):
        return button(t("Play the daily"), Action.DAILY.id(), Style.PRIMARY)
    return button(t("Play"), Action.PLAY.id(), Style.PRIMARY)


def ranking_screen(viewer: Viewer, ranking: Ranking, private: bool) -> Screen:
    t, owner, board, period, page = viewer.t, viewer.actor.user_id, ranking.board, ranking.period, ranking.page
    name = plain(viewer.actor.name, 24)
    if ranking.hidden:
        absent = t("{name} is not shown in this server’s rankings.", name=name)
    elif not page.players:
        absent = t("Nobody is on this board yet. Be the first!")
    else:
        absent = "" if page.own else t("{name} is not on this board yet.", name=name)
    pages = t("Page {number} of {pages}.", number=ranking.number + 1, pages=ranking.pages) if ranking.pages > 1 else ""

    def turner(label: str, number: int) -> Component | None:
        return button(label, Action.RANKING.id(owner, board, period, number)) if 0 <= number < ranking.pages else None

    periods = ((choice, t(label)) for choice, label in PERIODS.items())
    return Screen(
        [
            lines(
                f"## {_heading(t, ranking)}",
                *standing_lines(t, board, page, single=period is Period.TODAY),
                absent,
                small(f"{t(_RECKONING[board])} {pages}".strip()),
            ),
            menu(
                Action.RANKING_BOARD.id(owner, period), ((choice, t(label)) for choice, label in BOARDS.items()), board
            ),
            menu(Action.RANKING_PERIOD.id(owner, board), periods, period) if board.has_periods else None,
            row(
                turner(t("Previous"), ranking.number - 1), turner(t("Next"), ranking.number + 1), _invitation(t, board)
            ),
        ],
        private=private,
        framed=True,
    )
