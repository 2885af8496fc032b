"""The coach's reasons, as sentences and as marks on a picture."""

from collections.abc import Sequence
from itertools import groupby

from babel.lists import format_list

from bot.locales import Words
from coach import Explanation, Fact
from coach.facts import cards_needed, cut_off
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


def coachs_cell(cell: Cell, covered: bool) -> str:
    """A covered cell is a spoiler, which shows only after a tap."""
    return f"||{cell}||" if covered else str(cell)


def _boards(before: Game, reason: Explanation) -> tuple[Board, Board]:
    return before.board.after(before.preview(reason.cell)), before.board.after(before.preview(reason.best))


def _any_of(t: Words, before: Game, ranks: Sequence[int]) -> str:
    """Such as "any A, 4–7 or 10"."""
    if len(ranks) > 1 and _count(before, ranks) == before.cards_left:
        return t("any card")
    names = []
    for _, pairs in groupby(enumerate(ranks), key=lambda pair: pair[1] - pair[0]):
        run = ["A" if rank == 1 else str(rank) for _, rank in pairs]
        names += [f"{run[0]}–{run[-1]}"] if len(run) >= _SHORTEST_RUN else run
    return t("any {ranks}", ranks=format_list(names, "or", locale=t.locale))


def _count(before: Game, ranks: Sequence[int]) -> int:
    unseen = before.ranks_left()
    return sum(unseen[rank] for rank in ranks)


def _share(t: Words, before: Game, ranks: Sequence[int]) -> str:
    return t.plural("{count} of {n} card", "{count} of {n} cards", before.cards_left, count=_count(before, ranks))


def _next_cards(t: Words, before: Game, reason: Explanation, best: str) -> str:
    """The cell that more next cards do something after, and then the other."""
    sides = [(str(reason.cell), reason.ranks), (best, reason.best_ranks)]
    (cell, ranks), (other, other_ranks) = sides if reason.fact in _BAD_NEXT_CARDS else reversed(sides)
    said = {"cell": cell, "cards": _any_of(t, before, ranks), "share": _share(t, before, ranks)}
    first = {
        Fact.NEXT_IS_STUCK: t("After {cell}, {cards} leaves you stuck: {share}.", **said),
        Fact.NEXT_MUST_STACK: t("After {cell}, {cards} has to be stacked: {share}.", **said),
        Fact.NEXT_WINS: t("After {cell}, {cards} wins: {share}.", **said),
        Fact.NEXT_SETS_UP: t("After {cell}, {cards} gets you within one card of a win: {share}.", **said),
        Fact.NEXT_FITS: t("After {cell}, {cards} can start a pile without adding to the piles down: {share}.", **said),
    }[reason.fact]
    count = _count(before, other_ranks)
    some = t.plural("After {cell}, {n} card does.", "After {cell}, {n} cards do.", count, cell=other)
    return first + " " + (some if count else t("After {cell}, none does.", cell=other))


def _cut_off(t: Words, before: Game, reason: Explanation, best: str) -> str:
    piles, fewer = map(cut_off, _boards(before, reason))
    first = t.plural(
        "{cell} leaves {piles} face down with no gap in its row or column, so only stacking can turn it up.",
        "{cell} leaves {piles} face down with no gap in their row or column, so only stacking can turn them up.",
        len(piles),
        cell=reason.cell,
        piles=t.join(piles),
    )
    some = t.plural("{best} leaves {n} such pile.", "{best} leaves {n} such piles.", len(fewer), best=best)
    return first + " " + (some if fewer else t("{best} leaves none.", best=best))


def _sentence(t: Words, before: Game, reason: Explanation, covered: bool) -> str:
    cell, best = reason.cell, coachs_cell(reason.best, covered)
    match reason.fact:
        case Fact.LOSES:
            down = len(_boards(before, reason)[0].down)
            return t(
                "{cell} leaves {down} piles face down, which loses. {best} is safe.", cell=cell, down=down, best=best
            )
        case Fact.WINS:
            return t("{best} fills the grid with every pile face up, and wins at once.", best=best)
        case Fact.TOO_FEW_CARDS:
            return t.plural(
                "After {cell}, a win takes at least {n} more card, and the stock holds {left}.",
                "After {cell}, a win takes at least {n} more cards, and the stock holds {left}.",
                cards_needed(_boards(before, reason)[0]),
                cell=cell,
                left=before.cards_left,
            )
        case Fact.STACKS:
            return t("{best} starts a pile safely. {cell} stacks a card, which costs a point.", cell=cell, best=best)
        case Fact.CUTS_OFF:
            return _cut_off(t, before, reason, best)
        case Fact.READY:
            cards, share = _any_of(t, before, reason.best_ranks), _share(t, before, reason.best_ranks)
            return t(
                "{best} is better prepared than {cell} for {cards} next: {share}.",
                best=best,
                cell=cell,
                cards=cards,
                share=share,
            )
        case Fact.CLOSE:
            return t("No next card makes {best} much better than {cell}.", best=best, cell=cell)
        case Fact.ONLY_SAFE:
            return t("{best} is the only cell that does not lose.", best=best)
        case Fact.HOPELESS:
            return t("Too few cards are left to win, wherever this one goes.")
    return _next_cards(t, before, reason, best)


def why(t: Words, before: Game, reasons: Sequence[Explanation], *, covered: bool = False) -> str:
    """The reasons of a hint or a reviewed move, for the position that they were given in."""
    return " ".join(_sentence(t, before, reason, covered) for reason in reasons)


def evidence(before: Game, reason: Explanation) -> tuple[Evidence, Evidence] | None:
    """What the played half and the coach's half of a picture point out."""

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
            case Fact.READY:
                return Evidence(good=coach, ranks=reason.best_ranks)
        share = _count(before, ranks), before.cards_left
        return Evidence(_NEXT_CARD_SIGNS[reason.fact], share, reason.fact not in _BAD_NEXT_CARDS, ranks)

    if reason.fact in (Fact.CLOSE, Fact.ONLY_SAFE, Fact.HOPELESS):
        return None
    played, best = _boards(before, reason)
    return half(played, reason.ranks, coach=False), half(best, reason.best_ranks, coach=True)
