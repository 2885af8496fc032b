"""A game's last screen."""

from bot.locales import Words
from bot.screens import telling
from bot.screens.actions import Action
from bot.screens.board import notice, title
from bot.screens.parts import Picture, Screen, Style, button, lines, row, small
from bot.screens.plain import verbatim
from bot.services.turn import Turn
from data.games import Kind, Result
from render import board_png


def verdict(t: Words, turn: Turn) -> tuple[str, str]:
    """How the game ended, and why."""
    game, lost = turn.game, t("Lost · score 0")
    match turn.record.result:
        case Result.WON:
            won = t("🎉 Won · score {score}", score=game.score)
            return won, t.plural(
                "All 16 piles are face up, with {n} card to spare.",
                "All 16 piles are face up, with {n} cards to spare.",
                game.cards_left,
            )
        case Result.TOO_MANY_DOWN:
            return lost, t("{down} piles are face down, and four is the limit.", down=len(game.board.down))
        case Result.STOCK_EMPTY:
            return lost, t("The stock ran out before all 16 piles were face up.")
        case Result.STUCK if game.stuck_card:
            card = telling.card_name(game.stuck_card)
            return lost, t("Stuck: anywhere it could go, {card} would leave more than four piles down.", card=card)
    if turn.record.kind is Kind.PRACTICE:
        return t("Left unfinished"), t("Practice counts for nothing.")
    return t("Resigned · score 0"), t("It counts as a loss.")


def ending_screen(t: Words, name: str, turn: Turn) -> Screen:
    record, game = turn.record, turn.game
    how, why = verdict(t, turn)
    return Screen(
        [
            lines(title(t, record, name), f"### {how}", why),
            Picture("board.png", board_png(game, stopped=game.outcome is None), telling.alt_text(t, game)),
            lines(
                notice(t, turn),
                game.last and small(telling.effect(t, game.last)),
                small(t("Deal {code}", code=verbatim(record.code))),
            ),
            row(
                button(t("Play again"), Action.AGAIN.id(record.id), Style.PRIMARY),
                button(t("Retry as practice"), Action.RETRY.id(record.id, 0, 0)),
            ),
        ],
        private=record.private,
    )
