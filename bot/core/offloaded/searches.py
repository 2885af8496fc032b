"""What the workers' processes do. Arguments and results are pickled.

Pass a worker these functions and not the coach's own: naming one of those loads NumPy in the bot's process.
"""

import hmac
from itertools import count

import coach
from bot.core.codes import code_from
from coach.account import TurnReview
from coach.facts import Advice
from engine import Cell, Game, deal


def hint(game: Game) -> Advice:
    return coach.advise(game)


def review(game: Game, stored: str | None) -> str:
    """A game's review as JSON. A `stored` review keeps its figures, and only has reasons added."""
    return (coach.with_reasons(game, coach.Review.from_json(stored)) if stored else coach.review(game)).to_json()


def review_move(before: Game, cell: Cell) -> TurnReview:
    return coach.review_move(before, cell)


def coach_game(code: str) -> Game:
    return coach.play_blind(deal(code))


def best_line(code: str) -> tuple[Cell, ...]:
    return tuple(coach.best_line(deal(code)))


def replay(game: Game, theme: str) -> bytes:
    from render.board import replay_gif
    from render.themes import Theme

    return replay_gif(game, theme=Theme(theme))


def daily(secret: str, day: int) -> tuple[str, int]:
    """A day's code and par: the first of its candidates that the coach wins blind, which proves a winning line."""
    for candidate in count():
        code = code_from(hmac.digest(secret.encode(), f"{day}:{candidate}".encode(), "sha256"))
        if (par := coach_game(code).score) is not None:
            return code, par
    raise AssertionError
