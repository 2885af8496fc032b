"""Sends reminders of the daily."""

from bot.scheduling.source import Source

SOURCES: list[type[Source]] = []
