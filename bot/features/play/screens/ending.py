"""A game's last screen."""

from typing import Any

from bot.chat.screens import describe
from bot.chat.screens.actions import play_today
from bot.chat.screens.parts import Revision, Screen, lines, note, small
from bot.chat.screens.plain import verbatim
from bot.chat.screens.viewer import Viewer
from bot.core.turn import Turn
from bot.features.play.screens.board import notice, title
from bot.features.play.screens.mode import screens_of
from bot.features.play.service.endings import Ending
from bot.locales import Words
from data.games import Result
from engine import Cell, Game, Outcome

_COVERS_WORTH_TELLING = 3


def _verdict(t: Words, turn: Turn) -> tuple[str, str]:
    """A heading for how the game ended, and a sentence that says so without the heading."""
    game, lost = turn.game, t("Lost · score 0")
    match turn.record.result:
        case Result.WON:
            return t("🎉 Won · score {score}", score=game.score), t.plural(
                "All 16 piles are face up, with {n} card to spare.",
                "All 16 piles are face up, with {n} cards to spare.",
                game.cards_left,
            )
        case Result.TOO_MANY_DOWN:
            return lost, describe.too_many_down(t, game.board)
        case Result.STOCK_EMPTY:
            return lost, t("The stock ran out before all 16 piles were face up.")
        case Result.STUCK if game.stuck_card:
            card = describe.card_name(game.stuck_card)
            return lost, t("Stuck: anywhere it could go, {card} would leave more than four piles down.", card=card)
        case Result.EXPIRED:
            return t("Expired · score 0"), t("Time ran out before the game was finished.")
        case Result.FORFEITED:
            return t("Forfeited · score 0"), t("It went on as practice, after a hint or an undo.")
    if not turn.record.kind.ranked:
        return t("Left unfinished"), t("Practice counts for nothing.")
    return t("Resigned · score 0"), t("You resigned, which counts as a loss.")


def _needless_cover(before: Game, cell: Cell) -> bool:
    """Whether a move stacked where a new pile was safe. The last gap is often rightly kept for the winning card."""
    board = before.board
    return cell in board and board.gaps > 1 and any(c not in board for c in before.safe_placements())


def _after_a_loss(t: Words, game: Game) -> str | None:
    """How near a game that the rules ended came to a win, and one thing to do better."""
    if game.outcome in (None, Outcome.WON):
        return None
    positions = list(game.positions())
    most_up = max(len(each.board) - len(each.board.down) for each in positions)
    covers = sum(map(_needless_cover, positions, game.moves))
    advice = t("💡 `/review` finds the move that cost you most.")
    if covers >= _COVERS_WORTH_TELLING:
        advice = t.plural(
            "💡 Start more piles: you stacked {n} time when a new one was safe.",
            "💡 Start more piles: you stacked {n} times when a new one was safe.",
            covers,
        )
    return lines(t("Your closest: **{up} of 16** piles face up.", up=most_up), advice)


def _honour(t: Words, ending: Ending[Any]) -> str | None:
    """A first win or a best score. The earlier best is not named: it may be that of a duel which is still going."""
    if ending.first_win:
        return t("🏅 **Your first win!**")
    return t("🏅 **A new personal best!**") if ending.personal_best else None


def ending_screen(viewer: Viewer, ending: Ending[Any]) -> Screen:
    t, turn = viewer.t, ending.turn
    record, game, mode = turn.record, turn.game, screens_of(viewer, turn.record)
    how, why = _verdict(t, turn)
    # The code of a practice game may be anything that its player typed, which is never repeated in public.
    show_code = not ending.sealed and (record.kind.ranked or record.private)
    return Screen(
        [
            lines(title(viewer, record), f"### {mode.headline(viewer, ending) or how}"),
            viewer.board(game, stopped=game.outcome is None, confetti=mode.celebrates(ending)),
            lines(
                why,
                _after_a_loss(t, game),
                _honour(t, ending) if mode.celebrates(ending) else None,
                mode.comparison(viewer, ending),
                small(t("Deal {code}", code=verbatim(record.code))) if show_code else None,
                notice(t, turn),
            ),
            *mode.buttons(viewer, ending),
        ],
        private=record.private,
        game=Revision(record.id, record.revision),
    )


def one_attempt(t: Words) -> Screen:
    return note(t("Each daily has one attempt."), play_today(t))
