"""The buttons that lead to lessons and puzzles, for any screen to show."""

from bot.screens.actions import CustomId


class LearningAction(CustomId):
    STRATEGY = "strategy"
    FREE_GAME = "freegame"

    PUZZLE = "puzzle"
    PUZZLE_NEXT = "puzzlenext"
    PUZZLE_PLACE = "puzzleplace"
    PUZZLE_PLACE_PREVIEWED = "puzzleplace!"
    PUZZLE_RETRY = "puzzleretry"
    PUZZLE_ANSWER = "puzzleanswer"
