"""The coach's reasons, as sentences and as marks on a picture."""

from collections.abc import Sequence
from itertools import groupby

from bot.chat.screens.parts import lines
from bot.locales import Words, translatable
from coach.facts import Explanation, Fact, cards_needed, cut_off
from engine import GRID, MAX_DOWN, Board, Cell, Game
from render.pairs import Evidence, Sign

_SHORTEST_RUN = 3
_BAD_NEXT_CARDS = (Fact.NEXT_IS_STUCK, Fact.NEXT_MUST_STACK)

_NEXT_CARD_SIGNS = {
    Fact.NEXT_IS_STUCK: Sign.STUCK,
    Fact.NEXT_MUST_STACK: Sign.CARDS,
    Fact.NEXT_WINS: Sign.WIN,
    Fact.NEXT_SETS_UP: Sign.NEAR_WIN,
    Fact.NEXT_FITS: Sign.PILES,
}
_NEXT_CARDS = {
    Fact.NEXT_IS_STUCK: translatable("Next cards that have no safe cell:"),
    Fact.NEXT_MUST_STACK: translatable("Next cards that have to be stacked:"),
    Fact.NEXT_WINS: translatable("Next cards that win:"),
    Fact.NEXT_SETS_UP: translatable("Next cards that come within one card of a win:"),
    Fact.NEXT_FITS: translatable("Next cards that can start a pile and leave no more piles down:"),
}


def _boards(before: Game, reason: Explanation) -> tuple[Board, Board]:
    return before.board.after(before.preview(reason.cell)), before.board.after(before.preview(reason.best))


def _runs(ranks: Sequence[int]) -> list[str]:
    """Name ranks in short, such as A, 4–7 and 10."""
    names = []
    for _, pairs in groupby(enumerate(ranks), key=lambda pair: pair[1] - pair[0]):
        run = ["A" if rank == 1 else str(rank) for _, rank in pairs]
        names += [f"{run[0]}–{run[-1]}"] if len(run) >= _SHORTEST_RUN else run
    return names


def _count(before: Game, ranks: Sequence[int]) -> int:
    unseen = before.ranks_left()
    return sum(unseen[rank] for rank in ranks)


def _tally(t: Words, cell: Cell, count: int, counted: Sequence[object]) -> str:
    """How many cards or piles a reason is about after one cell, and which."""
    which = f" ({', '.join(map(str, counted))})" if counted else ""
    # Translators: a line under a heading such as "Next cards that win:". {cell} is where the card in hand goes.
    return t("After {cell}: **{count}**", cell=cell, count=count) + which


def _told(t: Words, before: Game, reason: Explanation) -> str:
    cell, best, boards = reason.cell, reason.best, _boards(before, reason)
    match reason.fact:
        case Fact.LOSES:
            return t("{cell} leaves too many piles face down, and loses. {best} is safe.", cell=cell, best=best)
        case Fact.WINS:
            return t("{best} fills the grid with every pile face up, and wins at once.", best=best)
        case Fact.TOO_FEW_CARDS:
            return t("After {cell}, too few cards are left to win.", cell=cell)
        case Fact.STACKS:
            return t("{best} starts a pile safely, where {cell} only stacks a card.", cell=cell, best=best)
        case Fact.READY:
            return t("The coach prefers {best} to {cell}, but for no reason that you can count.", best=best, cell=cell)
        case Fact.CLOSE:
            return t("{cell} is about as good as the coach’s {best}.", best=best, cell=cell)
        case Fact.ONLY_SAFE:
            return t("{best} is the only cell that does not lose.", best=best)
        case Fact.HOPELESS:
            return t("Too few cards are left to win.")
        case Fact.CUTS_OFF:
            piles = zip((cell, best), map(cut_off, boards), strict=True)
            tallies = (_tally(t, side, len(cut), cut) for side, cut in piles)
            return lines(t("Face-down piles with no gap in their row or column:"), *tallies)
    cards = (cell, reason.ranks), (best, reason.best_ranks)
    tallies = (_tally(t, side, _count(before, ranks), _runs(ranks)) for side, ranks in cards)
    return lines(t(_NEXT_CARDS[reason.fact]), *tallies)


def why(t: Words, before: Game, reasons: Sequence[Explanation]) -> str:
    """The reasons of a hint or a reviewed move in its position. One that can be counted replaces one that cannot."""
    countable = [reason for reason in reasons if reason.fact.countable]
    return lines(*(_told(t, before, reason) for reason in countable or reasons))


def evidence(before: Game, reason: Explanation) -> tuple[Evidence, Evidence] | None:
    """What the played half and the coach's half of a reviewed move's picture point out."""

    def half(board: Board, ranks: tuple[int, ...], *, coach: bool) -> Evidence:
        match reason.fact:
            case Fact.LOSES:
                return Evidence(Sign.DOWN, (len(board.down), MAX_DOWN), coach)
            case Fact.WINS:
                face_up = len(board) - len(board.down)
                return Evidence(Sign.WIN if coach else Sign.PILES, (face_up, GRID * GRID), coach, piles=board.down)
            case Fact.STACKS:
                return Evidence(Sign.PILES, (len(board), GRID * GRID), coach)
            case Fact.TOO_FEW_CARDS:
                return Evidence(Sign.CARDS, (cards_needed(board), before.cards_left), coach, piles=cut_off(board))
            case Fact.CUTS_OFF:
                return Evidence(Sign.FAULT, (len(cut_off(board)),), coach, piles=cut_off(board))
        share = _count(before, ranks), before.cards_left
        return Evidence(_NEXT_CARD_SIGNS[reason.fact], share, reason.fact not in _BAD_NEXT_CARDS, ranks)

    if not reason.fact.countable or reason.fact in (Fact.ONLY_SAFE, Fact.HOPELESS):
        return None
    played, best = _boards(before, reason)
    return half(played, reason.ranks, coach=False), half(best, reason.best_ranks, coach=True)
