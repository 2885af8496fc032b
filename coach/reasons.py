"""Finding the fact that explains why one cell is worth more than another."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from coach.account import TOO_CLOSE_TO_CALL
from coach.advice import best_placement, safe_moves
from coach.facts import Advice, Explanation, Fact, cut_off, is_hopeless
from coach.positions import Flags, Floats, Indexes, Moves, Positions, cell_of
from coach.search import APPRAISAL, after_each_rank, over_the_draw
from coach.weights import shipped
from engine import RANKS, Board, Cell, Game

FAIR_SHARE = 0.25
"""A fact is named only if it accounts for this much of the cost."""
_PLAINLY_WORSE = 0.2
"""A hint compares the coach's cell with one whose value is at least this much lower, if there is one."""
_TOO_FINE_FOR_A_HINT = (Fact.READY, Fact.NEXT_FITS, Fact.NEXT_SETS_UP)
"""A player cannot check these at a glance. A review has a picture that shows them."""


def _every_next_move(positions: Positions) -> tuple[Moves, Indexes, Indexes]:
    """Each safe placement of each unseen rank, with the index of its position and of its rank."""
    origin, rank_index = np.nonzero((positions.left > 0).T)
    moves = positions.take(origin).moves((rank_index + 1).astype(np.int8))
    return moves, origin[moves.origin], rank_index[moves.origin]


class Prospect:
    """The table after the card in hand goes on a cell, and what each next rank could do there."""

    def __init__(self, before: Game, cell: Cell, value_by_rank: Floats | None = None) -> None:
        """Place the card. Unless `value_by_rank` is given, search for the value after each rank that may come next."""
        self.cell = cell
        self.stacks = cell in before.board
        self.game = before.place(cell)
        self.position = Positions.of(self.game)
        if value_by_rank is None:
            value_by_rank = after_each_rank(shipped().network, self.position, APPRAISAL)[:, 0]
        self.value_by_rank = value_by_rank

    def expected_score(self) -> float:
        value = over_the_draw(self.position, self.value_by_rank[:, None])
        return float(shipped().calibration.expected_scores(self.position, value)[0])

    @cached_property
    def _next(self) -> tuple[Positions, Indexes]:
        moves, _, rank_index = _every_next_move(self.position)
        return moves.after, rank_index

    def _ranks_that_can(self, wanted: Callable[[Positions], Flags]) -> Flags:
        after, rank_index = self._next
        return np.bincount(rank_index[wanted(after)], minlength=len(RANKS)) > 0

    def _started_a_pile(self, after: Positions) -> Flags:
        return np.asarray((after.tops != 0).sum(axis=0) > len(self.game.board))

    def _safe(self) -> Flags:
        return self._ranks_that_can(lambda after: np.ones(len(after), bool))

    def stuck(self) -> Flags:
        return np.asarray((self.position.left[:, 0] > 0) & ~self._safe() & ~self.position.won)

    def must_stack(self) -> Flags:
        return self._safe() & ~self._ranks_that_can(self._started_a_pile)

    def wins(self) -> Flags:
        return self._ranks_that_can(lambda after: after.won)

    def sets_up(self) -> Flags:
        def within_one_card(after: Positions) -> Flags:
            near = after.won.copy()
            if self.game.board.gaps <= 2:
                moves, origin, _ = _every_next_move(after)
                near[origin[moves.after.won]] = True
            return near

        return self._ranks_that_can(within_one_card)

    def fits(self) -> Flags:
        return self._ranks_that_can(lambda after: self._started_a_pile(after) & (after.down <= self.position.down))

    def price_of_cut_off_piles(self) -> float:
        """How much more the table would be worth if its cut-off piles lay face up."""
        board = self.game.board
        turned = Board({**board, **{cell: board[cell]._replace(face_up=True) for cell in cut_off(board)}})
        both = Positions.join([self.position, Positions.of(replace(self.game, board=turned))])
        as_it_is, if_turned = shipped().network.values(both)
        return float(if_turned - as_it_is)


def _ranks(flags: Flags) -> tuple[int, ...]:
    return tuple(int(index) + 1 for index in np.flatnonzero(flags))


