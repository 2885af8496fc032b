"""Slash commands and buttons, a few lines each: call a service, return a screen. Importing a module registers it."""

from bot.commands import coaching, daily, duel, game, learning, rankings, server, settings

__all__ = ["coaching", "daily", "duel", "game", "learning", "rankings", "server", "settings"]
