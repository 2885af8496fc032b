"""A player's figures."""

from collections.abc import Sequence

from bot.chat.screens.actions import play_today
from bot.chat.screens.parts import Screen, lines, row, small
from bot.chat.screens.plain import plain
from bot.chat.screens.viewer import Viewer
from bot.features.coaching.screens.accuracy import trend_lines
from bot.features.learning.screens.puzzle import puzzle_level
from bot.features.play.screens.mode import game_label
from bot.features.rankings.screens.ranking import BOARDS, RECKONINGS, average_figure
from bot.features.rankings.service.rankings import Leaderboard, Stats
from bot.locales import Words
from data.duels import Rivalry
from render.charts import scores_png


def _rivalry(t: Words, rivalry: Rivalry) -> str:
    return t(
        "⚔️ You against {name}: **{wins}** won, **{draws}** drawn, **{losses}** lost",
        name=plain(rivalry.name),
        wins=rivalry.wins,
        draws=rivalry.draws,
        losses=rivalry.losses,
    )


def _average(t: Words, stats: Stats) -> str:
    if stats.average is None:
        return t("An average needs five dailies here.")
    figure = average_figure(t, stats.average, stats.average_a_week_ago)
    return lines(f"### {t(BOARDS[Leaderboard.AVERAGE])} {figure}", small(t(RECKONINGS[Leaderboard.AVERAGE])))


def _streak(t: Words, stats: Stats) -> str:
    streak = t(
        "🔥 Streak **{streak}** · longest **{longest}**", streak=stats.streak.length, longest=stats.longest_streak
    )
    rests = stats.streak.rests
    held = t.plural("💤 {n} rest day in hand", "💤 {n} rest days in hand", rests)
    return lines(streak, held if rests else None)


def stats_screen(viewer: Viewer, name: str, stats: Stats, own: bool, accuracies: Sequence[int] = ()) -> Screen:
    t, figures = viewer.t, stats.figures
    heading = lines(f"## {plain(name)}", t("Hidden from this server’s rankings.") if stats.hidden else None)
    besides = lines(
        puzzle_level(t, stats.puzzles),
        *(_rivalry(t, rivalry) for rivalry in stats.rivalries),
        *(t("⚠️ Struck from this server’s rankings: {game}", game=game_label(viewer, game)) for game in stats.struck),
    )
    if not figures.games:
        none = t("No ranked games yet.") if own else t("No ranked games here.")
        return Screen([lines(heading, none, besides), row(play_today(t)) if own else None], framed=True)
    games = t(
        "Games **{games}** · won **{rate}** · best **{score}**",
        games=t.number(figures.games),
        rate=t.percent(figures.wins / figures.games),
        score="–" if figures.best is None else figures.best,
    )
    text = lines(heading, _average(t, stats), _streak(t, stats), games, trend_lines(viewer, accuracies), besides)
    scores = ", ".join(t("lost") if score is None else str(score) for score in figures.latest)
    described = t("Latest scores, oldest first: {scores}.", scores=scores)
    return Screen([text, viewer.picture("scores.png", lambda: scores_png(figures.latest), described)], framed=True)