class _Comparison:
    def __init__(self, other: Prospect, best: Prospect, cost: float) -> None:
        self._other, self._best, self._cost = other, best, cost
        self._unseen = best.position.left[:, 0].astype(int)
        self._gain = best.value_by_rank - other.value_by_rank
        """How much more the coach's cell is worth than the other, for each rank that may come next."""

    def _said(self, fact: Fact, ranks: tuple[int, ...] = (), best_ranks: tuple[int, ...] = ()) -> Explanation:
        return Explanation(fact, self._other.cell, self._best.cell, ranks, best_ranks)

    def _account_for_the_cost(self, ranks: Flags) -> bool:
        """Whether these next cards account for `FAIR_SHARE` of the gain, and for at least their share of the stock."""
        gains = self._unseen * self._gain
        by_chance = self._unseen[ranks].sum() / self._unseen.sum()
        return bool(gains.sum() > 0 and gains[ranks].sum() >= max(FAIR_SHARE, by_chance - 1e-6) * gains.sum())

    def _counted(self, fact: Fact, ranks_of: Callable[[Prospect], Flags], *, good: bool) -> Iterator[Explanation]:
        other, best = ranks_of(self._other), ranks_of(self._best)
        more, fewer = (best, other) if good else (other, best)
        if self._unseen[more].sum() > self._unseen[fewer].sum() and self._account_for_the_cost(more & ~fewer):
            yield self._said(fact, _ranks(other), _ranks(best))

    def _facts(self) -> Iterator[Explanation]:
        """The facts that hold and account for the cost, the easiest to check first."""
        other, best = self._other, self._best
        if best.game.board.complete:
            yield self._said(Fact.WINS)
        if is_hopeless(other.game):
            yield self._said(Fact.TOO_FEW_CARDS)
        yield from self._counted(Fact.NEXT_IS_STUCK, Prospect.stuck, good=False)
        if other.stacks and not best.stacks and FAIR_SHARE * self._cost <= 1:
            yield self._said(Fact.STACKS)
        yield from self._counted(Fact.NEXT_WINS, Prospect.wins, good=True)
        # On a full grid every card is stacked, and saying so would explain nothing.
        if other.game.board.gaps:
            yield from self._counted(Fact.NEXT_MUST_STACK, Prospect.must_stack, good=False)
        if len(cut_off(other.game.board)) > len(cut_off(best.game.board)) and (
            other.price_of_cut_off_piles() - best.price_of_cut_off_piles() >= FAIR_SHARE * self._cost
        ):
            yield self._said(Fact.CUTS_OFF)
        yield from self._counted(Fact.NEXT_SETS_UP, Prospect.sets_up, good=True)
        yield from self._counted(Fact.NEXT_FITS, Prospect.fits, good=True)

    def explanations(self) -> tuple[Explanation, ...]:
        main = next(self._facts(), None) or self._said(Fact.READY)
        stuck, best_stuck = self._other.stuck(), self._best.stuck()
        if main.fact is Fact.NEXT_IS_STUCK or self._unseen[stuck].sum() <= self._unseen[best_stuck].sum():
            return (main,)
        return self._said(Fact.NEXT_IS_STUCK, _ranks(stuck), _ranks(best_stuck)), main


def explain(other: Prospect, best: Prospect, cost: float) -> tuple[Explanation, ...]:
    """Why the coach's cell is better, if it is. The last is the main reason; a risk of being stuck may come before."""
    if other.game.board.overturned:
        return (Explanation(Fact.LOSES, other.cell, best.cell),)
    if other.game.board.complete or is_hopeless(best.game):
        return ()
    # A win with the last card scores 0, so throwing one away costs no points. It still needs saying.
    if cost <= 0 and not best.game.board.complete and not is_hopeless(other.game):
        return ()
    return _Comparison(other, best, cost).explanations()


def _against_a_tempting_cell(game: Game, best: Prospect) -> Explanation | None:
    """Why the coach's cell is better than the worse one that tempts most, if that teaches something.

    Players are taught to start piles, so where the coach stacks, a new pile tempts most. Otherwise piles face up do.
    """
    moves = safe_moves(game)
    cells = [cell_of(square) for square in moves.square]
    if len(cells) == 1 or best.game.board.complete:
        return None
    values, face_up = shipped().network.values(moves.after), (moves.after.tops > 0).sum(axis=0)
    worse = values <= values[cells.index(best.cell)] - _PLAINLY_WORSE

    def temptation(index: int) -> tuple[float, ...]:
        return best.stacks and cells[index] not in game.board, worse[index], face_up[index], values[index]

    other = Prospect(game, cells[max((i for i, cell in enumerate(cells) if cell != best.cell), key=temptation)])
    cost = best.expected_score() - other.expected_score()
    reasons = explain(other, best, cost if cost >= TOO_CLOSE_TO_CALL else 0)
    return next((reason for reason in reasons if reason.fact not in _TOO_FINE_FOR_A_HINT), None)


def advise(game: Game) -> Advice:
    """A hint: the cell of `best_placement`, the score to expect from it, and why another cell is worse."""
    best = Prospect(game, best_placement(game))
    return Advice(best.cell, best.expected_score(), _against_a_tempting_cell(game, best))
