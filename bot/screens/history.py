"""The list of a player's games."""

from collections.abc import Callable

from bot.locales import Words
from bot.screens import describe
from bot.screens.actions import Action
from bot.screens.modes import game_name
from bot.screens.parts import Part, Screen, Style, button, lines, menu, row, small
from bot.screens.plain import label, plain, timestamp
from bot.screens.viewer import Viewer
from bot.services.history import History
from data.duels import Duel
from data.games import GameRecord

# Thirty games with long names, each character escaped, must fit in one message.
_NAME_LENGTH = 20


def _going_line(t: Words, record: GameRecord) -> str:
    closes = t("closes {when}", when=timestamp(record.expires_at)) if record.expires_at else None
    return "- " + " · ".join(filter(None, [game_name(t, record), f"**{describe.result(t, record)}**", closes]))


def _challenge_name(viewer: Viewer, duel: Duel, shown: Callable[[str, int], str]) -> str:
    t = viewer.t
    if duel.challenger_id != viewer.actor.user_id:
        return t("Challenge from {name}", name=shown(duel.challenger_name or "", _NAME_LENGTH))
    if duel.opponent_name:
        return t("Your challenge to {name}", name=shown(duel.opponent_name, _NAME_LENGTH))
    return t("Your challenge to anyone")


def _challenges(viewer: Viewer, challenges: list[Duel]) -> list[Part]:
    if not challenges:
        return []
    t = viewer.t
    listed = (
        f"- {_challenge_name(viewer, duel, plain)} · " + t("lapses {when}", when=timestamp(duel.expires_at))
        for duel in challenges
    )
    options = ((duel.id, _challenge_name(viewer, duel, label)) for duel in challenges)
    return [lines(t("### Open challenges"), *listed), menu(Action.DUEL.id(), options, hint=t("Open a challenge"))]


def history_screen(viewer: Viewer, history: History) -> Screen:
    t = viewer.t
    listed = [
        f"{n}. {game_name(t, r)} · **{describe.result(t, r)}** · {timestamp(r.ended_at or r.started_at)}"
        for n, r in history.finished
    ]
    options = [
        (r.id, f"{number}{game_name(t, r, markup=False)} · {describe.result(t, r)}")
        for number, r in [*(("", r) for r in history.going), *((f"{n}. ", r) for n, r in history.finished)]
    ]
    nothing_yet = not options and not history.number
    text = lines(
        t("## Your games"),
        t("You have no finished games yet.") if nothing_yet else None,
        *(_going_line(t, record) for record in history.going),
        t("### Finished") if history.going and listed else None,
        *listed,
        small(t("`/review game:{n}` goes through game {n} with the coach.", n=history.finished[0][0]))
        if listed
        else None,
    )
    return Screen(
        [
            text,
            menu(Action.REOPEN.id(), options, hint=t("Open a game")) if options else None,
            row(
                button(t("Play"), Action.PLAY.id(), Style.PRIMARY) if nothing_yet else None,
                button(t("Newer"), Action.HISTORY.id(history.number - 1)) if history.number else None,
                button(t("Older"), Action.HISTORY.id(history.number + 1)) if history.more else None,
            ),
            *_challenges(viewer, history.challenges),
        ],
        framed=True,
    )
