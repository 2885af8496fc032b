"""This feature's buttons, and its refusals in words."""

from bot.chat.screens.actions import Actions
from bot.chat.screens.refusals import explain
from bot.features.learning.service import PuzzleReason
from bot.locales import translatable


class Action(Actions):
    COMMANDS = "commands"
    TUTORIAL_PLACE = "guided"
    LESSON = "lesson"
    LESSON_ANSWER = "answer"
    PUZZLE = "puzzle"
    PUZZLE_NEXT = "puzzlenext"
    PUZZLE_PLACE = "puzzleplace"
    PUZZLE_PLACE_PREVIEWED = "puzzleplace!"
    PUZZLE_RETRY = "puzzleretry"
    PUZZLE_ANSWER = "puzzleanswer"


REFUSALS = explain(
    {
        PuzzleReason.PUZZLE_GONE: translatable("That puzzle is no longer stored. Start a new one with `/puzzle`."),
    }
)
