"""A race's public messages and its deadlines."""

from bot.scheduling.source import Source

SOURCES: list[type[Source]] = []
