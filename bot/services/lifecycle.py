"""How every kind of game begins and ends."""

import secrets
from dataclasses import replace
from datetime import datetime

from bot.services import calendar
from bot.services.actor import Actor
from bot.services.turn import Turn
from data import Database, Session, dailies, duels, entries, games
from data.games import GameRecord, Kind, Result
from engine import Cell, deal


def fresh_id() -> int:
    """Random, so that an old button cannot reach a new game. Never 0, which stands for none in a button."""
    return secrets.randbelow(2**63 - 1) + 1


def new_game(
    actor: Actor, kind: Kind, code: str, now: datetime, *, private: bool | None = None, moves: tuple[Cell, ...] = ()
) -> GameRecord:
    if private is None:
        private = actor.preferences.private or not kind.casual
    return GameRecord(
        id=fresh_id(),
        user_id=actor.user_id,
        place_id=actor.place_id,
        server_id=actor.server_id,
        kind=kind,
        code=code,
        deck=deal(code),
        moves=moves,
        private=private,
        started_at=now,
    )


async def begin(session: Session, actor: Actor, record: GameRecord) -> Turn:
    """Store a new game, about to be shown at a seat."""
    first = not await games.has_any(session, actor.user_id)
    await games.add(session, record)
    return replace(await resume(session, actor, record), first_ever=first)


async def resume(session: Session, actor: Actor, record: GameRecord, private: bool | None = None) -> Turn:
    """Note that a game is about to be shown at a seat, so that typed commands act on it."""
    private = record.private if private is None else private or not record.kind.casual
    if record.result is None:
        await games.seat(session, record, actor.place_id)
    if record.unseen or (record.result is None and record.private != private):
        await games.set_shown(session, record.id, private)
    return Turn(replace(record, private=private, unseen=False), record.replay())


async def sign_in(session: Session, actor: Actor) -> None:
    """Keep the name that the server's rankings show for a player up to date."""
    if actor.server_id:
        await entries.name_member(session, actor.server_id, actor.user_id, actor.name)


def ended(record: GameRecord, result: Result, now: datetime, score: int | None = None) -> GameRecord:
    """The game's last revision."""
    return replace(record, revision=record.revision + 1, result=result, score=score, ended_at=now)


def locks(record: GameRecord) -> tuple[int, ...]:
    """What a transaction holds to end a game."""
    return (record.user_id, record.duel_id) if record.duel_id else (record.user_id,)


async def finish(session: Session, record: GameRecord) -> bool:
    """Store a game's last revision, and count it. False if the game changed since it was read."""
    if not await games.save(session, record):
        return False
    if record.duel_id:
        await settle_duel(session, record.duel_id)
    elif record.kind is Kind.DAILY:
        await entries.copy_result(session, record.id)
    elif record.kind is Kind.FREE and record.server_id:
        await entries.enter(session, record.id, record.server_id)
    return True


async def settle_duel(session: Session, duel_id: int) -> None:
    """A duel's games count only once both have ended, or a ranking would give the first score away."""
    await duels.set_outdated(session, duel_id, True)
    played = await games.of_duel(session, duel_id)
    if all(record.result for record in played):
        for record in played:
            if record.server_id:
                await entries.enter(session, record.id, record.server_id)


async def on_time(database: Database, record: GameRecord, now: datetime) -> GameRecord:
    """The game, ended as expired if its time is up. Every path does this, so no result waits for a timer."""
    while record.result is None and record.expires_at and record.expires_at <= now:
        expired = ended(record, Result.EXPIRED, record.expires_at)
        async with database.transaction(*locks(record)) as session:
            record = expired if await finish(session, expired) else await games.get(session, record.id) or expired
    return record


async def is_sealed(session: Session, code: str, now: datetime) -> bool:
    """Whether anyone can still play a deal for a result."""
    daily = await dailies.by_code(session, code)
    if daily:
        return now < calendar.unsealed_at(daily.day)
    return await games.is_in_ranked_play(session, code)
