"""How a race moves from one stage to the next. Each function runs in a transaction that holds the race's lock."""

import hashlib
from dataclasses import replace
from datetime import datetime, timedelta

from bot.core import calendar, codes, lifecycle
from bot.core.actor import Actor
from bot.core.venues import allows_public
from bot.features.races.service.nights import MAX_AHEAD, MISSES_ALLOWED, next_post, next_start, repeats_on
from bot.features.races.service.sheet import Sheet, sheet_of
from data import Session, games, outbox, race_rounds, races, servers, timers
from data.day_tables import TABLE_MESSAGE
from data.outbox import State
from data.race_rounds import Round
from data.race_wins import WINNERS
from data.races import DEADLINE, MEMBERSHIP_CHECK, RACE_NOTE, Race, RaceStage
from data.timers import Key

MIN_RACERS = 2
_SHORTEST_LOBBY = timedelta(hours=1)
_SHORTEST_WAIT = timedelta(seconds=2)
CLOCK_SLACK = timedelta(minutes=10)
"""If a deadline is this much further off than its stage can last, it was set while the clock was ahead."""


def lobby_time(minutes: int) -> timedelta:
    """How long a lobby waits for Start, or for a bot that was down at its set time: a round, and at least an hour."""
    return max(timedelta(minutes=minutes), _SHORTEST_LOBBY)


def _time_allowed(race: Race) -> timedelta:
    if race.stage is not RaceStage.LOBBY:
        return timedelta(minutes=race.minutes)
    return MAX_AHEAD if race.starts_at else lobby_time(race.minutes)


def _misplaced(race: Race, now: datetime) -> bool:
    return race.due_at is not None and race.due_at > now + _time_allowed(race) + CLOCK_SLACK


def is_due(race: Race, now: datetime) -> bool:
    """Whether the time alone calls for `advance`."""
    return race.due_at is not None and ((race.post_at or race.due_at) <= now or _misplaced(race, now))


async def save(session: Session, race: Race) -> Race:
    await races.put(session, race)
    timers.wake(session, DEADLINE.of(race.id))
    if race.repeat and race.stage is RaceStage.LOBBY:
        timers.wake(session, MEMBERSHIP_CHECK.of(race.id))
    if race.starts_at and race.server_id and race.round <= 1:
        day = calendar.today(race.starts_at, (await servers.get(session, race.server_id)).zone)
        await outbox.outdate(session, TABLE_MESSAGE.of(race.server_id, day))
    await outbox.outdate(session, race.key)
    return race


async def restart_clock(session: Session, race: Race, now: datetime) -> Race:
    """Give the lobby or the round its full time from now. The caller stores the race."""
    due_at = now + _time_allowed(race)
    if race.stage is RaceStage.LOBBY and race.starts_at:
        due_at = next_start(race, now) if race.repeat else due_at
        race = replace(race, starts_at=due_at)
        race = replace(race, post_at=next_post(race, now))
    for record in await race_rounds.going(session, race):
        await games.set_deadline(session, record.id, due_at)
    return replace(race, due_at=due_at)


async def unannounced(session: Session, race: Race) -> bool:
    """Whether the post that announces the open round is still to go out."""
    return race.stage is RaceStage.RUNNING and await is_unsent(session, race.key)


async def is_unsent(session: Session, key: Key) -> bool:
    message = await outbox.get(session, key)
    return message is not None and message.state is State.UNSENT


async def _move_down(session: Session, race: Race) -> Race:
    """Move the race to a new message if the bot may post. People look at the newest, and only a new one can ping."""
    if not await _may_post(session, race):
        return race
    await outbox.outdate(session, race.key)
    race = replace(race, part=race.part + 1)
    await outbox.post(session, race.key, race.channel_id)
    return race


async def start(session: Session, race: Race, now: datetime) -> Race:
    return await _open_round(session, await _move_down(session, replace(race, post_at=None)), now)


async def _open_round(session: Session, race: Race, now: datetime) -> Race:
    """Open the next round. Its time runs from now, so downtime never uses up a round that nobody could play."""
    race = replace(race, stage=RaceStage.RUNNING, round=race.round + 1, due_at=now + timedelta(minutes=race.minutes))
    await race_rounds.put(session, Round(race.id, race.round, codes.fresh_code()))
    await _tell_by_dm(session, race, now)
    return await save(session, race)


async def _tell_by_dm(session: Session, race: Race, now: datetime, *, everyone: bool = False) -> None:
    """Send the race's news by DM to the hidden racers, whom no post pings, or to `everyone` if there is no post."""
    sheet = await sheet_of(session, race)
    for racer in sheet.to_ping(now):
        if everyone or racer.user_id in sheet.hidden:
            await outbox.notify(session, RACE_NOTE.of(racer.user_id, race.id), racer.user_id)


async def end(session: Session, race: Race, stage: RaceStage, now: datetime) -> Race:
    """End a race, and open its next night. A game that is going can be finished, and its deal is sealed until then."""
    for round_ in await race_rounds.of_race(session, race.id):
        if round_.closed_at is None:
            await race_rounds.put(session, replace(round_, closed_at=now, spent=""))
    quiet = {RaceStage.LAPSED: race.quiet + 1, RaceStage.OVER: 0}.get(stage, race.quiet)
    race = await save(session, replace(race, stage=stage, due_at=None, post_at=None, quiet=quiet))
    timers.wake(session, WINNERS.of(race.id))
    if repeats_on(race):
        await open_lobby(session, race, next_night(race, now))
    return race


