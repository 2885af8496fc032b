"""What the workshop's processes do. Arguments and results are pickled."""

import hmac
import os
import signal
import threading
from contextlib import suppress
from itertools import count
from multiprocessing import parent_process

import coach
from bot.services.codes import code_from
from engine import Cell, Game, deal


def prepare_worker(spare_time_only: bool) -> None:
    """Give way to clicks, leave Ctrl-C to the bot, and never outlive it."""
    # In time, because `coach` loads NumPy only for the first job.
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    if hasattr(os, "nice"):
        os.nice(10)
    # However nice, a process finishes its time slice while a click waits. Only Linux's idle class yields at once.
    if spare_time_only and hasattr(os, "SCHED_IDLE"):
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=follow_parent, daemon=True).start()


def hint(game: Game) -> tuple[Cell, float]:
    advice = coach.advise(game)
    return advice.cell, advice.expected_score


def review(game: Game) -> str:
    return coach.review(game).to_json()


def best_line(code: str) -> tuple[Cell, ...]:
    return tuple(coach.best_line(deal(code)))


def replay(game: Game, theme: str) -> bytes:
    from render import Theme, replay_gif

    return replay_gif(game, theme=Theme(theme))


def daily(secret: str, day: int) -> tuple[str, int]:
    """A day's code and par: the first of its candidates that the coach wins blind, which proves a winning line."""
    for candidate in count():
        code = code_from(hmac.digest(secret.encode(), f"{day}:{candidate}".encode(), "sha256"))
        if (par := coach.play_blind(deal(code)).score) is not None:
            return code, par
    raise AssertionError
