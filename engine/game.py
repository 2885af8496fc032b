"""A game: a deck, the placements made from it, and how it ends."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from engine.board import GRID, Board, IllegalPlacement, Pile, Placement, Rule
from engine.cards import CARDS, RANKS, Card
from engine.cells import CENTRE, Cell
from engine.deals import checked_deck

BEST_SCORE = len(CARDS) - GRID * GRID


class Outcome(StrEnum):
    WON = "won"
    TOO_MANY_DOWN = "too_many_down"
    STOCK_EMPTY = "stock_empty"
    STUCK = "stuck"


@dataclass(frozen=True, repr=False)
class Game:
    """A position and the moves that led to it. Make one with `start`, `replay` or `arrange`."""

    deck: tuple[Card, ...]
    board: Board
    placed: int
    """How many of the deck's cards lie on the table."""
    moves: tuple[Cell, ...] = ()
    last: Placement | None = None

    @classmethod
    def start(cls, deck: Iterable[Card]) -> "Game":
        """A new game, with the deck's first card on D4."""
        cards = checked_deck(deck)
        return cls(cards, Board({CENTRE: Pile(cards[0], 1, True)}), 1)

    @classmethod
    def replay(cls, deck: Iterable[Card], moves: Iterable[Cell]) -> "Game":
        game, cells = cls.start(deck), tuple(moves)
        board, last, made = game.board, None, 0
        # Every click replays its game, so for speed no `Game` is made for a legal move that does not end it.
        with suppress(IllegalPlacement):
            for card, cell in zip(game.deck[1:], cells, strict=False):
                if not isinstance(cell, Cell):
                    break
                after = board.after(placement := board.effect(card, cell))
                if after.overturned or after.complete:
                    break
                board, last, made = after, placement, made + 1
        game = cls(game.deck, board, 1 + made, cells[:made], last)
        for cell in cells[made:]:
            game = game.place(cell)
        return game

    @classmethod
    def arrange(cls, piles: Mapping[Cell, Pile], *cards: Card) -> "Game":
        """A lesson's or a puzzle's position, with its next cards. Spare cards fill the piles and the stock."""
        tops = [pile.top for pile in piles.values()]
        spare = [card for card in CARDS if card not in tops and card not in cards]
        covered = sum(pile.height - 1 for pile in piles.values())
        deck = checked_deck([*spare[:covered], *tops, *cards, *spare[covered:]])
        return cls(deck, Board(piles), covered + len(tops))

    @cached_property
    def outcome(self) -> Outcome | None:
        if decided := self._outcome_on_the_table():
            return decided
        card = self.deck[self.placed]
        if all(self.board.loses(self.board.effect(card, cell)) for cell in self._open_cells):
            return Outcome.STUCK
        return None

    def _outcome_on_the_table(self) -> Outcome | None:
        """The outcomes that do not depend on the next card."""
        if self.board.complete:
            return Outcome.WON
        if self.board.overturned:
            return Outcome.TOO_MANY_DOWN
        if self.placed == len(self.deck):
            return Outcome.STOCK_EMPTY
        return None

    @cached_property
    def _open_cells(self) -> tuple[Cell, ...]:
        return self.board.open_cells()

    @property
    def score(self) -> int | None:
        return self.cards_left if self.outcome is Outcome.WON else None

    @property
    def hand(self) -> Card | None:
        """The card to place; None once the game is over."""
        return None if self.outcome else self.deck[self.placed]

    @property
    def stuck_card(self) -> Card | None:
        """The card that had no safe cell, if that is how the game ended."""
        return self.deck[self.placed] if self.outcome is Outcome.STUCK else None

    @property
    def drawn(self) -> tuple[Card, ...]:
        """The cards that the player has seen, in order."""
        return self.deck[: self.placed + (self._outcome_on_the_table() is None)]

    @property
    def cards_left(self) -> int:
        """The size of the stock, without the card in hand. This is the score if that card wins."""
        return len(self.deck) - len(self.drawn)

    def ranks_left(self) -> dict[int, int]:
        """How many of each rank the stock holds, counted from the cards seen."""
        seen = Counter(card.rank for card in self.drawn)
        return {rank: len(CARDS) // len(RANKS) - seen[rank] for rank in RANKS}

    def placements(self) -> tuple[Cell, ...]:
        """The legal cells in reading order, losing ones included."""
        return () if self.outcome else self._open_cells

    def safe_placements(self) -> tuple[Cell, ...]:
        """The placements that do not lose at once. A game in progress always has one."""
        return tuple(cell for cell in self.placements() if cell not in self.losing_placements)

    @cached_property
    def losing_placements(self) -> frozenset[Cell]:
        """The legal cells that would end the game with too many piles down."""
        return frozenset(cell for cell in self.placements() if self.board.loses(self.preview(cell)))

    def preview(self, cell: Cell) -> Placement:
        """What the card in hand would do on the cell. Unlike `place`, it draws no further card."""
        if self.hand is None:
            raise IllegalPlacement(cell, Rule.GAME_OVER)
        return self.board.effect(self.hand, cell)

    def place(self, cell: Cell) -> "Game":
        """Return the game after the card in hand goes on the cell, or raise `IllegalPlacement`."""
        if not isinstance(cell, Cell):
            raise TypeError(f"place takes a Cell, not {type(cell).__name__}. Use Cell.parse to read text.")
        board = self.board.after(placement := self.preview(cell))
        return Game(self.deck, board, self.placed + 1, (*self.moves, cell), placement)

    def positions(self) -> Iterator["Game"]:
        """Every position from the start to this one, of a game that `start` or `replay` made."""
        game = Game.start(self.deck)
        yield game
        for cell in self.moves:
            game = game.place(cell)
            yield game

    def __repr__(self) -> str:
        """Leaves out the stock, so that a log line or a traceback cannot give a sealed deal away."""
        return f"<Game {self.board!r} hand={self.hand} cards_left={self.cards_left} outcome={self.outcome}>"
