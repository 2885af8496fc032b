"""A game's last screen."""

from bot.locales import Words
from bot.screens import describe
from bot.screens.actions import Action
from bot.screens.board import notice, title
from bot.screens.duel import duel_status
from bot.screens.parts import Component, Screen, Style, button, lines, row, small
from bot.screens.plain import timestamp, verbatim
from bot.screens.ranking import standing_lines
from bot.screens.viewer import Viewer
from bot.services.endings import Ending
from bot.services.standings import Leaderboard, Period
from bot.services.turn import Turn
from data.games import Kind, Result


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
    if turn.record.kind is Kind.PRACTICE:
        return t("Left unfinished"), t("Practice counts for nothing.")
    return t("Resigned · score 0"), t("It counts as a loss.")


def _context(viewer: Viewer, ending: Ending) -> str | None:
    """What the result means beside others': the par and the standings, or the duel."""
    t, result = viewer.t, ending.result
    if ending.match:
        return duel_status(t, ending.match)
    if ending.daily is None:
        return None
    par = t("Par for daily #{day} is **{par}**: the coach’s score.", day=ending.daily.day, par=ending.daily.par)
    if result is None:
        return par
    return lines(
        par,
        t.plural("🔥 Streak: {n} day", "🔥 Streak: {n} days", result.streak) if result.streak else None,
        *(standing_lines(t, Leaderboard.DAILY, result.standings, single=True) if result.standings else []),
        t("The next daily opens {when}.", when=timestamp(result.next_opens)) if result.next_opens else None,
    )


def _onward(viewer: Viewer, ending: Ending) -> Component | None:
    t, record, result = viewer.t, ending.turn.record, ending.result
    again = button(t("Play again"), Action.AGAIN.id(record.id), Style.PLAIN if result else Style.PRIMARY)
    if result:
        rankings = button(t("Rankings"), Action.RANKING.id(0, Leaderboard.DAILY, Period.TODAY, 0))
        return row(
            button(t("Share"), Action.SHARE.id(record.id), Style.PRIMARY),
            None if result.next_opens else button(t("Today’s daily"), Action.DAILY.id(), Style.GOOD),
            rankings if viewer.actor.server_id else None,
            again,
        )
    if ending.match:
        return row(button(t("Show the duel"), Action.DUEL.id(ending.match.duel.id)), again)
    take_back = record.kind is Kind.PRACTICE and ending.turn.game.outcome and record.score is None
    return row(again, button(t("Undo"), Action.RETRY.id(record.id, len(record.moves) - 1, 0)) if take_back else None)


def ending_screen(viewer: Viewer, ending: Ending) -> Screen:
    t, turn = viewer.t, ending.turn
    record, game = turn.record, turn.game
    how, why = _verdict(t, turn)
    show_code = not ending.sealed and record.kind is not Kind.PRACTICE
    return Screen(
        [
            lines(title(viewer, record), game.last and small(describe.effect(t, game.last))),
            viewer.board(game, stopped=game.outcome is None),
            lines(
                f"### {how}",
                why,
                _context(viewer, ending),
                small(t("Deal {code}", code=verbatim(record.code))) if show_code else None,
                notice(t, turn),
            ),
            _onward(viewer, ending),
            row(
                button(t("Review"), Action.REVIEW.id(record.id, False)),
                button(t("Replay"), Action.REPLAY.id(record.id, not record.private)) if record.moves else None,
                None if ending.sealed else button(t("Retry as practice"), Action.RETRY.id(record.id, 0, 0)),
                button(t("Best line"), Action.BEST_LINE.id(record.id)) if ending.daily and not ending.sealed else None,
            ),
        ],
        private=record.private,
    )
