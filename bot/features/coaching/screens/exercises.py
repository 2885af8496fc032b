"""Find the better move: a review's costly positions, to try again before the answer shows."""

from bot.chat.screens import describe
from bot.chat.screens.parts import Screen, Style, button, lines, row
from bot.chat.screens.viewer import Viewer
from bot.features.coaching.screens.actions import Action
from bot.features.coaching.screens.review import REMEDIES, Reviewed, comparison, move_line, verdict
from coach.account import TurnReview
from coach.habits import COSTLY, habit_of

_MARGIN = COSTLY / 2


def _is_right(played: TurnReview, guess: TurnReview) -> bool:
    """A guess must be about as good as the coach's, or beat the played cell and have no fault that can be counted."""
    return guess.cost <= _MARGIN or (guess.cost < played.cost - _MARGIN and habit_of(guess) is None)


def question_screen(viewer: Viewer, reviewed: Reviewed, number: int, guess: TurnReview | None = None) -> Screen:
    """The question, with a clue after a wrong guess. A right guess gets the answer."""
    t, links, index = viewer.t, reviewed.links, reviewed.by_cost[number]
    before, turn = reviewed.positions[index], reviewed.review.turns[index]
    if guess is None:
        asked = t("**Move {number}:** which cell is better than {cell}?", number=index + 1, cell=turn.played)
    elif _is_right(turn, guess):
        return answer_screen(viewer, reviewed, number, guess)
    else:
        habit = habit_of(guess) or habit_of(turn)
        asked = lines(t("**There is a better cell than {cell}.**", cell=guess.played), habit and t(REMEDIES[habit]))
    return Screen(
        [
            describe.status(t, before, spoken=True) if viewer.text_only else None,
            viewer.board(before),
            asked,
            *viewer.grid(before, lambda cell: Action.REVIEW_GUESS.id(*links, number, cell)),
            row(
                button(t("Show the answer"), Action.REVIEW_REVEAL.id(*links, number)),
                button(t("Back"), links.overview(in_place=True)),
            ),
        ]
    )


def answer_screen(viewer: Viewer, reviewed: Reviewed, number: int, found: TurnReview | None = None) -> Screen:
    t, links, index, exercises = viewer.t, reviewed.links, reviewed.by_cost[number], reviewed.exercises
    turn = reviewed.review.turns[index]
    told = None
    if found and found.played == turn.best:
        told = t("✅ **{cell}** is the coach’s cell too.", cell=found.played)
    elif found:
        told = t("✅ **{cell}** is better. The coach plays {best}.", cell=found.played, best=turn.best)
    later = exercises[exercises.index(number) + 1 :] if number in exercises else exercises
    return Screen(
        [
            lines(told, move_line(t, reviewed, index)),
            comparison(viewer, reviewed.positions[index], turn),
            verdict(t, reviewed, index),
            row(
                button(t("Find another"), Action.REVIEW_FIND.id(*links, later[0]), Style.PRIMARY) if later else None,
                button(t("All moves"), links.moves()),
            ),
        ]
    )
