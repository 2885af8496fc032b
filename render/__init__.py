"""Turns games into pictures. Every function is safe to call from any thread."""

from render.board import board_png

__all__ = ["board_png"]
