"""A position and its moves in words."""

from functools import lru_cache

from bot.locales import Words, translatable
from data.games import GameRecord, Result
from engine import BEST_SCORE, MAX_DOWN, MAX_HEIGHT, Board, Card, Cell, Game, Placement, Standing, Suit

# The variation selector keeps phones from drawing a suit as a dark emoji on a dark theme.
_SUITS = {Suit.SPADES: "♠\ufe0e", Suit.HEARTS: "♥\ufe0e", Suit.DIAMONDS: "♦\ufe0e", Suit.CLUBS: "♣\ufe0e"}


def card_name(card: Card) -> str:
    return card.rank_name + _SUITS[card.suit]


def cell_names(cells: tuple[Cell, ...]) -> str:
    return ", ".join(map(str, cells))


_ROW_FLIPS = {
    Standing.HIGHEST: translatable("Highest in its row."),
    Standing.LOWEST: translatable("Lowest in its row."),
    Standing.UNRIVALLED: translatable("The only card face up in its row."),
}
_COLUMN_FLIPS = {
    Standing.HIGHEST: translatable("Highest in its column."),
    Standing.LOWEST: translatable("Lowest in its column."),
    Standing.UNRIVALLED: translatable("The only card face up in its column."),
}


def _reasons(t: Words, placement: Placement) -> list[str]:
    row, column = placement.row, placement.column
    if placement.flipped:
        return [t(said[line.standing]) for line, said in ((row, _ROW_FLIPS), (column, _COLUMN_FLIPS)) if line.flipped]
    if Standing.EQUAL in (row.standing, column.standing):
        return [t("A tie is neither highest nor lowest.")]
    return [t("It is neither highest nor lowest.")] if Standing.BETWEEN in (row.standing, column.standing) else []


def effect(t: Words, placement: Placement, *, made: bool = True, why: bool = False) -> str:
    """What a placement flipped, or would flip. `why` adds the rule, for someone who is still learning it."""
    if not placement.flipped:
        said = translatable("{card} on {cell} flipped nothing." if made else "{card} on {cell} would flip nothing.")
    else:
        said = translatable("{card} on {cell} flipped {cells}." if made else "{card} on {cell} would flip {cells}.")
    said = t(said, card=card_name(placement.card), cell=placement.cell, cells=cell_names(placement.flipped))
    return " ".join([said, *_reasons(t, placement)]) if why else said


def too_many_down(t: Words, board: Board) -> str:
    n = len(board.down)
    return t.plural("{n} pile is face down; four is the limit.", "{n} piles are face down; four is the limit.", n)


def would_lose(t: Words, game: Game, cell: Cell) -> str:
    return t.plural(
        "⚠️ **{cell} loses the game:** {n} pile would be face down.",
        "⚠️ **{cell} loses the game:** {n} piles would be face down.",
        len(game.board.after(game.preview(cell)).down),
        cell=cell,
    )


def best_possible(game: Game) -> int:
    """The best score that is still possible. It is negative if too few cards are left to fill the grid."""
    return game.cards_left + 1 - max(game.board.gaps, 1)


def status(t: Words, game: Game, *, spoken: bool = False) -> str:
    """The card in hand, and the score that it can still lead to.

    `spoken` adds what the picture shows of the stock and the piles down, and suits a screen reader.
    """
    hand, down, best = game.hand, len(game.board.down), best_possible(game)
    if spoken or hand is None:
        said = [
            t("In hand: {card}", card=hand.rank_name) if hand else None,
            t.plural("{n} card left", "{n} cards left", game.cards_left),
            t("{down} face down (limit {limit})", down=down, limit=MAX_DOWN),
            t("best possible {score}", score=best) if hand and best >= 0 else None,
        ]
        return ", ".join(filter(None, said))
    card, score = f"**{card_name(hand)}**", f"**{best}**"
    turn = t("In hand: {card}", card=card)
    if best >= 0:
        # A move costs a point unless it brings the grid nearer to full and leaves a cell for the winning card.
        spent = game.last and (game.board[game.last.cell].height > 1 or not game.board.gaps)
        turn += " · " + t("best possible {score}", score=score) + (" (−1)" if spent else "")
    return turn


# Every click describes every pile, and a few hundred phrases cover nearly all of them.
@lru_cache(maxsize=2048)
def _pile(t: Words, cell: Cell, rank: str | None, height: int, face_up: bool) -> str:
    top = rank if face_up else t("{rank} face down", rank=rank) if rank else t.in_context("a pile", "down")
    tall = t.in_context("a pile", "full") if height == MAX_HEIGHT else t("{height} cards", height=height)
    return f"{cell}: {top}" if height == 1 else f"{cell}: {top}, {tall}"


def rows(t: Words, board: Board, memory_aid: bool = False) -> list[str]:
    """The piles, a row a line. Suits never matter, so they are left out."""
    by_row: dict[int, list[str]] = {}
    for cell in board:
        top, height, face_up = board[cell]
        rank = top.rank_name if face_up or memory_aid else None
        by_row.setdefault(cell.row, []).append(_pile(t, cell, rank, height, face_up))
    return ["; ".join(piles) + "." for piles in by_row.values()]


def choices(t: Words, game: Game) -> list[str]:
    """Where a new pile can safely go, and which cells lose."""
    empty = tuple(cell for cell in game.safe_placements() if cell not in game.board)
    losing = tuple(sorted(game.losing_placements))
    return [
        *([t("Open for a new pile: {cells}.", cells=cell_names(empty))] if empty else []),
        *([t("Would lose: {cells}.", cells=cell_names(losing))] if losing else []),
    ]


def ranks_left(t: Words, game: Game) -> str:
    counts = (f"{count}× {'A' if rank == 1 else rank}" for rank, count in game.ranks_left().items() if count)
    return t("In the stock: {ranks}.", ranks=", ".join(counts) or "–")


def outcome(t: Words, score: int | None) -> str:
    """The heading of a game that was played to its end. A score of None is a loss."""
    if score is None:
        return t("Lost · score 0")
    if score == BEST_SCORE:
        # Translators: "Perfect" is the name of the highest score, 24.
        return t("🌟 Perfect · score {score}", score=score)
    return t("Won · score {score}", score=score)


def result(t: Words, record: GameRecord) -> str:
    """How a game stands, in a word or two. A full grid is not called won, since it may have lost to another one."""
    match record.result:
        case None:
            return t("unfinished")
        case Result.WON:
            return t("score {score}", score=record.score)
        case Result.RESIGNED:
            return t("resigned") if record.kind.ranked else t("abandoned")
        case Result.EXPIRED:
            return t("expired")
        case Result.FORFEITED:
            return t("lost by hint or undo")
    return t("lost")
