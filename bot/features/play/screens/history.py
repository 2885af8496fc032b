"""The list of a player's games."""

from collections.abc import Iterable

from bot.chat.screens import describe
from bot.chat.screens.actions import Link
from bot.chat.screens.pager import page_buttons, page_number
from bot.chat.screens.parts import Part, Screen, Style, button, lines, menu, row
from bot.chat.screens.plain import timestamp
from bot.chat.screens.viewer import Viewer
from bot.features.play.screens.actions import Action
from bot.features.play.screens.mode import deadline, private_name
from bot.features.play.service.history import History
from data.games import GameRecord


def _going_line(viewer: Viewer, record: GameRecord) -> str:
    t, closes = viewer.t, deadline(viewer, record)
    return "- " + " · ".join(filter(None, [private_name(viewer, record), f"**{describe.result(t, record)}**", closes]))


def history_screen(viewer: Viewer, history: History, sections: Iterable[list[Part]]) -> Screen:
    t = viewer.t
    listed = [
        f"{n}. {private_name(viewer, r)} · **{describe.result(t, r)}** · {timestamp(r.ended_at or r.started_at)}"
        for n, r in history.finished.items()
    ]
    options = [
        (r.id, f"{number}{private_name(viewer, r, markup=False)} · {describe.result(t, r)}")
        for number, r in [*(("", r) for r in history.going), *((f"{n}. ", r) for n, r in history.finished.items())]
    ]
    nothing_yet = not options
    text = lines(
        t("## Your games"),
        t("You have no finished games yet.") if nothing_yet else None,
        *(_going_line(viewer, record) for record in history.going),
        t("### Finished") if history.going and listed else None,
        *listed,
        page_number(t, history.paging),
    )
    return Screen(
        [
            text,
            menu(Action.REOPEN.id(), options, hint=t("Open a game")) if options else None,
            row(button(t("Free game"), Link.PLAY.id(), Style.PRIMARY) if nothing_yet else None),
            page_buttons(t, history.paging, Action.HISTORY.id),
            *(part for section in sections for part in section),
        ],
        framed=True,
    )
