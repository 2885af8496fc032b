"""Accuracy over many games: a player's trend, and an admin's look at a player."""

from collections.abc import Sequence
from datetime import timedelta
from statistics import fmean

from bot.locales import Words
from bot.screens import describe
from bot.screens.actions import Action
from bot.screens.modes import game_name
from bot.screens.parts import Component, Screen, button, lines, row, small, user_menu
from bot.screens.plain import timestamp
from bot.screens.viewer import Viewer
from bot.services.accuracy import FEWEST_MOVES, TREND_GAMES, RankedGame
from data.games import Result

_BARS = "▁▂▃▄▅▆▇█"
_FEWEST_TO_COMPARE = 3
# The page's name is spelt out, because the screens of `/server` import this module.
_PLAYERS_PAGE = Action.SERVER_PAGE.id("players")


def trend_lines(viewer: Viewer, accuracies: Sequence[int]) -> str | None:
    """The later half of the games against the earlier, and a bar for each."""
    if not accuracies:
        return None
    t, half = viewer.t, min(TREND_GAMES, len(accuracies) // 2)
    if half < _FEWEST_TO_COMPARE:
        return t.plural(
            "Accuracy **{accuracy}** of 100 in the last reviewed game",
            "Accuracy **{accuracy}** of 100 in the last {n} reviewed games",
            len(accuracies),
            accuracy=round(fmean(accuracies)),
        )
    told = t(
        "Accuracy **{now}** of 100 in the last {count} reviewed games, and {before} in the {count} before",
        now=round(fmean(accuracies[-half:])),
        before=round(fmean(accuracies[-2 * half : -half])),
        count=half,
    )
    bars = "".join(_BARS[accuracy * len(_BARS) // 101] for accuracy in accuracies)
    return lines(told, None if viewer.text_only else small(bars))


def doubt_menu(t: Words) -> Component:
    """Leads an admin to `player_games_screen`."""
    return user_menu(Action.PICK_PLAYER.id(), t("Doubt a result?"))


def _duration(t: Words, taken: timedelta) -> str:
    minutes, seconds = divmod(max(0, round(taken.total_seconds())), 60)
    if minutes >= 60:
        return t("{hours} h {minutes} min", hours=minutes // 60, minutes=minutes % 60)
    return t("{minutes} min {seconds} s", minutes=minutes, seconds=seconds)


def _game_lines(t: Words, game: RankedGame) -> str:
    """The result, over its figures in small print. In one line they would wrap raggedly on a phone."""
    record, name = game.record, game_name(t, game.record)
    when = timestamp(record.ended_at or record.started_at)
    if game.withheld:
        return lines(f"{name} · " + t("still sealed"), small(when))
    timed = record.result is not Result.EXPIRED
    taken = _duration(t, record.ended_at - record.started_at) if record.ended_at and timed else None
    if len(record.moves) < FEWEST_MOVES:
        accuracy = t("too short to judge")
    else:
        accuracy = t("no accuracy yet") if game.accuracy is None else t("accuracy {value}", value=game.accuracy)
    return lines(f"{name} · **{describe.result(t, record)}**", small(" · ".join(filter(None, [taken, accuracy, when]))))


def player_games_screen(t: Words, user_id: int, games: Sequence[RankedGame]) -> Screen:
    listed = [_game_lines(t, game) for game in games]
    caution = t(
        "**These figures prove nothing.** Good players are quick and accurate, anyone can be lucky, and the time "
        "includes breaks. Accuracy is how close the first moves came to the coach’s, from 0 to 100."
    )
    mention = f"<@{user_id}>"
    heading = t("### Ranked games of {player} here", player=mention)
    return Screen(
        [
            lines(heading, *listed) if games else lines(heading, t("None has been finished in this server.")),
            caution if games else None,
            doubt_menu(t),
            row(button(t("Back"), _PLAYERS_PAGE), button(t("Refresh"), Action.PLAYER_GAMES.id(user_id))),
        ],
    )
