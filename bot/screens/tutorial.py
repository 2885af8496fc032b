"""Lessons on the real engine. A button names its lesson, so the tutorial needs no storage at all."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.locales import translatable
from bot.screens import describe
from bot.screens.actions import Action
from bot.screens.board import grid
from bot.screens.parts import Screen, Style, button, lines, row, small
from bot.screens.viewer import Viewer
from engine import Game, Outcome
from engine.diagrams import position


@dataclass(frozen=True, slots=True)
class Lesson:
    title: str
    rule: str
    task: str
    tip: str
    game: Game
    solves: Callable[[Game], bool]
    """Whether the game after a move is what the task asks for."""


def _flipped(game: Game) -> tuple[int, int]:
    """How many piles the last move flipped in its row, and in its column."""
    return (len(game.last.row.flipped), len(game.last.column.flipped)) if game.last else (0, 0)


LESSONS = (
    Lesson(
        translatable("Placing"),
        translatable("You build a 4×4 grid of piles, one card at a time. A new pile must touch another along an edge."),
        translatable("Start a new pile with your 8."),
        translatable("That covered the 5. Pick an empty cell beside it."),
        position("5H", hand="8S", corner="D4"),
        lambda game: len(game.board) == 2,
    ),
    Lesson(
        translatable("Flipping a row"),
        translatable(
            "A card that is the highest or the lowest face-up card in its row turns every other pile in the row over."
        ),
        translatable("Flip three piles with your 8."),
        translatable("The 8 is higher than the 3, the 6 and the 4. Put it in their row."),
        position("3S 6H 4D \n . 9C .", hand="8H", corner="C4"),
        lambda game: _flipped(game)[0] == 3,
    ),
    Lesson(
        translatable("Row and column"),
        translatable("The column works the same way, in the same move. Face-down piles turn face up."),
        translatable("Turn both face-down piles up with your 7."),
        translatable("Find a cell that shares a row with one of them and a column with the other."),
        position(". #4S \n #9D 5C", hand="7H", corner="C3"),
        lambda game: not game.board.down,
    ),
    Lesson(
        translatable("Equal ranks"),
        translatable(
            "A card that lies between the others in a line flips nothing there. Nor does one that equals another."
        ),
        translatable("Start a new pile with your 6, and flip nothing."),
        translatable("Put it in line with the other 6."),
        position("6S 2H \n 9D .", hand="6D", corner="D4"),
        lambda game: len(game.board) == 4 and not game.board.down,
    ),
    Lesson(
        translatable("Stacking"),
        translatable(
            "You may also cover a pile, up to four cards high. That mends a face-down pile, but fills no cell."
        ),
        translatable("Get every pile face up with your 5."),
        translatable("Cover the face-down pile: the 5 lies between the others in its row and in its column."),
        position("3Sx4 #10H 8Dx2 \n . 2C . \n . 7H .", hand="5S"),
        lambda game: not game.board.down,
    ),
    Lesson(
        translatable("The limit of four"),
        translatable("With more than four piles face down, you lose. Cells that would do that are marked ⚠️."),
        translatable("Four are down. Make it fewer with your 10."),
        translatable("Look for a line with more piles down than up."),
        position("#2S 7H #3D \n 5C #4H 6S \n #AD 8C 3H", hand="10S"),
        lambda game: len(game.board.down) < 4,
    ),
    Lesson(
        translatable("Winning"),
        translatable(
            "You win with 16 piles, all face up. The cards left are your score, so stack as little as you can."
        ),
        translatable("Win with your 5."),
        translatable("Fill the last cell. With no face-up card in its row, the whole row flips."),
        position("AS 7H 4D 2C \n #6S #3H #9D . \n 8C 2H 10S 9H \n 3D 6C 7S 4S", hand="5H", corner="B3"),
        lambda game: game.outcome is Outcome.WON,
    ),
)


def _heading(viewer: Viewer, number: int) -> str:
    return f"### {number + 1}/{len(LESSONS)} · {viewer.t(LESSONS[number].title)}"


def lesson_screen(viewer: Viewer, number: int) -> Screen:
    t, lesson = viewer.t, LESSONS[number]
    return Screen(
        [
            lines(_heading(viewer, number), t(lesson.rule)),
            viewer.board(lesson.game),
            f"**{t(lesson.task)}**",
            *grid(lesson.game, lambda cell: Action.LESSON_ANSWER.id(number, cell)),
        ]
    )


def answer_screen(viewer: Viewer, number: int, game: Game) -> Screen:
    """What a move did and why, and the way on."""
    t, lesson = viewer.t, LESSONS[number]
    did = game.last and describe.effect(t, game.last)
    if not lesson.solves(game):
        lost = t("That makes {down} piles down, which loses.", down=len(game.board.down))
        remark = lines(t("**Not quite.**"), did, lost if game.board.overturned else None, t(lesson.tip))
        buttons = row(button(t("Try again"), Action.LESSON.id(number), Style.PRIMARY))
    elif number + 1 < len(LESSONS):
        remark = lines(t("✅ **That’s it.**"), did)
        buttons = row(button(t("Next"), Action.LESSON.id(number + 1), Style.PRIMARY))
    else:
        tip = t("A tip: put high and low cards in each line early, so that later ones fit between them.")
        remark = lines(t("🎉 **You won, and you know all the rules.**"), did, small(tip))
        buttons = row(
            button(t("Play the daily"), Action.DAILY.id(), Style.PRIMARY), button(t("Free game"), Action.PLAY.id())
        )
    return Screen([_heading(viewer, number), viewer.board(game, stopped=game.outcome is None), remark, buttons])
