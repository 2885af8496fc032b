"""A game's last screen."""

from typing import Any

from bot.chat.screens import describe
from bot.chat.screens.actions import play_today
from bot.chat.screens.feats import feat_picture
from bot.chat.screens.parts import Part, Revision, Screen, lines, note, small
from bot.chat.screens.plain import verbatim
from bot.chat.screens.viewer import Viewer
from bot.core.turn import Turn
from bot.features.play.screens.board import notice, title
from bot.features.play.screens.mode import screens_of
from bot.features.play.service.endings import Ending
from bot.locales import Words
from data.games import Result
from engine import BEST_SCORE, Outcome


def _verdict(t: Words, turn: Turn) -> tuple[str, str]:
    """A heading for how the game ended, and a sentence that says so without the heading."""
    game, lost = turn.game, describe.outcome(t, None)
    match turn.record.result:
        case Result.WON if game.score == BEST_SCORE:
            return describe.outcome(t, game.score), t("A perfect game: 16 piles face up, and not one card stacked.")
        case Result.WON:
            return describe.outcome(t, game.score), t.plural(
                "All 16 piles are face up, with {n} card left in the stock.",
                "All 16 piles are face up, with {n} cards left in the stock.",
                game.cards_left,
            )
        case Result.TOO_MANY_DOWN:
            return lost, describe.too_many_down(t, game.board)
        case Result.STOCK_EMPTY:
            return lost, t("The stock ran out before all 16 piles were face up.")
        case Result.STUCK if game.stuck_card:
            card = describe.card_name(game.stuck_card)
            return lost, t("Stuck: wherever it goes, {card} would leave five or more piles face down.", card=card)
        case Result.EXPIRED:
            return t("Expired · score 0"), t("Time ran out before the game was finished.")
        case Result.FORFEITED:
            return t("Counted as a loss · score 0"), t("A hint or an undo turned this game into practice.")
    if not turn.record.kind.ranked:
        return t("Left unfinished"), t("Practice is not ranked.")
    return t("Resigned · score 0"), t("You resigned, which counts as a loss.")


def _honour(t: Words, ending: Ending[Any]) -> str | None:
    """A first win or a best score. The earlier best is not named: it may be that of a game which is still secret."""
    if ending.first_win:
        return t("🏅 **Your first win!**")
    return t("🏅 **A new personal best!**") if ending.personal_best else None


def _picture(viewer: Viewer, ending: Ending[Any], *, celebrated: bool) -> Part:
    """The last board, or else the picture of a perfect game or of a win over the coach."""
    game, coach_score = ending.turn.game, ending.daily.par if ending.daily and ending.beat_coach else None
    feat = feat_picture(viewer, game.score, coach_score) if celebrated else None
    return feat or viewer.board(game, stopped=game.outcome is None, confetti=celebrated)


def ending_screen(viewer: Viewer, ending: Ending[Any]) -> Screen:
    t, turn = viewer.t, ending.turn
    record, game, mode = turn.record, turn.game, screens_of(viewer, turn.record)
    how, why = _verdict(t, turn)
    celebrated, lost = mode.celebrates(ending), game.outcome not in (None, Outcome.WON)
    # The code of a practice game may be anything that its player typed, which is never repeated in public.
    show_code = not ending.sealed and (record.kind.ranked or record.private)
    return Screen(
        [
            lines(title(viewer, record), f"### {mode.headline(viewer, ending) or how}"),
            _picture(viewer, ending, celebrated=celebrated),
            lines(
                why,
                # A game's lesson takes a search, which a click does not wait for. So only the review gives one.
                t("💡 Tap **Review** to see what the computer coach would do.") if lost else None,
                _honour(t, ending) if celebrated else None,
                mode.comparison(viewer, ending),
                small(t("Deal code {code}", code=verbatim(record.code))) if show_code else None,
                notice(t, turn),
            ),
            *mode.buttons(viewer, ending),
        ],
        private=record.private,
        game=Revision(record.id, record.revision),
    )


def one_attempt(t: Words) -> Screen:
    return note(t("Each daily has one attempt."), play_today(t))
