"""This feature's buttons, and its refusals in words."""

from bot.chat.screens.actions import Actions
from bot.chat.screens.refusals import explain
from bot.features.races.service.sheet import RaceReason
from bot.locales import translatable


class Action(Actions):
    """Those that stand on a public message name the race and the message's part."""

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


explain(
    {
        RaceReason.RACE_GONE: translatable("That race is no longer stored. Start a new one with `/race`."),
        RaceReason.RACE_ENDED: translatable("That race has ended. Start a new one with `/race`."),
        RaceReason.RACE_ALONE: translatable(
            "Nobody else can see this chat. Use `/race` in a server or a chat with friends."
        ),
        RaceReason.RACE_LIMITS: translatable(
            "A race has 1 to {rounds} rounds, of 2 to {minutes} minutes (a week) each."
        ),
        RaceReason.CHANNEL_FULL_OF_RACES: translatable(
            "This channel has {limit} races open, which is the limit. `/race` without options shows them."
        ),
        RaceReason.TOO_MANY_RACES: translatable(
            "You have {limit} races open, which is the limit. Finish one, or call it off."
        ),
        RaceReason.RACE_FULL: translatable("That race has {limit} players, which is the limit."),
        RaceReason.RACE_ELSEWHERE: translatable("You can join that race only in its own channel."),
        RaceReason.ALREADY_RACING: translatable("You are in this race already."),
        RaceReason.NOT_RACING: translatable("You are not in this race. Tap Join to take part."),
        RaceReason.NOT_THE_MAKER: translatable("Only the race’s maker, or someone with Manage Server, can do that."),
        RaceReason.MAKER_STAYS: translatable("You made this race, so you can’t leave it. You can call it off."),
        RaceReason.RACE_STARTED: translatable(
            "The race has started. If you sit out a round, nobody waits for you in the next."
        ),
        RaceReason.TOO_FEW_RACERS: translatable("A race needs at least two players. Wait for someone to tap Join."),
        RaceReason.RACE_NOT_STARTED: translatable("That race has not started yet."),
        RaceReason.ROUND_STILL_OPEN: translatable(
            "Round {round} is still open. The next opens when everyone has finished, and at the latest {when}."
        ),
        RaceReason.ROUND_SPENT: translatable("You have had your game of this round."),
        RaceReason.NO_BEST_GAME: translatable("That round has no game to show."),
        RaceReason.NOT_YOUR_RACE: translatable("That race is in another server or chat."),
    }
)
