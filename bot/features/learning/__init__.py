"""Learning the game.

`/help` shows the rules and the commands. `/tutorial` leads a player through one game, and then offers strategy lessons.
`/puzzle` sets a position to win in a few cards, and its puzzles get longer as the player solves them.
"""

from functools import partial

from bot.chat.feature import Feature
from bot.chat.screens.actions import Link
from bot.features.learning import samples
from bot.features.learning.handlers import puzzle, tutorial
from bot.features.learning.screens.actions import REFUSALS, Action

FEATURE = Feature(
    commands=[puzzle.puzzle, tutorial.tutorial, tutorial.rules],
    buttons={
        Action.PUZZLE: puzzle.puzzle,
        Action.PUZZLE_NEXT: puzzle.next_puzzle,
        Action.PUZZLE_PLACE: partial(puzzle.place, previewed=False),
        Action.PUZZLE_PLACE_PREVIEWED: partial(puzzle.place, previewed=True),
        Action.PUZZLE_RETRY: puzzle.retry,
        Action.PUZZLE_ANSWER: puzzle.show_answer,
        Link.TUTORIAL: tutorial.tutorial,
        Action.TUTORIAL_PLACE: tutorial.tutorial_place,
        Link.STRATEGY: tutorial.strategy,
        Action.LESSON: tutorial.lesson,
        Action.LESSON_ANSWER: tutorial.answer,
        Link.HELP: tutorial.rules,
        Action.COMMANDS: tutorial.commands,
    },
    refusals=REFUSALS,
    sample_screens=samples.screens,
)
