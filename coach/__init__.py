"""A Foursquare player that advises and reviews. Its budgets count positions, so one input always gives one answer."""

from coach.advice import Advice, GameOver, advise, best_placement, play_blind
from coach.beam import best_line
from coach.reviews import Review, TurnReview, review
from coach.weights import BadWeights, check_weights

__all__ = [
    "Advice",
    "BadWeights",
    "GameOver",
    "Review",
    "TurnReview",
    "advise",
    "best_line",
    "best_placement",
    "check_weights",
    "play_blind",
    "review",
]