async def fall_through(session: Session, race: Race, stage: RaceStage, now: datetime, by: Actor | None = None) -> Race:
    """End a race without a result. If it was waiting for a set time, those who had joined are told.

    They are told by DM if the bot may not post, or if the race is ended `by` someone who may not write in its channel.
    """
    moved, is_awaited = race, race.starts_at and not race.round and await races.racers_of(session, race.id)
    if is_awaited and (by is None or by.may_write_in(race.channel_id)):
        moved = await _move_down(session, race)
    ended = await end(session, moved, stage, now)
    await _tell_by_dm(session, ended, now, everyone=ended.part == race.part)
    return ended


def next_night(race: Race, now: datetime) -> Race:
    """An empty lobby with the terms of an earlier night, which is to be posted at once."""
    # The next night may take the time of a night that was called off, but only if the series is being resumed.
    starts_at = next_start(race, now if race.stopped and not race.is_open else max(now, race.starts_at or now))
    night = 1 if race.ended_season else race.night + (race.stage is RaceStage.OVER)
    lobby = replace(race, stage=RaceStage.LOBBY, round=0, part=0, night=night, stopped=False, post_at=now)
    return replace(lobby, id=lifecycle.fresh_id(), made_at=now, starts_at=starts_at, due_at=starts_at)


async def open_lobby(session: Session, race: Race, lobby: Race) -> Race:
    """Store the lobby that follows a night, with all who joined every night. Only a held night can be missed."""
    await save(session, lobby)
    played = {run.user_id for run in await race_rounds.runs(session, race.id)}
    was_held = race.round > 0 and race.stage is not RaceStage.CALLED_OFF
    for racer in await races.racers_of(session, race.id):
        left = MISSES_ALLOWED if racer.user_id in played else racer.misses_left - was_held
        if racer.misses_left and left:
            await races.add_racer(session, replace(racer, race_id=lobby.id, joined_in=0, misses_left=left))
    return lobby


async def _post_lobby(session: Session, race: Race, now: datetime) -> Race:
    """Post a lobby at the foot of its channel, but never before the last message of the night before."""
    assert race.due_at
    before = await races.night_before(session, race)
    if before and await is_unsent(session, before.key):
        return await save(
            session, replace(race, post_at=min(race.due_at, now + max(now - race.made_at, _SHORTEST_WAIT)))
        )
    return await save(session, replace(await _move_down(session, race), post_at=next_post(race, now)))


async def _may_post(session: Session, race: Race) -> bool:
    there = Actor(0, "", race.channel_id, race.server_id, race.parent_id)
    return race.can_post and allows_public(await servers.get(session, race.server_id), there)


async def _close_lobby(session: Session, race: Race, now: datetime) -> Race:
    if race.starts_at and now > race.starts_at + lobby_time(race.minutes):
        return await fall_through(session, race, RaceStage.MISSED, now)
    if race.starts_at and len(await races.racers_of(session, race.id)) >= MIN_RACERS:
        return await start(session, race, now)
    return await fall_through(session, race, RaceStage.LAPSED, now)


def _is_worth_a_post(sheet: Sheet, by: Actor | None) -> bool:
    """Whether the end of a round gets a new message, if it is brought about `by` a racer's last move.

    The others who have played are waiting for that message, and would get it at the deadline anyway. So it is left out
    only for a racer who played alone, and may not write in the channel.
    """
    if by is None or by.may_write_in(sheet.race.channel_id):
        return True
    return any(sheet.run(racer) for racer in sheet.racers if racer.user_id != by.user_id)


async def advance(session: Session, race: Race, now: datetime, by: Actor | None = None) -> Race:
    """Post or close a lobby, or close a round, if the time has come. A round with a game still going stays open."""
    if race.due_at is None:
        return race
    overdue = race.due_at <= now
    if _misplaced(race, now) or (overdue and await unannounced(session, race)):
        race, overdue = await save(session, await restart_clock(session, race, now)), False
    if race.stage is RaceStage.LOBBY and overdue:
        return await _close_lobby(session, race, now)
    if race.stage is RaceStage.LOBBY:
        return await _post_lobby(session, race, now) if race.post_at and race.post_at <= now else race
    sheet = await sheet_of(session, race)
    if any(sheet.run(racer) or not overdue for racer in sheet.awaited):
        return race
    moved = await _move_down(session, race) if _is_worth_a_post(sheet, by) else race
    part = race.part if moved.part != race.part else None
    await race_rounds.put(session, replace(sheet.rounds[-1], closed_at=now, part=part, spent=""))
    if race.round < race.rounds:
        return await _open_round(session, moved, now)
    return await end(session, moved, RaceStage.LAPSED if race.repeat and not sheet.runs else RaceStage.OVER, now)


def digest(round_: Round, user_id: int) -> str:
    """A short hash of a racer's ID, which stops them from playing a round again after deleting their data.

    One in 65,536 people has the same hash, so it identifies nobody.
    """
    return hashlib.sha256(f"{round_.code}:{user_id}".encode()).hexdigest()[:4]


async def remove_erased(session: Session, race: Race, user_id: int, now: datetime) -> None:
    """Take a player who is deleting their data out of an open race, which goes on without them."""
    if await race_rounds.game_of(session, race, user_id):
        round_ = (await race_rounds.of_race(session, race.id))[-1]
        await race_rounds.put(session, replace(round_, spent=f"{round_.spent} {digest(round_, user_id)}".strip()))
    await races.remove_racer(session, race.id, user_id)
    others = await races.racers_of(session, race.id)
    if race.maker_id == user_id:
        race = replace(race, maker_id=others[0].user_id if others else None)
    if not (others or race.maker_id or race.repeat):
        await end(session, race, RaceStage.CALLED_OFF, now)
    # An overdue race is left to its timer. After a restore it lacks the lost games, and must not get a winner here.
    elif not is_due(await save(session, race), now):
        await advance(session, race, now)
