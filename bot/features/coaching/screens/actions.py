"""This feature's buttons, and its refusals in words."""

from bot.chat.screens.actions import Actions
from bot.chat.screens.refusals import explain
from bot.features.coaching.service.reviewing import ReviewReason
from bot.locales import translatable


class Action(Actions):
    STEP = "step"
    REVIEW_OF = "reviewof"
    STEP_OF = "stepof"
    REPLAY_OF = "replayof"
    MOVES = "moves"
    REVIEW_FIND = "find"
    REVIEW_GUESS = "guess"
    REVIEW_REVEAL = "reveal"


REFUSALS = explain(
    {
        ReviewReason.NO_SUCH_NUMBER: translatable(
            "You have no finished game number {number}. `/history` lists your games."
        ),
        ReviewReason.NOTHING_TO_REVIEW: translatable("You have no finished game to review yet."),
        ReviewReason.PICK_A_GAME: translatable("Pick a game from the list, or send `/review` alone for your latest."),
    },
    offers_a_game=[ReviewReason.NOTHING_TO_REVIEW],
)
