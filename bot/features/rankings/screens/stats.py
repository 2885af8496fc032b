"""A player's figures."""

from collections.abc import Sequence

from bot.chat.screens.actions import Link
from bot.chat.screens.parts import Screen, Style, button, lines, row, small
from bot.chat.screens.plain import plain
from bot.chat.screens.viewer import Viewer
from bot.features.coaching.screens.accuracy import trend_lines
from bot.features.learning.screens.puzzle import puzzle_level
from bot.features.rankings.service.rankings import Stats
from bot.locales import Words
from data.duels import Rivalry
from render import scores_png


def _rivalry(t: Words, rivalry: Rivalry) -> str:
    return t(
        "⚔️ You against {name}: **{wins}** won, **{draws}** drawn, **{losses}** lost",
        name=plain(rivalry.name),
        wins=rivalry.wins,
        draws=rivalry.draws,
        losses=rivalry.losses,
    )


def stats_screen(viewer: Viewer, name: str, stats: Stats, own: bool, accuracies: Sequence[int] = ()) -> Screen:
    t, figures = viewer.t, stats.figures
    heading, rivalries = f"## {plain(name)}", [_rivalry(t, rivalry) for rivalry in stats.rivalries]
    if own:
        scope = t("Your ranked games everywhere. A loss scores 0.")
    elif viewer.actor.server_id:
        scope = t("Only what counts in this server. A loss scores 0.")
    else:
        scope = t("Another player’s figures show only in a server.")
    hidden = t("{name} is not shown in this server’s rankings.", name=plain(name)) if stats.hidden else None
    if hidden and not viewer.actor.manages_server:
        return Screen([lines(heading, hidden, *rivalries)], framed=True)
    if not figures.games:
        invitation = row(button(t("Play the daily"), Link.DAILY.id(), Style.PRIMARY)) if own else None
        text = lines(
            heading, hidden, t("No ranked games yet."), puzzle_level(t, stats.puzzles), *rivalries, small(scope)
        )
        return Screen([text, invitation], framed=True)
    scores = ", ".join(t("lost") if score is None else str(score) for score in figures.latest)
    text = lines(
        heading,
        hidden,
        t(
            "Games **{games}** · won **{rate}**",
            games=t.number(figures.games),
            rate=t.number(figures.wins / figures.games, "0%"),
        ),
        t(
            "Mean score **{mean}** · best **{best}**",
            mean=t.tenths(figures.points / figures.games),
            best="–" if figures.best is None else figures.best,
        ),
        t("Daily streak **{streak}** · longest **{longest}**", streak=stats.streak, longest=stats.longest_streak),
        trend_lines(viewer, accuracies),
        puzzle_level(t, stats.puzzles),
        *rivalries,
    )
    described = t("Latest scores, oldest first: {scores}.", scores=scores)
    chart = viewer.picture("scores.png", lambda: scores_png(figures.latest), described)
    return Screen([text, chart, small(scope)], framed=True)
