"""Custom IDs: `<format>:<action>:<argument>:…`, up to 100 characters.

Messages outlive releases, so an action keeps its name and its arguments for ever. Add a new one instead.
"""

from enum import StrEnum

FORMAT = "1"


class Action(StrEnum):
    PLAY = "play"
    HELP = "help"
    SHOW = "show"
    PLACE = "place"
    PLACE_AND_LOSE = "lose"
    RESIGN = "resign"
    RESIGN_SURE = "resign!"
    AGAIN = "again"
    RETRY = "retry"
    DEAL = "deal"

    def id(self, *arguments: object) -> str:
        """The custom ID for this action's handler with these arguments. Only the last may hold a colon."""
        return ":".join((FORMAT, self, *(str(int(a) if isinstance(a, bool) else a) for a in arguments)))
