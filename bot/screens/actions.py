"""Custom IDs: `<format>:<action>:<argument>:…`, up to 100 characters.

Messages outlive releases, so an action keeps its name and its arguments for ever. Add a new one instead.
"""

from enum import StrEnum

FORMAT = "1"


class CustomId(StrEnum):
    """The base of every list of actions."""

    def id(self, *arguments: object) -> str:
        """The custom ID for this action's handler with these arguments. Only the last may hold a colon."""
        return ":".join((FORMAT, self, *(str(int(a) if isinstance(a, bool) else a) for a in arguments)))


class Action(CustomId):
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
    REPLACE = "replace"
    PLACE_PREVIEWED = "place!"

    HINT = "hint"
    HINT_AND_FORFEIT = "hint!"
    UNDO = "undo"
    UNDO_AND_FORFEIT = "undo!"
    REVIEW = "review"
    STEP = "step"
    REPLAY = "replay"
    BEST_LINE = "line"

    DAILY = "daily"
    PAST_DAILY = "past"
    SHARE = "share"

    RANKING = "rank"
    RANKING_BOARD = "rankboard"
    RANKING_PERIOD = "rankperiod"
    HISTORY = "history"
    REOPEN = "open"

    DUEL = "duel"
    DUEL_ACCEPT = "accept"
    DUEL_CALL_OFF = "calloff"
    DUEL_PLAY = "duelplay"
    REMATCH = "rematch"

    TUTORIAL = "tutorial"
    LESSON = "lesson"
    LESSON_ANSWER = "answer"

    DECK = "deck"
    LANGUAGE = "language"
    SWITCH = "switch"
    DELETE = "delete!"
    KEEP = "keep"

    SERVER = "server"
    ZONE_FORM = "zone?"
    ZONE_SEARCH = "zonesearch"
    ZONE = "zone"
    TIME_FORM = "time?"
    TIME = "time"
    PUBLIC_CHANNELS = "public"
    POST_CHANNEL = "post"
    SERVER_LANGUAGE = "serverlanguage"
    HIDE = "hide"
    UNHIDE = "unhide"
    SEASON = "season"
    SEASON_SURE = "season!"
