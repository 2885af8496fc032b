"""A venue's rankings."""

from bot.chat.screens.actions import Link, play_today
from bot.chat.screens.names import member_name
from bot.chat.screens.pager import page_buttons, page_number
from bot.chat.screens.parts import Component, Screen, Style, button, lines, menu, row, small
from bot.chat.screens.viewer import Viewer
from bot.core import calendar
from bot.features.rankings.screens.actions import Action
from bot.features.rankings.screens.day import feat, legend, rank_sign
from bot.features.rankings.service.rankings import Leaderboard, Ranking
from bot.locales import Words, translatable
from data.periods import Period, Span
from data.rankings.boards import RankingRow

BOARDS = {
    Leaderboard.AVERAGE: translatable("Average"),
    Leaderboard.DAILY: translatable("Daily"),
    Leaderboard.BEST: translatable("Best"),
    Leaderboard.STREAK: translatable("Streak"),
    Leaderboard.FORM: translatable("Last 10 free games"),
}
PERIODS = {
    Period.TODAY: translatable("Today"),
    Period.WEEK: translatable("This week"),
    Period.MONTH: translatable("This month"),
    Period.SEASON: translatable("This season"),
    Period.ALL: translatable("All time"),
}
RECKONINGS = {
    Leaderboard.AVERAGE: translatable("The last 20 dailies, wherever played. ▲▼ is the change in a week."),
    Leaderboard.DAILY: translatable("The sum of daily scores. At equal points, more wins rank higher."),
    Leaderboard.BEST: translatable("The highest score in any ranked game."),
    Leaderboard.STREAK: translatable(
        "Dailies in a row played to the end, won or lost. Every seventh earns a rest day, which lets you miss one."
    ),
    Leaderboard.FORM: translatable("The sum of the last ten free games within 30 days. A loss scores 0."),
}
_MOST_BUTTONS = 4


def average_figure(t: Words, tenths: int, a_week_ago: int | None) -> str:
    change = 0 if a_week_ago is None else tenths - a_week_ago
    moved = f" {'▲' if change > 0 else '▼'}{t.tenths(abs(change) / 10)}" if change else ""
    return f"**{t.tenths(tenths / 10)}**{moved}"


def _figure(t: Words, board: Leaderboard, standing: RankingRow, single: bool) -> str:
    if board is Leaderboard.AVERAGE:
        return average_figure(t, standing.points, standing.mark)
    if board is Leaderboard.STREAK:
        return t.plural("**{n}** day", "**{n}** days", standing.points)
    if board is Leaderboard.BEST or (single and board is Leaderboard.DAILY):
        return f"**{standing.points}**" if standing.wins else t("lost")
    figures = {"points": t.number(standing.points), "wins": standing.wins, "games": standing.games}
    return t("**{points}** ({wins}/{games} won)", **figures)


def _is_one_daily(ranking: Ranking) -> bool:
    return (ranking.board, ranking.span.period) == (Leaderboard.DAILY, Period.TODAY)


def _standings(t: Words, ranking: Ranking) -> list[str]:
    """A page's rows, and the viewer's own if it is elsewhere."""
    board, page, single = ranking.board, ranking.page, ranking.span.period is Period.TODAY

    def line(standing: RankingRow) -> str:
        name = member_name(standing.user_id, standing.name)
        # A sign after the line would wrap on a phone.
        shown_as = f"__**{name}**__" if standing == page.own else name
        sign = feat(standing, ranking.coach_score) if _is_one_daily(ranking) else ""
        return f"{rank_sign(standing)} {shown_as} · {_figure(t, board, standing, single)} {sign}".rstrip()

    shown = [line(standing) for standing in page.standings]
    if page.own is None or page.own in page.standings:
        return shown
    above = any((page.own.rank, page.own.user_id) < (first.rank, first.user_id) for first in page.standings[:1])
    return [line(page.own), "⋯", *shown] if above else [*shown, "⋯", line(page.own)]


def ranking_id(span: Span, board: Leaderboard = Leaderboard.DAILY, *, owner: int = 0, page: int = 0) -> str:
    """The custom ID that opens a ranking. Its owner's tap edits the message, and others get a private copy."""
    return Action.RANKING_SPAN.id(owner, board, span.period, span.number, page)


