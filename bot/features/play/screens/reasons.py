"""The coach's hints and reasons, as sentences and as signs on a picture."""

from collections.abc import Sequence
from itertools import groupby

from bot.chat.screens.describe import card_name, cell_names
from bot.chat.screens.parts import lines, small
from bot.locales import Words, translatable
from coach.facts import Advice, Explanation, Fact, cut_off, is_hopeless, next_cards
from engine import Board, Cell, Game
from render.pairs import Evidence

_SHORTEST_RUN = 3
_BAD_NEXT_CARDS = (Fact.NEXT_IS_STUCK, Fact.NEXT_MUST_STACK)
_GOOD_NEXT_CARDS = (Fact.NEXT_WINS, Fact.NEXT_SETS_UP, Fact.NEXT_FITS)

_SENTENCES = {
    Fact.LOSES: translatable("{cell} leaves too many piles face down, and loses. {best} is safe."),
    Fact.WINS: translatable("{best} fills the grid with every pile face up, and wins at once."),
    Fact.TOO_FEW_CARDS: translatable("After {cell}, too few cards are left to win."),
    Fact.STACKS: translatable("{best} starts a pile safely, but {cell} only stacks a card."),
}
# Each of the other countable facts compares a count after one cell with the count after the other.
_HEADINGS = {
    Fact.CUTS_OFF: translatable("Face-down piles with no empty cell in their row or column:"),
    Fact.NEXT_IS_STUCK: translatable("Cards in the stock that would have no safe cell:"),
    Fact.NEXT_MUST_STACK: translatable("Cards in the stock that would have to be stacked:"),
    Fact.NEXT_WINS: translatable("Cards in the stock that would win next:"),
    Fact.NEXT_SETS_UP: translatable("Cards in the stock that could leave you one move from a win:"),
    Fact.NEXT_FITS: translatable("Cards in the stock that could start a pile and not add face-down piles:"),
}


def _boards(before: Game, reason: Explanation) -> tuple[Board, Board]:
    return before.place(reason.cell).board, before.place(reason.best).board


def _runs(ranks: Sequence[int]) -> list[str]:
    """Name ranks in short, such as A, 4–7 and 10."""
    names = []
    for _, pairs in groupby(enumerate(ranks), key=lambda pair: pair[1] - pair[0]):
        run = ["A" if rank == 1 else str(rank) for _, rank in pairs]
        names += [f"{run[0]}–{run[-1]}"] if len(run) >= _SHORTEST_RUN else run
    return names


def _tallies(before: Game, reason: Explanation) -> list[tuple[int, Sequence[object]]]:
    """How many piles or next cards a reason counts, and which: after the other cell, and after the coach's."""
    if reason.fact is Fact.CUTS_OFF:
        return [(len(piles), piles) for piles in map(cut_off, _boards(before, reason))]
    unseen = before.ranks_left()
    return [(sum(unseen[rank] for rank in ranks), _runs(ranks)) for ranks in (reason.ranks, reason.best_ranks)]


def _told(t: Words, before: Game, reason: Explanation) -> str:
    if reason.fact in _SENTENCES:
        return t(_SENTENCES[reason.fact], cell=reason.cell, best=reason.best)
    told = [t(_HEADINGS[reason.fact])]
    for cell, (count, counted) in zip((reason.cell, reason.best), _tallies(before, reason), strict=True):
        which = f" ({', '.join(map(str, counted))})" if counted else ""
        # Translators: a count of cards or piles, under a heading. {cell} is where the card in hand goes.
        told.append(t("After {cell}: **{count}** in all", cell=cell, count=count) + which)
    return lines(*told)


def why(t: Words, before: Game, reasons: Sequence[Explanation]) -> str:
    """The reasons of a reviewed move that a player can count in its position. The text is empty if there are none."""
    return lines(*(_told(t, before, reason) for reason in reasons if reason.fact.countable))


