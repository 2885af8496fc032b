import pytest

from coach import Review, review, review_move
from coach.account import TurnReview
from coach.facts import Explanation, Fact, is_hopeless
from coach.lessons import Grade, Habit, Lesson, Why, grade, lesson_of
from engine import Cell, Game, deal
from tests.samples import played, shortest

D4, E4 = Cell.parse("D4"), Cell.parse("E4")
WON, STUCK = played(shortest("won")), played(shortest("stuck"))
STACKS = (Fact.STACKS, 1), (Fact.STACKS, 1.25)


def turn(fact, cost, best_ranks=()):
    return TurnReview(D4, E4, 20, 20 - cost, (Explanation(fact, D4, E4, tuple(range(1, 11)), best_ranks),))


def lesson(game, *first, last=None):
    """The lesson of a game whose first moves, and perhaps its last, each have one fact and one cost."""
    turns = [turn(*each) for each in first] + [TurnReview(D4, D4, 20, 20)] * (len(game.moves) - len(first))
    return lesson_of(game, Review(20, (*turns[:-1], last or turns[-1]), 0))


def test_the_lesson_is_the_habit_that_cost_most_in_all_and_can_be_counted():
    assert lesson(WON, *STACKS, (Fact.NEXT_IS_STUCK, 1.5)) == Lesson(Why.HABIT, Habit.STACKING, 2, (1, 0, 2))
    assert lesson(WON, *STACKS, (Fact.NEXT_IS_STUCK, 3)) == Lesson(Why.HABIT, Habit.RISKING, 1, (2, 1, 0))
    assert lesson(WON, *STACKS, (Fact.READY, 9)).exercises == (1, 0)


def test_with_no_habit_to_teach_the_lesson_is_the_costliest_move():
    assert lesson(WON, (Fact.STACKS, 0.25), (Fact.READY, 1)) == Lesson(Why.COST_MOST, None, 1, (1,))
    assert lesson(WON, (Fact.STACKS, 0.25)) is None


def test_a_missed_win_lost_the_game_even_where_it_would_have_scored_nothing():
    assert lesson(STUCK, *STACKS, (Fact.WINS, 0)) == Lesson(Why.LOST_THE_GAME, Habit.FINISHING, 1, (2, 1, 0))
    assert lesson(WON, *STACKS, (Fact.WINS, 1)).why is Why.HABIT


def test_a_risk_lost_the_game_only_if_the_coachs_cell_had_room_for_the_card_that_came():
    found = lesson(STUCK, *STACKS, last=turn(Fact.NEXT_IS_STUCK, 1))
    assert (found.why, found.habit, found.exercises[0]) == (Why.LOST_THE_GAME, Habit.RISKING, len(STUCK.moves) - 1)
    assert lesson(STUCK, *STACKS, last=turn(Fact.NEXT_IS_STUCK, 1, (STUCK.stuck_card.rank,))).why is Why.HABIT


def test_a_lost_game_starts_at_the_move_that_threw_half_of_it_away():
    cells = "D5 E4 F4 D3 G4 D6 G4 E6 E3 F6 F3 E5 G5 G5 D6 F5 G3 D3 E4 D3 F3 F3 D3 E3 G3 G6 G3 G4 G5 G4 G5 G3 F4 F4"
    game = Game.replay(deal("q64"), map(Cell.parse, cells.split()))
    found = lesson_of(game, review(game))
    assert (found.why, found.exercises[0] + 1) == (Why.COST_MOST, 29)


@pytest.mark.parametrize(
    ("played", "guess", "expected"),
    [
        ((Fact.STACKS, 2), (Fact.STACKS, 0.25), Grade.AS_GOOD),
        ((Fact.STACKS, 2), (Fact.CUTS_OFF, 1.9), Grade.BETTER),
        ((Fact.STACKS, 2), (Fact.READY, 2), Grade.NO_BETTER),
        ((Fact.LOSES, 2), (Fact.LOSES, 1), Grade.NO_BETTER),
        ((Fact.TOO_FEW_CARDS, 0), (Fact.READY, 0), Grade.AS_GOOD),
        ((Fact.WINS, 0), (Fact.WINS, 0), Grade.NO_BETTER),
        ((Fact.LOSES, 1), (Fact.WINS, 0.25), Grade.BETTER),
    ],
)
def test_a_guess_is_graded_against_the_played_cell_and_the_coachs(played, guess, expected):
    assert grade(turn(*played), turn(*guess)) is expected


def test_a_red_cell_did_not_lose_a_game_that_was_lost_already():
    whole = played(shortest("stock_empty"))
    before = next(game for game in whole.positions() if is_hopeless(game) and game.losing_placements)
    red = min(before.losing_placements)
    assert lesson(before.place(red), *STACKS, last=review_move(before, red)).why is Why.HABIT
