"""One round of a race."""

from bot.services.modes.mode import Mode
from data.games import Kind


class RaceMode(Mode):
    kind = Kind.RACE
