"""Kinds of mistake, and the moves of a game that a player can learn from."""

from collections import defaultdict
from enum import Enum, auto

from coach.account import Review, TurnReview
from coach.facts import Fact

COSTLY = 0.5
"""A move that costs less than this is not worth a lesson."""


class Habit(Enum):
    """Mistakes that have one remedy."""

    LOSING = auto()
    STACKING = auto()
    RISKING = auto()
    CUTTING_OFF = auto()
    FINISHING = auto()
    AWKWARD_GAPS = auto()


_BY_FACT = {
    Fact.LOSES: Habit.LOSING,
    Fact.STACKS: Habit.STACKING,
    Fact.NEXT_IS_STUCK: Habit.RISKING,
    Fact.CUTS_OFF: Habit.CUTTING_OFF,
    **dict.fromkeys((Fact.NEXT_MUST_STACK, Fact.NEXT_FITS), Habit.AWKWARD_GAPS),
    **dict.fromkeys((Fact.WINS, Fact.TOO_FEW_CARDS, Fact.NEXT_WINS, Fact.NEXT_SETS_UP), Habit.FINISHING),
}


def habit_of(turn: TurnReview) -> Habit | None:
    """The habit that a move shows. None unless its main reason is one that a player can count."""
    return _BY_FACT.get(turn.reasons[-1].fact) if turn.reasons else None


def lessons(review: Review) -> list[tuple[Habit, list[int]]]:
    """Each habit with the indexes of its costly moves. Both habits and moves come costliest first."""
    moves, turns = defaultdict(list), review.turns
    for index in review.costliest(len(turns)):
        if turns[index].cost >= COSTLY and (habit := habit_of(turns[index])):
            moves[habit].append(index)
    return sorted(moves.items(), key=lambda lesson: -sum(turns[index].cost for index in lesson[1]))
