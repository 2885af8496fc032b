"""A game's last screen."""

from datetime import datetime
from typing import Any

from bot.chat.screens import describe
from bot.chat.screens.actions import Link
from bot.chat.screens.parts import Revision, Screen, Style, button, lines, note, row, small
from bot.chat.screens.plain import timestamp, verbatim
from bot.chat.screens.viewer import Viewer
from bot.core.mode import mode_of
from bot.core.turn import Turn
from bot.features.play.screens.board import notice, title
from bot.features.play.screens.mode import screens_of
from bot.features.play.service.endings import Ending
from bot.locales import Words
from data.games import Result


def _verdict(t: Words, turn: Turn) -> tuple[str, str]:
    """How the game ended, and why."""
    game, lost = turn.game, t("Lost · score 0")
    match turn.record.result:
        case Result.WON:
            return t("🎉 Won · score {score}", score=game.score), t.plural(
                "All 16 piles are face up, with {n} card to spare.",
                "All 16 piles are face up, with {n} cards to spare.",
                game.cards_left,
            )
        case Result.TOO_MANY_DOWN:
            return lost, t("{down} piles are face down, and four is the limit.", down=len(game.board.down))
        case Result.STOCK_EMPTY:
            return lost, t("The stock ran out before all 16 piles were face up.")
        case Result.STUCK if game.stuck_card:
            card = describe.card_name(game.stuck_card)
            return lost, t("Stuck: anywhere it could go, {card} would leave more than four piles down.", card=card)
        case Result.EXPIRED:
            return t("Expired · score 0"), t("Time ran out before the game was finished.")
        case Result.FORFEITED:
            return t("Forfeited · score 0"), t("It went on as practice, after a hint or an undo.")
    if not mode_of(turn.record).ranked:
        return t("Left unfinished"), t("Practice counts for nothing.")
    return t("Resigned · score 0"), t("It counts as a loss.")


def _honour(t: Words, ending: Ending[Any]) -> str | None:
    """It names no earlier score, because a public board must not give away that of a duel which is still going."""
    if ending.first_win:
        return t("🏅 **First win:** a personal best!")
    return t("🏅 **A new personal best!**") if ending.personal_best else None


def ending_screen(viewer: Viewer, ending: Ending[Any]) -> Screen:
    t, turn = viewer.t, ending.turn
    record, game, mode = turn.record, turn.game, screens_of(turn.record)
    how, why = _verdict(t, turn)
    copy = ending.practice_copy
    show_code = not ending.sealed and mode_of(record).ranked
    return Screen(
        [
            lines(title(viewer, record), game.last and small(describe.effect(t, game.last))),
            viewer.board(game, stopped=game.outcome is None, confetti=mode.celebrates(ending)),
            lines(
                f"### {mode.headline(viewer, ending) or how}",
                why,
                _honour(t, ending),
                mode.comparison(viewer, ending),
                small(t("Deal {code}", code=verbatim(record.code))) if show_code else None,
                notice(t, turn),
            ),
            row(button(t("Go on as practice"), Link.SHOW.id(copy.id), Style.GOOD)) if copy else None,
            *mode.buttons(viewer, ending),
        ],
        private=record.private,
        game=Revision(record.id, record.revision),
    )


def posted_already(t: Words, when: datetime) -> Screen:
    return note(t("You already posted this here {when}, so I left it at one copy.", when=timestamp(when)))
