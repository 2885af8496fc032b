"""A player's figures over their month of dailies, as a picture or in words."""

from itertools import groupby

from bot.chat.screens.actions import Actions, play_today
from bot.chat.screens.parts import Component, Part, Screen, Style, button, lines, row, small
from bot.chat.screens.plain import plain
from bot.chat.screens.viewer import Viewer
from bot.core.calendar import date_of
from bot.features.coaching.screens.accuracy import trend_lines
from bot.features.learning.screens.puzzle import puzzle_level
from bot.features.play.screens.mode import game_label
from bot.features.rankings.screens.ranking import average_figure
from bot.features.stats.service import Month, Profile, Stats
from bot.locales import Words, translatable
from data.duels import Rivalry
from data.periods import Period, Span
from data.tallies import Tally
from render.calendar import Day, Face, calendar_png


class Action(Actions):
    """The buttons of `/stats`. `MONTH` carries the player's name, because a click names only whoever clicks."""

    MONTH = "month"
    SHARE = "sharemonth"


_MEANINGS = {
    Face.PERFECT: translatable("Perfect"),
    Face.BEAT_COACH: translatable("beat the coach"),
    Face.LOST: translatable("lost"),
    Face.REST: translatable("rest day"),
    # Translators: an admin has taken this result out of the server's rankings.
    Face.STRUCK: translatable("struck from the rankings"),
}
# The calendar's star and bulb need no legend, because the line of trophies above it names them.
_LEGEND = {Face.LOST: "❌", Face.REST: "💤", Face.STRUCK: "⛔"}


def _average(t: Words, profile: Profile) -> str:
    if profile.average is None:
        return t("An average appears after five dailies.")
    figure = average_figure(t, profile.average, profile.average_a_week_ago)
    # Translators: {figure} is the average of the last 20 dailies and its change in a week, such as "14.2 ▲0.5".
    return t("🎯 Average {figure}", figure=figure)


def _streak(t: Words, profile: Profile) -> str:
    length, rests = profile.streak.length, profile.streak.rests
    streak = t("🔥 Streak **{streak}** · longest **{longest}**", streak=length, longest=profile.streak.longest)
    return lines(streak, t.plural("💤 {n} rest day saved", "💤 {n} rest days saved", rests) if rests else None)


def _trophies(t: Words, profile: Profile) -> str:
    titles, perfects, coach_wins = profile.titles, profile.perfects, profile.coach_wins
    counts = [
        (titles, t.plural("🏆 {n} champion title", "🏆 {n} champion titles", titles)),
        *((each.wins, each.name_wins(t, each.wins)) for each in profile.winnings),
        (perfects, t.plural("🌟 {n} perfect game", "🌟 {n} perfect games", perfects)),
        (coach_wins, t.plural("💡 {n} win over the coach", "💡 {n} wins over the coach", coach_wins)),
    ]
    return _side_by_side([said for count, said in counts if count])


def _side_by_side(items: list[str]) -> str:
    """Join items in a line. Their own spaces cannot break, so a narrow screen starts a new line only between them."""
    return "\N{EN SPACE}".join(item.replace(" ", "\N{NO-BREAK SPACE}") for item in items)


def _figures(t: Words, name: str, profile: Profile | None) -> str:
    of_dailies = lines(_average(t, profile), _streak(t, profile)) if profile and profile.month else None
    return lines(f"## {plain(name)}", of_dailies, _trophies(t, profile) if profile else None)


def _day_in_words(t: Words, number: int, day: Day) -> str:
    score = None if day.score is None else str(day.score)
    meaning = t(_MEANINGS[day.face]) if day.face in _MEANINGS else None
    return f"{t.date(date_of(number), 'MMMd')}: {', '.join(filter(None, [score, meaning]))}"


def _calendar(viewer: Viewer, month: Month) -> list[Part]:
    """The month's picture over the meaning of its signs. In words, each week has a line."""
    t, first = viewer.t, date_of(month.span.days[0])
    weeks = groupby(sorted(month.days), key=lambda number: Span.around(Period.WEEK, number))
    told = ["; ".join(_day_in_words(t, number, month.days[number]) for number in week) + "." for _, week in weeks]
    # Translators: {month} is a month and its year, such as "March 2026".
    heading = t("Daily scores in {month}:", month=t.date(first, "yMMMM"))
    days = {date_of(number).day: day for number, day in month.days.items()}
    today = date_of(month.today).day if month.today in month.span.days else None
    picture = viewer.picture(
        "month.png",
        lambda: calendar_png(first, days, today=today, theme=viewer.theme),
        lines(heading, *told or [t("No dailies were played in this month.")]),
        position=False,
    )
    faces = {day.face for day in days.values()}
    legend = _side_by_side([f"{emoji} {t(_MEANINGS[face])}" for face, emoji in _LEGEND.items() if face in faces])
    return [picture, small(legend) if legend and not viewer.text_only else None]


def _buttons(viewer: Viewer, name: str, profile: Profile, month: Month) -> Component | None:
    t, number = viewer.t, month.span.number

    def turn_to(other: int, label: str) -> Component:
        short = t.date(date_of(Span(Period.MONTH, other).days[0]), "MMM")
        return button(label.format(short), Action.MONTH.id(profile.user_id, other, name))

    can_share = profile.user_id == viewer.actor.user_id and viewer.actor.rankings_id and month.latest_game_id
    return row(
        turn_to(number - 1, "‹ {}") if month.has_earlier else None,
        turn_to(number + 1, "{} ›") if month.has_later else None,
        button(t("Share"), Action.SHARE.id(number), Style.PRIMARY) if can_share else None,
    )


def _games(t: Words, tally: Tally) -> str:
    return t(
        "Games **{games}** · won **{rate}** · best **{score}**",
        games=t.number(tally.games),
        rate=t.percent(tally.wins / tally.games),
        score="–" if tally.best is None else tally.best,
    )


def _rivalry(t: Words, rivalry: Rivalry) -> str:
    return t(
        "⚔️ You against {name}: **{wins}** won, **{draws}** drawn, **{losses}** lost",
        name=plain(rivalry.name),
        wins=rivalry.wins,
        draws=rivalry.draws,
        losses=rivalry.losses,
    )


def stats_screen(viewer: Viewer, name: str, stats: Stats) -> Screen:
    t, profile = viewer.t, stats.profile
    own, month = profile and profile.user_id == viewer.actor.user_id, profile and profile.month
    nothing = t("No ranked games yet.") if own else t("No dailies here.")
    above = lines(_figures(t, name, profile), t("Hidden from this server’s rankings.") if stats.hidden else None)
    below = lines(
        _games(t, stats.tally) if stats.tally.games else None,
        None if month or stats.tally.games else nothing,
        trend_lines(viewer, stats.accuracies),
        puzzle_level(t, stats.puzzles),
        *(_rivalry(t, rivalry) for rivalry in stats.rivalries),
        *(t("⚠️ Struck from this server’s rankings: {game}", game=game_label(viewer, game)) for game in stats.struck),
    )
    if not (profile and month):
        return Screen([lines(above, below), row(play_today(t)) if own else None], framed=True)
    footer = lines(*map(small, below.splitlines()))
    return Screen([above, *_calendar(viewer, month), _buttons(viewer, name, profile, month), footer], framed=True)


def shared_screen(viewer: Viewer, profile: Profile, month: Month) -> Screen:
    parts = [_figures(viewer.t, viewer.actor.name, profile), *_calendar(viewer, month), row(play_today(viewer.t))]
    return Screen(parts, private=False, apart=True, for_channel=True, framed=True)
