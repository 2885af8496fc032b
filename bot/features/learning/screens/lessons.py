"""What the tutorial teaches. Buttons name a lesson by its place in `LESSONS`, so new ones go at the end."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.locales import Words, translatable
from coach.puzzles import gaps, winning_cells
from engine import RANKS, Card, Cell, Game, Suit
from engine.diagrams import position

Goal = Callable[[Words, Game], str | None]
"""Given the game after a move: how it falls short, as a fact about that game, or None."""


@dataclass(frozen=True, slots=True)
class Lesson:
    title: str
    rule: str
    task: str
    game: Game
    goals: tuple[Goal, ...]
    """Together they are exactly the task. No move that loses meets it."""
    tip: str
    """Whoever follows it solves the lesson, so it never tells a player to do what they just did."""
    moral: str | None = None
    """Said after any right answer."""

    def faults(self, t: Words, game: Game) -> list[str]:
        if game.board.overturned:
            return [t("That makes {down} piles down, which loses.", down=len(game.board.down))]
        return [fault for goal in self.goals if (fault := goal(t, game))]


def _starts_a_pile(t: Words, game: Game) -> str | None:
    cell = game.moves[-1]
    return t("That covered {cell}, so it started no pile.", cell=cell) if game.board[cell].height > 1 else None


def _flips(wanted: int) -> Goal:
    def goal(t: Words, game: Game) -> str | None:
        count = len(game.last.flipped) if game.last else 0
        return None if count == wanted else t.plural("That flipped {n} pile.", "That flipped {n} piles.", count)

    return goal


def _face_up(*names: str) -> Goal:
    """With no names, every pile."""

    def goal(t: Words, game: Game) -> str | None:
        down = [cell for cell in game.board.down if not names or str(cell) in names]
        return t("That leaves {cells} face down.", cells=t.join(down)) if down else None

    return goal


def _fewer_than_four_down(t: Words, game: Game) -> str | None:
    return t("Four piles are still face down.") if len(game.board.down) == 4 else None


def _fills_the_grid(t: Words, game: Game) -> str | None:
    return t("{cell} is still empty.", cell=_empty(game)[0]) if gaps(game.board) else None


def _empty(game: Game) -> list[Cell]:
    return [cell for cell in game.board.window.cells() if cell not in game.board]


def _down_in_line_with_a_gap(t: Words, game: Game) -> str | None:
    rows, columns = zip(*_empty(game), strict=True)
    cut_off = [cell for cell in game.board.down if cell.row not in rows and cell.column not in columns]
    return t("That leaves {cells} face down with no gap in line.", cells=t.join(cut_off)) if cut_off else None


def _any_card_wins(t: Words, game: Game) -> str | None:
    cards = (Card(rank, Suit.SPADES) for rank in RANKS)
    winners = [card.rank_name for card in cards if any(winning_cells(game.board, card))]
    if not winners:
        return t("No card can win next.")
    return None if len(winners) == len(RANKS) else t("Only these ranks win next: {ranks}.", ranks=", ".join(winners))


RULES = (
    Lesson(
        translatable("Placing"),
        translatable("You build a 4×4 grid of piles, one card at a time. A new pile must touch another along an edge."),
        translatable("Start a new pile with your 8."),
        position("5H", hand="8S", corner="D4"),
        (_starts_a_pile,),
        translatable("Pick an empty cell beside it. Those have blue buttons."),
    ),
    Lesson(
        translatable("Flipping a row"),
        translatable(
            "A card that is the highest or the lowest face-up card in its row turns every other pile in the row over."
        ),
        translatable("Flip three piles with your 8."),
        position("3S 6H 4D \n . 9C .", hand="8H", corner="C4"),
        (_flips(3),),
        translatable("The 8 is higher than the 3, the 6 and the 4. Put it on an empty cell in their row."),
    ),
    Lesson(
        translatable("Row and column"),
        translatable("The column works the same way, in the same move. Face-down piles turn face up."),
        translatable("Get every pile face up with your 7."),
        position(". #4S \n #9D 5C", hand="7H", corner="C3"),
        (_face_up(),),
        translatable("Find a cell that shares a row with one face-down pile and a column with the other."),
    ),
    Lesson(
        translatable("Equal ranks"),
        translatable(
            "A card that lies between the others in a line flips nothing there. Nor does one that equals another."
        ),
        translatable("Start a new pile with your 6, and flip nothing."),
        position("6S 2H \n 9D .", hand="6D", corner="D4"),
        (_starts_a_pile, _flips(0)),
        translatable("Put it on an empty cell in line with the other 6."),
    ),
    Lesson(
        translatable("Stacking"),
        translatable(
            "You may also cover a pile, up to four cards high. That mends a face-down pile, but fills no cell."
        ),
        translatable("Get every pile face up with your 5."),
        position("3Sx4 #10H 8Dx2 \n . 2C . \n . 7H .", hand="5S"),
        (_face_up(),),
        translatable("Cover the face-down pile: the 5 lies between the others in its row and in its column."),
    ),
    Lesson(
        translatable("The limit of four"),
        translatable("With more than four piles face down, you lose. Cells that would do that have red buttons."),
        translatable("Four are down. Make it fewer with your 10."),
        position("#2S 7H #3D \n 5C #4H 6S \n #AD 8C 3H", hand="10S"),
        (_fewer_than_four_down,),
        translatable("Start a new pile in line with two face-down piles."),
    ),
    Lesson(
        translatable("Winning"),
        translatable(
            "You win with 16 piles, all face up. The cards left are your score, so stack as little as you can."
        ),
        translatable("Win with your 5."),
        position("AS 7H 4D 2C \n #6S #3H #9D . \n 8C 2H 10S 9H \n 3D 6C 7S 4S", hand="5H", corner="B3"),
        (_fills_the_grid, _face_up()),
        translatable("Fill the last cell. With no face-up card in its row, the whole row flips."),
    ),
)

# `benchmarks/maxims.py` measures each of these. Teach nothing here that it does not show to help.
STRATEGY = (
    Lesson(
        translatable("Start a pile"),
        translatable(
            "Each card that you stack costs a point. So start a pile whenever that is safe, even if piles turn down."
        ),
        translatable("Place your 8 without giving up a point."),
        position(". 7H . . \n 10C 10D AC 2C \n . 2H . . \n . 2S . .", hand="8S"),
        (_starts_a_pile,),
        translatable("Stacking looks tidy, but costs a point. Any blue button starts a pile safely."),
        translatable("Piles turned down, and that costs nothing yet: a perfect 24 is still possible."),
    ),
    Lesson(
        translatable("High and low"),
        translatable(
            "Keep a high and a low card face up in each line. Most cards then fit between them, and flip nothing there."
        ),
        translatable("Start a pile with your 10, and keep the 2 and the 9 face up."),
        position("2C 5S 4H \n 9S . .", hand="10H", corner="D4"),
        (_starts_a_pile, _face_up("D4", "D5")),
        translatable("A 10 flips any line here. Find an empty cell that is in line with neither the 2 nor the 9."),
        translatable("Any card from 2 to 9 can still go in column D without flipping it."),
    ),
    Lesson(
        translatable("Mind the gaps"),
        translatable(
            "A new pile can turn a face-down pile up for free, but only from a gap in its row or its column. "
            "With no gap in line, mending it takes a stacked card."
        ),
        translatable("Start a pile with your ace, and leave every face-down pile in line with a gap."),
        position(". 5H 10S 2D \n . 8S 10H 4H \n 6H 9H 6C 6D \n . 5S . .", hand="AD", corner="C2"),
        (_starts_a_pile, _down_in_line_with_a_gap),
        translatable("Look for the gap that shares its row with another gap, and its column too."),
        translatable("Both face-down piles can still be turned up without stacking."),
    ),
    Lesson(
        translatable("The last cards"),
        translatable(
            "Near the end, count which next cards would win. Any card flips a line that has no face-up card, "
            "so its gap is a good one to keep for last."
        ),
        translatable("Place your 5 so that any next card wins."),
        position("9S 3H 2D AC \n #2S #8H #9D . \n 8C 7H 3S 10H \n 4D . 6S 5C", hand="5H", corner="B3"),
        (_any_card_wins,),
        translatable("Fill the gap in row 6 now, and leave row 4 face down."),
        translatable("On E4, any card turns row 4 up, and fits between the ace and the 10 in column E."),
    ),
)

LESSONS = RULES + STRATEGY
