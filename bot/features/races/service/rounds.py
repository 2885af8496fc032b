"""How a race moves from one stage to the next. Each function runs in a transaction that holds the race's lock."""

import hashlib
from dataclasses import replace
from datetime import datetime, timedelta

from bot.core import codes
from bot.core.actor import Actor
from bot.core.venues import allows_public
from bot.features.races.service.sheet import sheet_of
from data import Session, games, outbox, races, servers, timers
from data.races import DEADLINE, RACE_MESSAGE, Race, RaceStage, Round

_SHORTEST_LOBBY = timedelta(hours=1)
CLOCK_SLACK = timedelta(minutes=10)
"""A deadline that is this much further off than its stage lasts was set by a clock that was ahead."""


def time_allowed(stage: RaceStage, minutes: int) -> timedelta:
    """A lobby lasts as long as one of its rounds, and at least an hour."""
    return max(timedelta(minutes=minutes), _SHORTEST_LOBBY if stage is RaceStage.LOBBY else timedelta())


def _misplaced(race: Race, now: datetime) -> bool:
    return race.due_at is not None and race.due_at > now + time_allowed(race.stage, race.minutes) + CLOCK_SLACK


def is_due(race: Race, now: datetime) -> bool:
    """Whether the time alone calls for `settle`."""
    return race.due_at is not None and (race.due_at <= now or _misplaced(race, now))


async def save(session: Session, race: Race) -> Race:
    await races.put(session, race)
    timers.wake(session, DEADLINE.of(race.id))
    await outbox.outdate(session, race.key)
    return race


async def open_round(session: Session, race: Race, now: datetime) -> Race:
    """A round's time runs from now, so downtime never uses up a round that nobody could play."""
    number = race.round + 1
    await races.put_round(session, Round(race.id, number, codes.fresh_code()))
    due_at = now + timedelta(minutes=race.minutes)
    return await save(session, replace(race, stage=RaceStage.RUNNING, round=number, due_at=due_at))


async def end(session: Session, race: Race, stage: RaceStage, now: datetime) -> Race:
    """A game that is still going can be finished, and keeps its deal sealed until then."""
    for round_ in await races.rounds(session, race.id):
        if round_.closed_at is None:
            await races.put_round(session, replace(round_, closed_at=now, spent=""))
    await outdate_earlier(session, race)
    return await save(session, replace(race, stage=stage, due_at=None))


async def outdate_earlier(session: Session, race: Race) -> None:
    """Have the messages edited that stayed behind with a round's result."""
    for round_ in await races.rounds(session, race.id):
        if round_.part is not None:
            await outbox.outdate(session, RACE_MESSAGE.of(race.id, round_.part))


async def _may_post(session: Session, race: Race) -> bool:
    there = Actor(0, "", race.channel_id, race.server_id, race.parent_id)
    return race.can_post and allows_public(await servers.get(session, race.server_id), there)


async def settle(session: Session, race: Race, now: datetime) -> Race:
    """Let a lobby lapse, or close a round, if the time has come. A round with a game still going stays open."""
    if race.due_at is None:
        return race
    overdue = race.due_at <= now
    if _misplaced(race, now):
        due_at = now + time_allowed(race.stage, race.minutes)
        for record in await races.going(session, race):
            await games.set_deadline(session, record.id, due_at)
        race = await save(session, replace(race, due_at=due_at))
    if race.stage is RaceStage.LOBBY:
        return await end(session, race, RaceStage.LAPSED, now) if overdue else race
    sheet = await sheet_of(session, race)
    if any(sheet.run(racer) or not overdue for racer in sheet.awaited):
        return race
    closed = replace(sheet.rounds[-1], closed_at=now, spent="")
    if await _may_post(session, race):
        # The standings go to the foot of the channel, where people are looking.
        await outbox.outdate(session, race.key)
        closed, race = replace(closed, part=race.part), replace(race, part=race.part + 1)
        await outbox.post(session, race.key, race.channel_id)
    await races.put_round(session, closed)
    if race.round < race.rounds:
        return await open_round(session, race, now)
    return await end(session, race, RaceStage.OVER, now)


def mark(round_: Round, user_id: int) -> str:
    """Stops a second go at a deal after a deletion. One in 65,536 people has the same, so it identifies nobody."""
    return hashlib.sha256(f"{round_.code}:{user_id}".encode()).hexdigest()[:4]


async def remove_erased(session: Session, race: Race, user_id: int, now: datetime) -> None:
    """Take a player who is deleting their data out of an open race, which goes on without them."""
    if await races.game_of(session, race, user_id):
        round_ = (await races.rounds(session, race.id))[-1]
        await races.put_round(session, replace(round_, spent=f"{round_.spent} {mark(round_, user_id)}".strip()))
    await races.remove_racer(session, race.id, user_id)
    if others := await races.racers_of(session, race.id):
        maker_id = others[0].user_id if race.maker_id == user_id else race.maker_id
        await outdate_earlier(session, race)
        await settle(session, await save(session, replace(race, maker_id=maker_id)), now)
    else:
        await end(session, replace(race, maker_id=None), RaceStage.CALLED_OFF, now)
