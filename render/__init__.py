"""A game in, image bytes out. Every function is safe to call from any thread."""

from render.board import board_png, replay_gif, warm_up
from render.charts import expectation_png, scores_png
from render.font import MissingFont
from render.pairs import choice_png, pair_png
from render.podium import Prize, champion_png, podium_png
from render.themes import Theme

__all__ = [
    "MissingFont",
    "Prize",
    "Theme",
    "board_png",
    "champion_png",
    "choice_png",
    "expectation_png",
    "pair_png",
    "podium_png",
    "replay_gif",
    "scores_png",
    "warm_up",
]
