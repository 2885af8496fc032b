"""Find the better move: a review's costly positions, to try again before the answer shows."""

from bot.chat.screens import describe
from bot.chat.screens.parts import Screen, Style, button, lines, row, small
from bot.chat.screens.viewer import Viewer
from bot.features.coaching.screens.actions import Action
from bot.features.coaching.screens.habits import remedy
from bot.features.coaching.screens.review import WORTH_A_SECOND_TRY, Reviewed, comparison, verdict
from bot.locales import Words
from coach import TurnReview
from coach.habits import habit_of
from engine import Game

_ABOUT_AS_GOOD = WORTH_A_SECOND_TRY / 2


def is_right(guess: TurnReview) -> bool:
    return guess.cost <= _ABOUT_AS_GOOD


def _heading(t: Words, reviewed: Reviewed, number: int) -> str:
    return small(t("Find the better move · {number} of {total}", number=number + 1, total=len(reviewed.exercises)))


def _miss(t: Words, before: Game, turn: TurnReview, guess: TurnReview) -> str:
    """A clue that does not name the coach's cell."""
    said = {"cell": guess.played, "cost": t.tenths(guess.cost)}
    if guess.cost < turn.cost - _ABOUT_AS_GOOD:
        missed = t("{cell} is better, but still costs **{cost}**.", **said)
    else:
        missed = t("Not {cell}: that costs **{cost}**.", **said)
    habit = habit_of(before, guess)
    return missed + " " + (remedy(t, habit) if habit else t("Try another cell."))


def question_screen(viewer: Viewer, reviewed: Reviewed, number: int, missed: TurnReview | None = None) -> Screen:
    t, links, index = viewer.t, reviewed.links, reviewed.exercises[number]
    before, turn = reviewed.positions[index], reviewed.review.turns[index]
    asked = t(
        "**Move {number}:** {cell} cost {cost}. Which cell is better?",
        number=index + 1,
        cell=turn.played,
        cost=t.tenths(turn.cost),
    )
    return Screen(
        [
            lines(_heading(t, reviewed, number), describe.status(t, before, spoken=viewer.text_only)),
            viewer.board(before),
            lines(asked, _miss(t, before, turn, missed) if missed else None),
            *viewer.grid(before, lambda cell: Action.REVIEW_GUESS.id(*links, number, cell)),
            row(
                button(t("Show the answer"), Action.REVIEW_REVEAL.id(*links, number)),
                button(t("Overview"), links.overview(in_place=True)),
            ),
        ]
    )


def answer_screen(viewer: Viewer, reviewed: Reviewed, number: int, found: TurnReview | None = None) -> Screen:
    t, links, index = viewer.t, reviewed.links, reviewed.exercises[number]
    turn, last = reviewed.review.turns[index], number + 1 == len(reviewed.exercises)
    if found is None:
        told = t("The coach plays **{best}**.", best=turn.best)
    elif found.played == turn.best:
        told = t("✅ **{cell}** is the coach’s cell too.", cell=found.played)
    else:
        told = t("✅ **{cell}** is about as good as the coach’s {best}.", cell=found.played, best=turn.best)
    return Screen(
        [
            lines(_heading(t, reviewed, number), told, verdict(t, reviewed, index)),
            comparison(viewer, reviewed.positions[index], turn),
            t("That was the last costly move of this game.") if last else None,
            row(
                None if last else button(t("Next"), Action.REVIEW_FIND.id(*links, number + 1), Style.PRIMARY),
                button(t("Overview"), links.overview(in_place=True), Style.PRIMARY if last else Style.PLAIN),
            ),
        ]
    )
