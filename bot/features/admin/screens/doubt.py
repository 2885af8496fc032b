"""An admin's look at a player whose results are doubted."""

from collections.abc import Sequence
from datetime import timedelta

from bot.chat.screens import describe
from bot.chat.screens.parts import Component, Screen, button, lines, row, small, user_menu
from bot.chat.screens.plain import timestamp
from bot.features.admin.screens.actions import Action, Tab
from bot.features.coaching.service.accuracy import FEWEST_MOVES, RankedGame
from bot.features.play.screens.mode import game_name
from bot.locales import Words
from data.games import Result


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
            row(
                button(t("Back"), Action.SERVER_PAGE.id(Tab.PLAYERS)),
                button(t("Refresh"), Action.PLAYER_GAMES.id(user_id)),
            ),
        ],
    )
