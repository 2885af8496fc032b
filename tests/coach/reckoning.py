"""What the coach counts, worked out again on `engine` alone."""

from engine import Card, Suit


def replies(board, rank):
    boards = (board.after(board.effect(Card(rank, Suit.SPADES), cell)) for cell in board.open_cells())
    return [reply for reply in boards if not reply.overturned]


def can_win(board, unseen, cards):
    """Whether some order of the unseen cards wins within so many."""
    if board.complete or not cards or 16 - len(board) > cards:
        return board.complete
    return any(
        can_win(reply, {**unseen, rank: count - 1}, cards - 1)
        for rank, count in unseen.items()
        if count
        for reply in replies(board, rank)
    )


def out_of_reach(board):
    return [pile for pile in board.down if sum(c.row == pile.row or c.column == pile.column for c in board) == 7]
