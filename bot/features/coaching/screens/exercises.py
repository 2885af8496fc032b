"""Find the better move: a review's costly positions, to try again before the answer shows."""

from bot.chat.screens import describe
from bot.chat.screens.parts import Screen, Style, button, lines, row
from bot.chat.screens.viewer import Viewer
from bot.features.coaching.screens.actions import Action
from bot.features.coaching.screens.review import REMEDIES, Reviewed, comparison, move_line, verdict
from bot.features.coaching.service.reviewing import Guess
from bot.locales import translatable
from coach.lessons import Grade

_PRAISE = {
    Grade.BEST: translatable("✅ The coach plays **{cell}** too."),
    Grade.AS_GOOD: translatable("✅ **{cell}** is better, and about as good as the coach’s {best}."),
    Grade.BETTER: translatable("✅ **{cell}** is better, but not the best. The coach plays {best}."),
}


def question_screen(viewer: Viewer, reviewed: Reviewed, number: int, guess: Guess | None = None) -> Screen:
    """The question, with a clue after a guess that is no better. A better guess gets the answer."""
    t, links, index = viewer.t, reviewed.links, reviewed.by_cost[number]
    before, played = reviewed.positions[index], reviewed.review.turns[index].played
    asked = t("**Move {number}:** which cell is better than {cell}?", number=index + 1, cell=played)
    if guess and guess.grade in _PRAISE:
        return answer_screen(viewer, reviewed, number, guess)
    if guess:
        # The clue is about the guess's own fault. The played cell's fault may be one that the guess has avoided.
        clue = guess.habit and t(REMEDIES[guess.habit])
        if guess.cell == played:
            asked = lines(t("**{cell} is the move that was played.** Try another cell.", cell=played), clue)
        else:
            # Translators: {cell} is the cell just tried, and {played} the one that was played in the game.
            asked = lines(t("**{cell} is no better than {played}.** Try again.", cell=guess.cell, played=played), clue)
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


def answer_screen(viewer: Viewer, reviewed: Reviewed, number: int, found: Guess | None = None) -> Screen:
    t, links, index, exercises = viewer.t, reviewed.links, reviewed.by_cost[number], reviewed.exercises
    turn = reviewed.review.turns[index]
    told = t(_PRAISE[found.grade], cell=found.cell, best=turn.best) if found else None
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
