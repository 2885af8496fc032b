"""A server's rankings."""

from bot.chat.screens.actions import Link
from bot.chat.screens.names import MEDALS, member_name
from bot.chat.screens.pager import page_buttons, page_number
from bot.chat.screens.parts import Component, Screen, Style, button, lines, menu, row, small
from bot.chat.screens.plain import plain
from bot.chat.screens.viewer import Viewer
from bot.core import calendar
from bot.features.rankings.screens.actions import Action
from bot.features.rankings.service.rankings import Leaderboard, Ranking
from bot.locales import Words, translatable
from data.periods import Period, Span
from data.rankings.boards import Page, RankingRow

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
    Leaderboard.FORM: translatable("The scores of your last ten free games within 30 days, added up. A loss scores 0."),
    Leaderboard.BEST: translatable("The highest score in any ranked game. A win with 0 ranks above a loss."),
    Leaderboard.STREAK: translatable("Days in a row with the daily played to its end here, won or lost."),
}
_BOARD_MENU, _PERIOD_MENU = 101, 102


def place_mark(standing: RankingRow) -> str:
    medal = MEDALS.get(standing.place) if standing.points or standing.wins else None
    # Not "4." at the start of a line: Discord would make a list of it, and renumber the ties.
    return medal or f"`#{standing.place}`"


def _figure(t: Words, board: Leaderboard, standing: RankingRow, single: bool) -> str:
    if board is Leaderboard.STREAK:
        return t.plural("**{n}** day", "**{n}** days", standing.points)
    if board is Leaderboard.FORM:
        return t.plural("**{points}** in {n} game", "**{points}** in {n} games", standing.games, points=standing.points)
    if single or board is Leaderboard.BEST:
        return f"**{standing.points}**" if standing.wins else t("lost")
    return f"**{t.number(standing.points)}** " + t("({wins}/{games} won)", wins=standing.wins, games=standing.games)


def standing_lines(t: Words, board: Leaderboard, page: Page, *, single: bool = False) -> list[str]:
    """A page's places, and the viewer's own if it is elsewhere. `single` is for a board of one game each."""

    def line(standing: RankingRow) -> str:
        name = member_name(standing.user_id, standing.name)
        # A sign after the line would wrap on a phone.
        marked = f"__**{name}**__" if standing == page.own else name
        return f"{place_mark(standing)} {marked} · {_figure(t, board, standing, single)}"

    shown = [line(standing) for standing in page.standings]
    if page.own is None or page.own in page.standings:
        return shown
    above = page.standings and page.own.position < page.standings[0].position
    return [line(page.own), "⋯", *shown] if above else [*shown, "⋯", line(page.own)]


def ranking_id(span: Span, board: Leaderboard = Leaderboard.DAILY, *, owner: int = 0, page: int = 0) -> str:
    """The custom ID that opens a ranking: in place for its owner, and in private for anyone else."""
    return Action.RANKING_SPAN.id(owner, board, span.period, span.number, page)


def span_name(t: Words, span: Span, *, short: bool = False) -> str:
    """`short` is for a button."""
    if span.period is Period.ALL:
        return t(PERIODS[span.period])
    if span.period is Period.SEASON:
        return t("Season {number}", number=span.number)
    first = calendar.date_of(span.days[0])
    if span.period is Period.MONTH:
        return t.date(first, "MMM" if short else "yMMMM")
    if span.period is Period.WEEK:
        return t.date(first, "MMMd") if short else t("Week of {date}", date=t.date(first, "yMMMMd"))
    return t.date(first, "MMMd" if short else "yMMMd")


def _name_here(t: Words, ranking: Ranking, span: Span, *, short: bool = False) -> str:
    if span.period is Period.SEASON and 1 < span.number == ranking.timeline.first_season:
        return t("Seasons 1 to {number}", number=span.number)
    return span_name(t, span, short=short)


