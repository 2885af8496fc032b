"""The strategy lessons, of one move each. Buttons name a lesson by its number, so new ones go at the end."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.chat.screens import describe
from bot.chat.screens.actions import Link
from bot.chat.screens.parts import Screen, Style, button, lines, row
from bot.chat.screens.viewer import Viewer
from bot.features.learning.screens.actions import Action
from bot.locales import Words, translatable
from coach.facts import cut_off
from coach.puzzles import winning_cells
from engine import RANKS, Card, Game, Suit
from engine.diagrams import position
from render.puzzles import after_move_png

FIRST_NUMBER = 7
"""The first lesson's number in a button. Old messages hold lower ones, which lead to the tutorial."""

Goal = Callable[[Words, Game], str | None]
"""A goal takes the game after a move, and says how the move falls short. It returns None if the move meets it."""


@dataclass(frozen=True, slots=True)
class Lesson:
    title: str
    rule: str
    task: str
    game: Game
    goals: tuple[Goal, ...]
    """A move meets the task if it meets all of these and does not lose."""
    tip: str
    """The tip is shown after a wrong answer. Following it solves the lesson, so it never describes that answer."""
    moral: str
    """The moral is shown after any right answer."""

    def faults(self, t: Words, game: Game) -> list[str]:
        if game.board.overturned:
            return [describe.too_many_down(t, game.board)]
        return [fault for goal in self.goals if (fault := goal(t, game))]


def _starts_a_pile(t: Words, game: Game) -> str | None:
    cell = game.moves[-1]
    return t("That stacked on {cell}, so it started no pile.", cell=cell) if game.board[cell].height > 1 else None


def _face_up(*names: str) -> Goal:
    def goal(t: Words, game: Game) -> str | None:
        down = [cell for cell in game.board.down if str(cell) in names]
        return t("That leaves {cells} face down.", cells=t.join(down)) if down else None

    return goal


def _down_in_line_with_a_gap(t: Words, game: Game) -> str | None:
    piles = cut_off(game.board)
    return (
        t("That leaves {cells} face down, with no empty cell in the same row or column.", cells=t.join(piles))
        if piles
        else None
    )


def _any_card_wins(t: Words, game: Game) -> str | None:
    cards = (Card(rank, Suit.SPADES) for rank in RANKS)
    winners = [card.rank_name for card in cards if any(winning_cells(game.board, card))]
    if not winners:
        return t("No card can win next.")
    return None if len(winners) == len(RANKS) else t("Only these cards win next: {ranks}.", ranks=", ".join(winners))


# `benchmarks/coach/maxims.py` measures each of these. Teach nothing here that it does not show to help.
LESSONS = (
    Lesson(
        translatable("Start a pile"),
        translatable(
            "Each card that you stack costs a point. So start a pile whenever it is safe, even if others turn face "
            "down."
        ),
        translatable("Place your 8 without giving up a point."),
        position(". 7H . . \n 10C 10D AC 2C \n . 2H . . \n . 2S . .", hand="8S"),
        (_starts_a_pile,),
        translatable("Stacking looks tidy, but costs a point. Any blue button starts a pile safely."),
        translatable("Face-down piles cost no points, so a perfect 24 is still possible."),
    ),
    Lesson(
        translatable("High and low"),
        translatable(
            "Keep a high and a low card face up in each row and column. Most cards then fit between them, and flip "
            "nothing there."
        ),
        translatable("Start a pile with your 10, and keep the 2 and the 9 face up."),
        position("2C 5S 4H \n 9S . .", hand="10H", corner="D4"),
        (_starts_a_pile, _face_up("D4", "D5")),
        translatable("Your 10 is the highest card here. Keep it out of any row or column with the 2 or the 9."),
        translatable("Any card from 2 to 9 can still go in column D without flipping it."),
    ),
    Lesson(
        translatable("Empty cells"),
        translatable(
            "Keep an empty cell in the row or column of each face-down pile. Otherwise you must stack to turn it "
            "face up, which costs a point."
        ),
        translatable("Start a pile with your ace, and keep an empty cell in each face-down pile’s row or column."),
        position(". 5H 10S 2D \n . 8S 10H 4H \n 6H 9H 6C 6D \n . 5S . .", hand="AD", corner="C2"),
        (_starts_a_pile, _down_in_line_with_a_gap),
        translatable("Find the empty cell that has another in its row and another in its column."),
        translatable("Both face-down piles can still be turned face up without stacking."),
    ),
    Lesson(
        translatable("The last cards"),
        translatable(
            "Near the end, count which next cards would win. If a row’s piles are all face down, fill that row "
            "last: any card turns them face up."
        ),
        translatable("Place your 5 so that any next card wins."),
        position("9S 3H 2D AC \n #2S #8H #9D . \n 8C 7H 3S 10H \n 4D . 6S 5C", hand="5H", corner="B3"),
        (_any_card_wins,),
        translatable("Fill the empty cell in row 6 now, and leave row 4 face down."),
        translatable("Now any card wins on E4: it turns row 4 face up, and does not flip column E."),
    ),
)


def _heading(t: Words, index: int) -> str:
    return (
        "### " + t("Strategy {number}/{total}", number=index + 1, total=len(LESSONS)) + " · " + t(LESSONS[index].title)
    )


def lesson_screen(viewer: Viewer, index: int) -> Screen:
    t, lesson = viewer.t, LESSONS[index]
    return Screen(
        [
            lines(_heading(t, index), t(lesson.rule)),
            viewer.board(lesson.game),
            f"**{t(lesson.task)}**",
            *viewer.grid(lesson.game, lambda cell: Action.LESSON_ANSWER.id(FIRST_NUMBER + index, cell)),
        ]
    )


def answer_screen(viewer: Viewer, index: int, game: Game) -> Screen:
    """What a move did, and the way on. A lesson ends with its move, so no next card is shown."""
    t, lesson, number = viewer.t, LESSONS[index], FIRST_NUMBER + index
    did, faults = game.last and describe.effect(t, game.last), lesson.faults(t, game)
    remark = lines(t("✅ **That’s it.**"), did, t(lesson.moral))
    if faults:
        remark = lines(t("**Not quite.**"), did, " ".join(faults), f"💡 {t(lesson.tip)}")
        buttons = row(button(t("Try again"), Action.LESSON.id(number), Style.PRIMARY))
    elif index + 1 < len(LESSONS):
        buttons = row(button(t("Next"), Action.LESSON.id(number + 1), Style.PRIMARY))
    else:
        buttons = row(
            button(t("Try a puzzle"), Action.PUZZLE.id(), Style.PRIMARY), button(t("Free game"), Link.PLAY.id())
        )
    described = lines(*describe.rows(t, game.board))
    picture = viewer.picture("lesson.png", lambda: after_move_png(game, theme=viewer.theme), described)
    return Screen([_heading(t, index), picture, remark, buttons])
