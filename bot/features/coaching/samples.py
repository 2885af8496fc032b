"""One of each of this feature's screens, for `foursquare doctor`."""

from bot.chat.rehearsal import Rehearsal, Samples
from bot.chat.screens.actions import Link
from engine import Game, deal

_DEAL = "practice"
_MOVES_TO_REVIEW = 4


async def screens(run: Rehearsal) -> Samples:
    board, game = await run.command("play", deal=_DEAL), Game.start(deal(_DEAL))
    for _ in range(_MOVES_TO_REVIEW):
        game = game.place(cell := min(game.safe_placements()))
        board = await run.press(board, "place", f":{cell}")
    yield "A question", (question := await run.press(board, "resign"))
    yield "A game given up", await run.press(question, "resign!")
    yield "A review", (review := await run.command("review"))
    yield "A review's moves", (moves := await run.press(review, "moves"))
    yield "A reviewed move", await run.press(moves, "step")
    assert board.game
    yield "A replay", await run.click(Link.REPLAY.id(board.game.game_id, False))
