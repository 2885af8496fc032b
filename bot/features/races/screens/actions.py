"""This feature's buttons, and its refusals in words."""

from bot.chat.screens.actions import Actions
from bot.chat.screens.refusals import explain
from bot.features.races.service.sheet import RaceReason
from bot.locales import translatable


class Action(Actions):
    """The buttons of races. Those on a public message carry the race's ID and that message's number, `part`."""

    RACE_JOIN = "racejoin"
    RACE_LEAVE = "raceleave"
    RACE_START = "racestart"
    RACE_CALL_OFF = "raceoff"
    RACE_CALL_OFF_SURE = "raceoff!"
    RACE_PLAY = "raceplay"
    RACE_NEXT = "racenext"
    RACE_STANDINGS = "racestandings"
    RACE_SHOW = "race"
    RACE_PAGE = "racepage"
    RACE_BEST = "racebest"
    RACE_PRACTISE = "racepractise"
    RACE_NEW = "racenew"
    RACE_BACK = "raceback"
    RACE_TABLE = "racetable"
    RACE_JOIN_NEXT = "racejoinnext"
    RACE_RESUME = "raceresume"
    RACE_JOIN_ALL = "racejoinall"
    RACE_JOIN_TODAY = "racetoday"
    RACE_STOP = "racestop"
    RACE_STOP_SURE = "racestop!"
    RACE_PICK = "racepick"
    RACE_AT = "raceat"


REFUSALS = explain(
    {
        RaceReason.RACE_GONE: translatable("That race is no longer stored. Start a new one with `/race`."),
        RaceReason.RACE_ENDED: translatable("That race has ended. Start a new one with `/race`."),
        RaceReason.RACE_LIMITS: translatable("Give `rounds` from 1 to {rounds}, and `minutes` from 2 to {minutes}."),
        RaceReason.CHANNEL_FULL_OF_RACES: translatable(
            "This channel is at the limit of open races ({limit}). `/race` without options shows them."
        ),
        RaceReason.TOO_MANY_RACES: translatable(
            "You are at the limit of open races ({limit}). Finish one, or call it off."
        ),
        RaceReason.TOO_MANY_HERE: translatable(
            "You are at the limit of open races in one channel ({limit}). Finish one, or call it off."
        ),
        RaceReason.RACE_FULL: translatable("That race is at the limit of players ({limit})."),
        RaceReason.RACE_ELSEWHERE: translatable("That only works in the race’s own channel."),
        RaceReason.ALREADY_RACING: translatable("You are in this race already."),
        RaceReason.NOT_THE_MAKER: translatable(
            "Only whoever created the race, or someone with Manage Server, can do that."
        ),
        RaceReason.RIVAL_HAS_WON: translatable(
            "Another player has won their game, so only someone with Manage Server can call this race off now."
        ),
        RaceReason.RACE_STARTED: translatable(
            "The race has started. If you skip a round, nobody waits for you in the next."
        ),
        RaceReason.TOO_FEW_RACERS: translatable("A race needs at least two players. Wait for someone to tap Join."),
        RaceReason.RACE_NOT_STARTED: translatable("That race has not started yet."),
        RaceReason.ROUND_SPENT: translatable("You have already played this round."),
        RaceReason.NO_BEST_GAME: translatable("That round has no game to show."),
        RaceReason.NOT_YOUR_RACE: translatable("That race is in another server or chat."),
        RaceReason.CANNOT_ANNOUNCE: translatable(
            "I can’t announce the start here. For a set time I must be in the server, with the permissions View "
            "Channel and Send Messages. A voice chat also needs the Connect permission."
        ),
        RaceReason.TIME_NEEDS_SERVER: translatable(
            "In this chat I can’t post by myself, so I can’t start a race at a set time. "
            "Use `/race` without `start` when everyone is here. For a race over a whole day, add `minutes:1440`."
        ),
        RaceReason.NO_NEXT_NIGHT: translatable("That race no longer repeats. Start a new one with `/race`."),
        RaceReason.NIGHTS_OVERLAP: translatable(
            "A repeating race must end before the next one starts. Choose fewer rounds or minutes."
        ),
    }
)
