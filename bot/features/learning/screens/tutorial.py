"""The tutorial: one whole game on a chosen deal, which tells each rule at the move where it first matters.

A button names its step, so nothing is stored until the win.
"""

from typing import NamedTuple

from bot.chat.screens import describe
from bot.chat.screens.actions import Link, play_today
from bot.chat.screens.parts import Screen, button, lines, row
from bot.chat.screens.viewer import Viewer
from bot.features.learning.screens.actions import Action
from bot.locales import Words, translatable
from engine import CARDS, Card, Cell, Game


class Step(NamedTuple):
    card: Card
    cell: Cell
    """The only cell that goes on to the next step."""
    text: str
    asks: bool
    """Whether the player is to find the cell, which then turns green only after a miss."""


def _step(card: str, cell: str, text: str, *, asks: bool = False) -> Step:
    return Step(Card.parse(card), Cell.parse(cell), text, asks)


# A step whose cell is green only describes that move. It asks for nothing that another cell would do as well.
STEPS = (
    _step(
        "8H",
        "E4",
        translatable("**Fill a 4×4 grid with face-up piles to win.** Tap the green button to place your 8."),
    ),
    _step(
        "3D",
        "D5",
        translatable("Your 8 is highest in its row, so it flipped the 5 face down. Tap green again: columns flip too."),
    ),
    _step(
        "8D",
        "C4",
        translatable(
            "Your 3 was the only face-up card in its column, so it flipped the 5 face up. Tap green: this 8 ties "
            "with the other 8, so its row won’t flip."
        ),
    ),
    _step("4C", "D6", translatable("Tap green. This 4 is between the 3 and the 5, so its column won’t flip.")),
    _step(
        "AD",
        "B4",
        translatable(
            "Cards run from ace, the lowest, to 10. The lowest card in a row or column flips it too. Tap green."
        ),
    ),
    _step(
        "6D",
        "E3",
        translatable(
            "**You lose if five piles are face down.** Three are now, and the red button would add two. Tap green."
        ),
    ),
    _step(
        "7S",
        "C4",
        translatable("You can also stack on a pile, with a grey button. A pile holds four cards. Tap green to try it."),
    ),
    _step(
        "7D",
        "C6",
        translatable(
            "Stacking cost a point: a win scores the cards left to draw, called the stock. Run out of cards, and "
            "you lose. Tap green."
        ),
    ),
    _step(
        "7C",
        "E6",
        translatable(
            "**Your turn.** Blue buttons start a pile beside another, never diagonally. Find the blue one that flips "
            "nothing."
        ),
        asks=True,
    ),
    _step("10D", "B3", translatable("**Start a pile whenever it is safe**, even if others turn face down. Tap green.")),
    _step("7H", "D3", translatable("Four face-down piles is the limit. Tap green to turn three face up.")),
    _step("6S", "B6", translatable("If every button is red, you are stuck and lose. Tap green, which is safe.")),
    _step("10S", "B5", translatable("**Your turn.** Find the blue button that gets every pile face up."), asks=True),
    _step("AC", "C5", translatable("Tap green. Four piles will be face down, which is still safe.")),
    _step("8S", "C3", translatable("Tap green. All face-down piles will then be in the row of the last empty cell.")),
    _step("8C", "E5", translatable("**Your turn.** Win the game!"), asks=True),
)
_DEALT = (Card.parse("5H"), *(step.card for step in STEPS))
_DECK = (*_DEALT, *(card for card in CARDS if card not in _DEALT))


def game_at(number: int) -> Game:
    """The position in which the step with this index is played."""
    return Game.replay(_DECK, [step.cell for step in STEPS[:number]])


def _why_not(t: Words, step: Step, game: Game, miss: Cell) -> str:
    """Explain why a tap on the wrong cell does not lead to the next step."""
    if miss in game.losing_placements:
        return describe.would_lose(t, game, miss)
    if not step.asks:
        return t("{cell} is allowed too, but this tutorial follows one fixed game.", cell=miss)
    if miss in game.board:
        return t("{cell} would stack on a pile, and not start one.", cell=miss)
    return describe.effect(t, game.preview(miss), made=False)


def step_screen(viewer: Viewer, number: int, miss: Cell | None = None) -> Screen:
    """Show a step. `miss` is a wrong cell that was tapped: its effect is shown, and the card stays in hand."""
    t, step, game = viewer.t, STEPS[number], game_at(number)
    green = step.cell if miss or not step.asks else None
    # A screen reader shows no colours and no hand, so both are said.
    named = green and (miss or viewer.text_only)
    return Screen(
        [
            lines(
                "### " + t("Tutorial {number}/{total}", number=number + 1, total=len(STEPS)),
                describe.status(t, game, spoken=True) if viewer.text_only else None,
            ),
            viewer.board(game, hint=green, preview=miss),
            lines(
                t(step.text),
                miss and _why_not(t, step, game, miss),
                t("💡 **Tap {cell}, the green button.**", cell=green) if named else None,
            ),
            *viewer.grid(game, lambda cell: Action.TUTORIAL_PLACE.id(number, cell), green),
        ]
    )


def win_screen(viewer: Viewer) -> Screen:
    t, game = viewer.t, game_at(len(STEPS))
    return Screen(
        [
            f"### {describe.outcome(t, game.score)}",
            viewer.board(game),
            t("Those are all the rules. Now try the daily: one deal of the cards each day, the same for everyone."),
            row(play_today(t)),
            row(button(t("Free game"), Link.PLAY.id()), button(t("Strategy"), Link.STRATEGY.id())),
        ]
    )
