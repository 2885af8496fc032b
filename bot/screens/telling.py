"""A position and its moves in words."""

from bot.locales import Words
from engine import MAX_DOWN, Board, Card, Cell, Game, Line, Placement, Standing, Suit

# The variation selector keeps phones from drawing a suit as a dark emoji on a dark theme.
_SUITS = {Suit.SPADES: "♠\ufe0e", Suit.HEARTS: "♥\ufe0e", Suit.DIAMONDS: "♦\ufe0e", Suit.CLUBS: "♣\ufe0e"}


def card_name(card: Card) -> str:
    return card.rank_name + _SUITS[card.suit]


def cell_names(cells: tuple[Cell, ...]) -> str:
    return ", ".join(map(str, cells))


def _why(t: Words, line: Line, where: str) -> str:
    match line.standing:
        case Standing.HIGHEST:
            return t("highest in {where}", where=where)
        case Standing.LOWEST:
            return t("lowest in {where}", where=where)
        case Standing.UNRIVALLED:
            return t("no face-up rival in {where}", where=where)
        case Standing.EQUAL:
            return t("equal rank in {where}", where=where)
        case Standing.BETWEEN:
            return t("in between in {where}", where=where)


def effect(t: Words, placement: Placement, *, made: bool = True) -> str:
    """What a placement flipped and why, or what it would flip."""
    named = [
        (placement.row, t("row {number}", number=placement.cell.row)),
        (placement.column, t("column {letter}", letter=placement.cell.letter)),
    ]
    move = {"card": card_name(placement.card), "cell": placement.cell}
    if placement.flipped:
        flips = t.join(f"{cell_names(line.flipped)} ({_why(t, line, where)})" for line, where in named if line.flipped)
        if made:
            return t("{card} on {cell} flipped {flips}.", flips=flips, **move)
        return t("{card} on {cell} would flip {flips}.", flips=flips, **move)
    reasons = ", ".join(_why(t, line, where) for line, where in named if line.standing is not Standing.UNRIVALLED)
    why = f" ({reasons})" if reasons else ""
    if made:
        return t("{card} on {cell} flipped nothing{why}.", why=why, **move)
    return t("{card} on {cell} would flip nothing{why}.", why=why, **move)


def status(t: Words, game: Game, *, stopped: bool = False) -> str:
    return " · ".join(
        [
            *([t("In hand: **{card}**", card=card_name(game.hand))] if game.hand and not stopped else []),
            t.plural("{n} card left", "{n} cards left", game.cards_left),
            t("{down}/{limit} down", down=len(game.board.down), limit=MAX_DOWN),
        ]
    )


def _pile(t: Words, board: Board, cell: Cell) -> str:
    pile = board[cell]
    top = pile.top.rank_name if pile.face_up else t("down")
    return f"{cell}: {top}" if pile.height == 1 else t("{cell}: {top}, {n} high", cell=cell, top=top, n=pile.height)


def rows(t: Words, board: Board) -> list[str]:
    """The piles, a row a line. Suits never matter, so they are left out."""
    numbers = sorted({cell.row for cell in board})
    return ["; ".join(_pile(t, board, cell) for cell in board if cell.row == number) + "." for number in numbers]


def alt_text(t: Words, game: Game) -> str:
    return " ".join([status(t, game).replace("**", "") + ".", *rows(t, game.board)])
