"""Reviews finished games while the coach is idle."""

from bot.scheduling.source import Source

SOURCES: list[type[Source]] = []