def heading(t: Words, ranking: Ranking) -> str:
    board, span = t(BOARDS[ranking.board]), ranking.span
    if not ranking.board.has_periods:
        return board
    if (ranking.board, span.period) == (Leaderboard.DAILY, Period.TODAY):
        daily = t("Daily #{day}", day=span.number)
        return f"{daily} · {span_name(t, span)}" if ranking.past else daily
    named = ranking.past or span.period is Period.SEASON
    return f"{board} · {_name_here(t, ranking, span) if named else t(PERIODS[span.period])}"


def _absence(viewer: Viewer, ranking: Ranking) -> str | None:
    t, name = viewer.t, plain(viewer.actor.name, 24)
    if ranking.hidden:
        return t("{name} is not shown in this server’s rankings.", name=name)
    if ranking.past:
        return None if ranking.page.players else t("Nobody is on this board.")
    if not ranking.page.players:
        return t("Nobody is on this board yet. Be the first!")
    return None if ranking.page.own else t("{name} is not on this board yet.", name=name)


def _season_ahead(t: Words, ranking: Ranking) -> str | None:
    timeline, span = ranking.timeline, ranking.span
    season = timeline.seasons.get(span.number) if span.period is Period.SEASON and ranking.board.has_periods else None
    if season is None or season.first_day <= timeline.today:
        return None
    return t("This season’s first daily is #{day}. Today’s counts for the season before.", day=season.first_day)


def _steps(t: Words, ranking: Ranking, owner: int) -> Component | None:
    """To the day, week, month or season on either side."""
    span = ranking.span
    if not ranking.board.has_periods:
        return None

    def step(by: int, label: str) -> Component:
        other = Span(span.period, span.number + by)
        return button(
            label.format(_name_here(t, ranking, other, short=True)), ranking_id(other, ranking.board, owner=owner)
        )

    earlier = ranking.timeline.earliest(span.period).number < span.number
    return row(step(-1, "‹ {}") if earlier else None, step(1, "{} ›") if ranking.past else None)


def _invitation(t: Words, ranking: Ranking) -> Component:
    span = ranking.span
    if ranking.board not in (Leaderboard.DAILY, Leaderboard.STREAK):
        return button(t("Play"), Link.PLAY.id(), Style.PRIMARY)
    if ranking.past and span.period is Period.TODAY:
        return button(t("Practise #{day}", day=span.number), Link.PAST_DAILY.id(span.number, 0), Style.PRIMARY)
    return button(t("Play the daily"), Link.DAILY.id(), Style.PRIMARY)


def _numbered(menu_row: Component, number: int) -> Component:
    """A client may keep a menu's choice by its `id`, which otherwise shifts as the page buttons come and go."""
    return menu_row | {"components": [select | {"id": number} for select in menu_row["components"]]}


def ranking_screen(viewer: Viewer, ranking: Ranking, private: bool) -> Screen:
    t, owner, board, span = viewer.t, viewer.actor.user_id, ranking.board, ranking.span

    boards, periods = (((choice, t(label)) for choice, label in names.items()) for names in (BOARDS, PERIODS))
    pick_board = Action.RANKING_BOARD.id(owner, span.period)
    if ranking.past:
        pick_board = Action.RANKING_SPAN_BOARD.id(owner, span.period, span.number)
    # A past period leaves its menu empty, so that each choice in it leads back to the present.
    pick_period, period = Action.RANKING_PERIOD.id(owner, board), None if ranking.past else span.period
    export = button(t("Export"), Action.RANKING_EXPORT.id(board, span.period, span.number))
    return Screen(
        [
            lines(
                f"## {heading(t, ranking)}",
                *standing_lines(t, board, ranking.page, single=span.period is Period.TODAY),
                _absence(viewer, ranking),
                _season_ahead(t, ranking),
                small(t(_RECKONING[board])),
                page_number(t, ranking.paging),
            ),
            page_buttons(t, ranking.paging, lambda page: ranking_id(span, board, owner=owner, page=page)),
            _numbered(menu(pick_board, boards, board), _BOARD_MENU),
            _numbered(menu(pick_period, periods, period, t("Period")), _PERIOD_MENU) if board.has_periods else None,
            _steps(t, ranking, owner),
            row(_invitation(t, ranking), export if viewer.actor.manages_server and ranking.page.players else None),
        ],
        private=private,
        framed=True,
    )