def span_name(t: Words, span: Span, *, short: bool = False) -> str:
    """The name of a day, a week, a month or a season. `short` is for a button."""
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
    if _is_one_daily(ranking):
        daily = t("Daily #{day}", day=span.number)
        return f"{daily} · {span_name(t, span)}" if ranking.past else daily
    named = ranking.past or span.period is Period.SEASON
    return f"{board} · {_name_here(t, ranking, span) if named else t(PERIODS[span.period])}"


def _absence(viewer: Viewer, ranking: Ranking) -> str | None:
    t = viewer.t
    if ranking.hidden:
        return t("An admin has hidden you from this server’s rankings.")
    if ranking.board is Leaderboard.AVERAGE and ranking.page.own is None:
        return t("To be listed, play five dailies anywhere, and use `/daily` here at least every 30 days.")
    if ranking.board is Leaderboard.FORM and viewer.actor.in_group:
        return t("Free games are ranked only in servers.")
    if ranking.page.players:
        return None
    return t("No results.") if ranking.past else t("No results yet. Be the first!")


def _season_ahead(t: Words, ranking: Ranking) -> str | None:
    timeline, span = ranking.timeline, ranking.span
    season = timeline.seasons.get(span.number) if span.period is Period.SEASON and ranking.board.has_periods else None
    if season is None or season.first_day <= timeline.today:
        return None
    return t(
        "This season’s first daily is #{day}. Today’s daily still belongs to the season before.", day=season.first_day
    )


def _steps(t: Words, ranking: Ranking, owner: int) -> Component | None:
    """The buttons to the day, week, month or season on either side."""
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
    if ranking.board in (Leaderboard.BEST, Leaderboard.FORM):
        return button(t("Free game"), Link.PLAY.id(), Style.PRIMARY)
    if ranking.past and span.period is Period.TODAY:
        return button(t("Practise #{day}", day=span.number), Link.PAST_DAILY.id(span.number, 0), Style.PRIMARY)
    return play_today(t)


def _boards_menu(viewer: Viewer, ranking: Ranking, owner: int) -> Component:
    """The menu of the most wanted rankings. For a past period no option is selected, so each leads to the present."""
    t, longest = viewer.t, Period.SEASON if ranking.timeline.seasons else Period.ALL
    choices = {
        f"{Leaderboard.DAILY}:{period}": f"{t(BOARDS[Leaderboard.DAILY])} · {t(PERIODS[period])}"
        for period in (Period.TODAY, Period.WEEK, Period.MONTH, longest)
    }
    others = Leaderboard.AVERAGE, Leaderboard.STREAK, *([] if viewer.actor.in_group else [Leaderboard.FORM])
    choices |= {f"{board}:{Period.TODAY}": t(BOARDS[board]) for board in others}
    shown = f"{ranking.board}:{ranking.span.period if ranking.board.has_periods else Period.TODAY}"
    return menu(Action.RANKING_PERIOD.id(owner), choices.items(), None if ranking.past else shown, t("Rankings"))


def ranking_screen(viewer: Viewer, ranking: Ranking, private: bool, *, period_asked: bool = False) -> Screen:
    """Show a ranking. It is private for a hidden player, since everyone would see that they are missing from it."""
    t, owner, board, span = viewer.t, viewer.actor.user_id, ranking.board, ranking.span
    pages = page_buttons(t, ranking.paging, lambda page: ranking_id(span, board, owner=owner, page=page))
    steps = _steps(t, ranking, owner)
    room = sum(len(buttons["components"]) for buttons in (pages, steps) if buttons) < _MOST_BUTTONS
    export = button(t("Export"), Action.RANKING_EXPORT.id(board, span.period, span.number))
    no_period = period_asked and not board.has_periods
    shown = [*ranking.page.standings, *filter(None, [ranking.page.own])]
    text = lines(
        f"## {heading(t, ranking)}",
        *_standings(t, ranking),
        _absence(viewer, ranking),
        t("This ranking has no periods. It shows how things stand now.") if no_period else None,
        _season_ahead(t, ranking),
        legend(t, shown, ranking.coach_score) if _is_one_daily(ranking) else small(t(RECKONINGS[board])),
        page_number(t, ranking.paging),
    )
    last = row(
        _invitation(t, ranking) if room else None,
        export if viewer.actor.manages_server and ranking.page.players else None,
    )
    # A client may remember a menu's choice by the menu's position, so no optional row stands above it.
    parts = [text, _boards_menu(viewer, ranking, owner), pages, steps, last]
    return Screen(parts, private=private or ranking.hidden, framed=True)
