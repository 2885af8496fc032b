"""What a player can learn from a reviewed game: its one lesson, and how another try at a move compares."""

from collections import defaultdict
from enum import Enum, auto
from typing import NamedTuple

from coach.account import TOO_CLOSE_TO_CALL, Review, TurnReview
from coach.facts import Fact, is_hopeless
from engine import Game, Outcome

COSTLY = 0.5
"""A move that costs less than this is not worth a lesson."""
_TURNING_POINTS, _TURNING_SHARE = 2, 0.4
"""A move decided a lost game if it cost this many points, and this share of the expected score."""
_FATAL = {Fact.LOSES, Fact.WINS, Fact.TOO_FEW_CARDS}


class Habit(Enum):
    """A group of mistakes that have the same remedy."""

    LOSING = auto()
    STACKING = auto()
    RISKING = auto()
    CUTTING_OFF = auto()
    FINISHING = auto()
    AWKWARD_GAPS = auto()


class Why(Enum):
    """The reason why a move was chosen for the lesson."""

    LOST_THE_GAME = auto()
    COST_MOST = auto()
    HABIT = auto()


class Lesson(NamedTuple):
    why: Why
    habit: Habit | None
    """The mistake in the lesson's move, or None if it has none that a player can count."""
    times: int
    """How many moves the lesson is about."""
    exercises: tuple[int, ...]
    """The indexes of the moves to try again: the lesson's own first, and then those of the other habits."""


class Grade(Enum):
    BEST = auto()
    AS_GOOD = auto()
    """The guess is better than the played cell, and about as good as the coach's."""
    BETTER = auto()
    NO_BETTER = auto()


_BY_FACT = {
    Fact.LOSES: Habit.LOSING,
    Fact.STACKS: Habit.STACKING,
    Fact.NEXT_IS_STUCK: Habit.RISKING,
    Fact.CUTS_OFF: Habit.CUTTING_OFF,
    **dict.fromkeys((Fact.NEXT_MUST_STACK, Fact.NEXT_FITS), Habit.AWKWARD_GAPS),
    **dict.fromkeys((Fact.WINS, Fact.TOO_FEW_CARDS, Fact.NEXT_WINS, Fact.NEXT_SETS_UP), Habit.FINISHING),
}


def habit_of(turn: TurnReview) -> Habit | None:
    """The habit that a move shows, or None unless the move's main reason is one that a player can count."""
    return _BY_FACT.get(turn.reasons[-1].fact) if turn.reasons else None


def _by_habit(review: Review) -> list[tuple[Habit, list[int]]]:
    """Each habit with the indexes of its costly moves. Both habits and moves come costliest first."""
    moves, turns = defaultdict(list), review.turns
    for index in review.costliest(len(turns)):
        if turns[index].cost >= COSTLY and (habit := habit_of(turns[index])):
            moves[habit].append(index)
    return sorted(moves.items(), key=lambda found: -sum(turns[index].cost for index in found[1]))


def _moves_that_lost(game: Game, review: Review) -> dict[int, Habit]:
    """The moves that ended a lost game's chances where the coach's cell would not have, each with its mistake."""
    found, stuck_card = {}, game.stuck_card
    for index, (before, turn) in enumerate(zip(game.positions(), review.turns, strict=False)):
        if Fact.LOSES in turn.facts and not is_hopeless(before.place(turn.best)):
            found[index] = Habit.LOSING
        elif turn.facts & {Fact.WINS, Fact.TOO_FEW_CARDS}:
            found[index] = Habit.FINISHING
    if stuck_card and review.turns and (last := review.turns[-1]).cost >= COSTLY:
        for risk in last.reasons:
            if risk.fact is Fact.NEXT_IS_STUCK and stuck_card.rank not in risk.best_ranks:
                found[len(review.turns) - 1] = Habit.RISKING
    return found


def _first_move(game: Game, review: Review) -> tuple[Why, Habit | None, int] | None:
    turns, habits = review.turns, _by_habit(review)
    lost = game.outcome not in (None, Outcome.WON)
    if lost and (fatal := _moves_that_lost(game, review)):
        index = max(fatal, key=lambda index: turns[index].cost)
        return Why.LOST_THE_GAME, fatal[index], index
    for index in review.costliest(1):
        cost = turns[index].cost
        turned_the_game = lost and cost >= max(_TURNING_POINTS, _TURNING_SHARE * turns[index].expected_best)
        if turned_the_game or (cost >= COSTLY and not habits):
            return Why.COST_MOST, habit_of(turns[index]), index
    return next(((Why.HABIT, habit, moves[0]) for habit, moves in habits), None)


def lesson_of(game: Game, review: Review) -> Lesson | None:
    """The one lesson of a game, or None if no move cost much.

    It starts at a move that lost the game, or that threw much of a lost game away. Otherwise it is the habit that cost
    most in all, among those that a player can count.
    """
    if (first := _first_move(game, review)) is None:
        return None
    (why, habit, index), habits = first, _by_habit(review)
    others = [other for _, moves in habits for other in moves if other != index]
    return Lesson(why, habit, len(habits[0][1]) if why is Why.HABIT else 1, (index, *others))


def grade(played: TurnReview, guess: TurnReview) -> Grade:
    """How another try at a move compares with the played cell. Both must have been searched equally deeply."""
    gain = played.cost - guess.cost
    # Late in a game a win scores 0, so keeping one alive gains no points.
    saves_the_game = played.facts & _FATAL and not guess.facts & _FATAL
    if Fact.LOSES in guess.facts or not (gain >= TOO_CLOSE_TO_CALL or saves_the_game):
        return Grade.NO_BETTER
    return Grade.AS_GOOD if guess.cost <= COSTLY / 2 and not guess.facts & _FATAL else Grade.BETTER
