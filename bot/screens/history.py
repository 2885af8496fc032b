"""The list of a player's games."""

from bot.screens import describe
from bot.screens.actions import Action
from bot.screens.modes import game_name
from bot.screens.parts import Screen, Style, button, lines, menu, row
from bot.screens.plain import timestamp
from bot.screens.viewer import Viewer
from bot.services.history import History


def history_screen(viewer: Viewer, history: History) -> Screen:
    t = viewer.t
    heading = t("## Your games")
    if not history.games and not history.number:
        invitation = row(button(t("Play"), Action.PLAY.id(), Style.PRIMARY))
        return Screen([lines(heading, t("You have no finished games yet.")), invitation], framed=True)
    numbered = list(enumerate(history.games, 1))
    listed = [
        f"{n}. {game_name(t, r)} · **{describe.result(t, r)}** · {timestamp(r.ended_at or r.started_at)}"
        for n, r in numbered
    ]
    options = [(r.id, f"{n}. {game_name(t, r, markup=False)} · {describe.result(t, r)}") for n, r in numbered]
    return Screen(
        [
            lines(heading, *listed),
            menu(Action.REOPEN.id(), options, hint=t("Open a game")) if options else None,
            row(
                button(t("Newer"), Action.HISTORY.id(history.number - 1)) if history.number else None,
                button(t("Older"), Action.HISTORY.id(history.number + 1)) if history.more else None,
            ),
        ],
        framed=True,
    )
