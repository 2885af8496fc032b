"""Slash commands and buttons, a few lines each: call a service, return a screen."""

from bot.commands import game
from bot.commands.routing import Tree, clicked

__all__ = ["Tree", "clicked", "game"]
