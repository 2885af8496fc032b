"""A Foursquare player that advises and reviews. Its budgets count positions, so one input always gives one answer."""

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
        """NumPy is loaded at first use. The bot's own process only reads reviews, and is spared its 14 MB."""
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
