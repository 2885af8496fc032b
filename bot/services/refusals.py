"""Why a request changes nothing."""

from enum import Enum

from bot.locales import translatable


class BaseReason(Enum):
    """A reason's value is what the player reads, and its name is the outcome in the metrics."""


class Reason(BaseReason):
    NO_GAME = translatable("You have no game going here. Start one with `/play`.")
    GAME_GONE = translatable("That game is no longer stored. Start a new one with `/play`.")
    NOT_YOURS = translatable("That is someone else’s game. Start your own with `/play`.")
    BUTTONS_ONLY = translatable(
        "The last board that I showed you takes only its buttons, so nothing changed. Tap a cell there, or go back to "
        "your game with `/play`, `/daily` or `/history`."
    )
    EXPORT_UNDER_WAY = translatable(
        "Your export is still being made. It will come as the answer to your first request."
    )
    EXPORT_TOO_LARGE = translatable(
        "Your data is more than the {megabytes} MB that Discord lets me send, even compressed. "
        "Ask the bot’s host for a copy."
    )
    UNREADABLE_CELL = translatable("I can’t read {typed} as a cell. Type a column A–G and a row 1–7, such as `E4`.")
    TOUCHES_NO_PILE = translatable("{cell} touches no pile. A new pile must share an edge with another.")
    OUTSIDE_GRID = translatable("{cell} is too far out: all piles must fit in four rows and four columns.")
    PILE_FULL = translatable("The pile on {cell} is full: it has four cards.")
    BAD_CODE = translatable("A deal code is any text of 1 to {limit} characters.")
    SEALED = translatable("That deal is sealed while someone can still play it for a result.")
    UNKNOWN_BUTTON = translatable("Sorry, I don’t know that one. `/play` shows your game, and `/help` the rest.")
    TOO_FAST = translatable("That’s a lot of taps! Please slow down for a moment. This one changed nothing.")
    BUSY = translatable("I’m very busy right now, so nothing changed. Please try again in a few seconds.")
    RESTARTING = translatable("I’m restarting, so nothing changed. Please try again in a minute.")
    NEEDS_SERVER = translatable("That belongs to a server, so it only works in one. Your own figures are in `/stats`.")
    NOT_ADMIN = translatable("That needs the Manage Server permission.")
    UNKNOWN_ZONE = translatable("I know no time zone for {typed}. Try a large city near you, a country, or `UTC+2`.")
    UNREADABLE_TIME = translatable("I can’t read {typed} as a time. Type one such as `9:00` or `18:30`.")
    ATTEMPT_SPENT = translatable("You have had your attempt at today’s daily. The next one opens {when}.")
    UNREADABLE_DATE = translatable(
        "I can’t read {typed} as a date. Type a daily’s number, `yesterday`, `4 March` or `2026-03-04`."
    )
    NO_SUCH_DAILY = translatable("There is no such daily. They run from #1, on 1 January 2026, to today’s #{today}.")
    DAILY_TO_COME = translatable("Daily #{day} opens {when}.")
    DAILY_SEALED = translatable("Daily #{day} is still being played in some time zones. It opens for practice {when}.")
    NO_HELP = translatable("Dailies, duels and races have no hints or undo. You can review the game once it is over.")
    COACH_BUSY = translatable("The coach has a long queue, so nothing changed. Please try again in a minute.")
    COACH_HAS_JOB = translatable("The coach is still working on your last request. Try again when that is done.")
    NOTHING_TO_REVIEW = translatable("You have no finished game to review yet.")
    PICK_A_GAME = translatable("Pick a game from the list, or leave it out to review your latest.")
    STILL_GOING = translatable("That game is still going. You can look back on it once it is over.")
    DUEL_SELF = translatable("You can’t duel yourself. A duel needs someone else.")
    DUEL_BOT = translatable("Bots don’t duel. To measure yourself against the coach, try to beat the par in `/daily`.")
    DUEL_ALONE = translatable("Nobody else can see this chat. Use `/duel` in a server or a chat with a friend.")
    DUEL_GONE = translatable("That duel is no longer stored. Start a new one with `/duel`.")
    NOT_YOUR_DUEL = translatable("That duel is between other players. Start your own with `/duel`.")
    TOO_MANY_DUELS = translatable(
        "You have {limit} duels open, which is the limit. Withdraw a challenge, or finish a duel from `/history`."
    )


class Refusal(Exception):
    def __init__(self, reason: BaseReason, **details: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details