def _why_in_brief(t: Words, before: Game, reason: Explanation) -> str:
    """A hint's reason in one sentence, which leaves a phone's screen room for the cells."""
    # Filling the last gap without winning costs a point too.
    if reason.fact is Fact.STACKS and before.board.gaps > 1:
        return t("Stacking on {cell} instead would take a point off your best possible score.", cell=reason.cell)
    if reason.fact in _SENTENCES:
        return _told(t, before, reason)
    (other, _), (count, _) = _tallies(before, reason)
    figures = {"count": count, "best": reason.best, "other": other, "cell": reason.cell}
    # Translators: counts of cards or piles, after a heading. {best} and {cell} are cells for the card in hand.
    return t(_HEADINGS[reason.fact]) + " " + t("**{count}** after {best}, **{other}** after {cell}.", **figures)


def what_it_does(t: Words, before: Game, cell: Cell) -> str:
    """What the card in hand starts or covers on a cell, and which piles it turns up and down."""
    board, placement = before.board, before.preview(cell)
    if board.after(placement).complete:
        return t("{card} on {cell} wins the game.", card=card_name(placement.card), cell=cell)
    if cell not in board:
        does = translatable("{card} on {cell} starts a pile.")
    elif board[cell].face_up:
        does = translatable("{card} on {cell} stacks on that pile.")
    else:
        does = translatable("{card} on {cell} stacks on a face-down pile.")
    up = tuple(pile for pile in placement.flipped if not board[pile].face_up)
    down = tuple(pile for pile in placement.flipped if board[pile].face_up)
    if up and down:
        # Translators: "It" is a move. {up} and {down} are lists of one or more cells.
        turns = t("It turns {up} face up, and {down} face down.", up=cell_names(up), down=cell_names(down))
    elif up:
        turns = t("It turns {cells} face up.", cells=cell_names(up))
    else:
        turns = t("It turns {cells} face down.", cells=cell_names(down)) if down else t("It flips nothing.")
    return t(does, card=card_name(placement.card), cell=cell) + " " + turns


def _what_it_leaves(t: Words, before: Game, cell: Cell) -> str:
    """The most useful thing that the next card can do after a cell."""
    if len(before.safe_placements()) == 1:
        return t("{best} is the only cell that does not lose.", best=cell)
    cards = next_cards(before, cell)
    if cards.win:
        heading, count = t(_HEADINGS[Fact.NEXT_WINS]), cards.win
    elif cards.start_a_pile:
        heading, count = t("Cards in the stock that could safely start a pile:"), cards.start_a_pile
    else:
        heading, count = t("Cards in the stock that would have a safe cell:"), cards.safe
    # Translators: a count of cards, after a heading. {total} is the number of cards in the stock.
    return heading + " " + t("**{count}** of {total}.", count=count, total=cards.unseen)


def hint(t: Words, game: Game, advice: Advice) -> str:
    """Word a hint: what the coach's cell does, why another is worse or what can follow, and the score to expect."""
    does, after = f"💡 {what_it_does(t, game, advice.cell)}", game.place(advice.cell)
    if after.board.complete:
        return does
    last_card_cannot_win = game.cards_left == 1 and not any(
        next_cards(game, cell).win for cell in game.safe_placements()
    )
    if is_hopeless(after) or last_card_cannot_win:
        return lines(does, small(t("Too few cards are left to win.")))
    reason = advice.comparison
    return lines(
        does,
        small(_why_in_brief(t, game, reason) if reason else _what_it_leaves(t, game, advice.cell)),
        small(t("With good play, you can score about **{score}**.", score=round(advice.expected_score))),
    )


def evidence(before: Game, reason: Explanation) -> Sequence[Evidence]:
    """What the played half and the coach's half of a reviewed move's picture point out, if anything."""
    if reason.fact in _BAD_NEXT_CARDS + _GOOD_NEXT_CARDS:
        return [Evidence(ranks, reason.fact in _GOOD_NEXT_CARDS) for ranks in (reason.ranks, reason.best_ranks)]
    if reason.fact in (Fact.CUTS_OFF, Fact.TOO_FEW_CARDS):
        return [Evidence(piles=cut_off(board)) for board in _boards(before, reason)]
    return [Evidence(piles=board.down) for board in _boards(before, reason)] if reason.fact is Fact.WINS else []
