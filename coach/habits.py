"""The kind of mistake that cost a game most."""

from collections import defaultdict
from enum import StrEnum
from typing import NamedTuple

from coach.account import Review, TurnReview
from coach.facts import Fact
from engine import Game


class Habit(StrEnum):
    """Mistakes that have one remedy."""

    LOSING = "losing"
    STACKING = "stacking"
    RISKING = "risking"
    CUTTING_OFF = "cutting_off"
    FINISHING = "finishing"
    AWKWARD_GAPS = "awkward_gaps"
    KEEPING_UP = "keeping_up"
    """Keeping more piles face up than the coach, where no fact tells the cells apart."""


class HabitCost(NamedTuple):
    habit: Habit
    moves: int
    points: float


_BY_FACT = {
    Fact.LOSES: Habit.LOSING,
    Fact.STACKS: Habit.STACKING,
    Fact.NEXT_IS_STUCK: Habit.RISKING,
    Fact.CUTS_OFF: Habit.CUTTING_OFF,
    **dict.fromkeys((Fact.NEXT_MUST_STACK, Fact.NEXT_FITS), Habit.AWKWARD_GAPS),
    **dict.fromkeys((Fact.WINS, Fact.TOO_FEW_CARDS, Fact.NEXT_WINS, Fact.NEXT_SETS_UP), Habit.FINISHING),
}


def habit_of(before: Game, turn: TurnReview) -> Habit | None:
    if turn.cost <= 0 or not turn.reasons:
        return None
    if habit := _BY_FACT.get(turn.reasons[-1].fact):
        return habit
    played, best = (len(before.board.after(before.preview(cell)).down) for cell in (turn.played, turn.best))
    return Habit.KEEPING_UP if played < best else None


def costliest_habit(game: Game, review: Review) -> HabitCost | None:
    """None if no costly move shows a habit."""
    costs = defaultdict(list)
    for before, turn in zip(game.positions(), review.turns, strict=False):
        if habit := habit_of(before, turn):
            costs[habit].append(turn.cost)
    found = (HabitCost(habit, len(each), sum(each)) for habit, each in costs.items())
    return max(found, key=lambda cost: cost.points, default=None)
