"""A computer player that advises and reviews. Searches count positions and not time, so they are repeatable."""

from importlib import import_module
from typing import TYPE_CHECKING

from coach.account import Review

if TYPE_CHECKING:
    from coach.advice import best_placement, play_blind
    from coach.beam import best_line
    from coach.reasons import advise
    from coach.reviews import review, review_move, with_reasons
    from coach.weights import BadWeights
else:

    def __getattr__(name: str) -> object:
        """Import a name at its first use, so that a process that only reads reviews never loads NumPy's 14 MB."""
        # The beam search comes last, because it alone loads `numpy.random`.
        for module in ("advice", "reasons", "reviews", "weights", "beam") if name in __all__ else ():
            if found := getattr(import_module(f"coach.{module}"), name, None):
                globals()[name] = found
                return found
        raise AttributeError(f"module 'coach' has no attribute {name!r}")


__all__ = [
    "BadWeights",
    "Review",
    "advise",
    "best_line",
    "best_placement",
    "play_blind",
    "review",
    "review_move",
    "with_reasons",
]
