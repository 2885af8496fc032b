"""The limits on races, and who may make, start or end one."""

from dataclasses import dataclass
from datetime import timedelta

from bot.core.actor import Actor
from bot.core.refusals import Reason, Refusal
from bot.features.races.service.sheet import RaceReason
from data.races import Race, Repeat

MAX_ROUNDS = 5
MIN_MINUTES, USUAL_MINUTES, MAX_MINUTES = 2, 10, 7 * 24 * 60
MAX_RACERS = 100
MAX_IN_A_CHANNEL = 5
MAX_MADE, MAX_MADE_IN_A_CHANNEL = 5, 2


@dataclass(frozen=True, slots=True)
class Channel:
    """What an interaction tells of its channel: the language of public messages, and whether the bot may post."""

    language: str
    can_post: bool


def check_terms(
    actor: Actor, channel: Channel, rounds: int, minutes: int, repeat: Repeat | None, *, timed: bool
) -> None:
    """Refuse a race that cannot be made here, whatever its start."""
    if not (1 <= rounds <= MAX_ROUNDS and MIN_MINUTES <= minutes <= MAX_MINUTES):
        raise Refusal(RaceReason.RACE_LIMITS, rounds=MAX_ROUNDS, minutes=MAX_MINUTES)
    if timed and not actor.server_id:
        raise Refusal(RaceReason.TIME_NEEDS_SERVER)
    if timed and not channel.can_post:
        raise Refusal(RaceReason.CANNOT_ANNOUNCE)
    if repeat:
        actor.managed_server()
        if rounds * timedelta(minutes=minutes) >= repeat.period:
            raise Refusal(RaceReason.NIGHTS_OVERLAP)


def check_channel(actor: Actor, race: Race) -> None:
    """Refuse a tap from another channel, which does not show that the actor may read or write in the race's."""
    if actor.channel_id != race.channel_id:
        raise Refusal(RaceReason.RACE_ELSEWHERE)


def check_room(open_here: list[Race]) -> None:
    if len(open_here) >= MAX_IN_A_CHANNEL:
        raise Refusal(RaceReason.CHANNEL_FULL_OF_RACES, limit=MAX_IN_A_CHANNEL)


def check_makers_room(race: Race, made: list[Race]) -> None:
    if race.maker_id and len(made) >= MAX_MADE:
        raise Refusal(RaceReason.TOO_MANY_RACES, limit=MAX_MADE)
    if race.maker_id and sum(other.channel_id == race.channel_id for other in made) >= MAX_MADE_IN_A_CHANNEL:
        raise Refusal(RaceReason.TOO_MANY_HERE, limit=MAX_MADE_IN_A_CHANNEL)


def is_admin(actor: Actor, race: Race) -> bool:
    """Whether the actor manages the race's own server. A racer can reach a race from any other."""
    return actor.manages_server and race.server_id is not None and actor.server_id == race.server_id


def check_in_charge(actor: Actor, race: Race) -> None:
    if actor.user_id != race.maker_id and not is_admin(actor, race):
        raise Refusal(RaceReason.NOT_THE_MAKER if race.maker_id else Reason.NOT_ADMIN)
