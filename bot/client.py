"""The name under which other programs import the bot."""

from bot.hosting.client import FoursquareBot

__all__ = ["FoursquareBot"]
