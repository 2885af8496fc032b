"""How every kind of game begins and ends."""

import secrets
from dataclasses import replace
from datetime import datetime

from bot.core.actor import Actor
from bot.core.events import GAME_ENDED, SIGNED_IN
from bot.core.mode import mode_of
from bot.core.refusals import Reason, Refusal
from bot.core.services import Services
from bot.core.turn import Turn
from data import Session, games
from data.games import GameRecord, Kind, Result
from data.rankings import membership, zone_changes
from engine import Cell, deal


def fresh_id() -> int:
    """A random ID, so that an old button cannot reach a new game. It is never 0, which a button uses for "none"."""
    return secrets.randbelow(2**63 - 1) + 1


def new_game(
    actor: Actor, kind: Kind, code: str, now: datetime, *, private: bool = True, moves: tuple[Cell, ...] = ()
) -> GameRecord:
    """A game that is not stored yet."""
    return GameRecord(
        id=fresh_id(),
        user_id=actor.user_id,
        venue_id=actor.venue_id,
        server_id=actor.server_id,
        kind=kind,
        code=code,
        deck=deal(code),
        moves=moves,
        private=private,
        started_at=now,
    )


async def begin(services: Services, session: Session, actor: Actor, record: GameRecord) -> Turn:
    """Store a new game that is about to be shown to its player."""
    await games.add(session, record)
    return await resume(services, session, actor, record)


async def resume(
    services: Services, session: Session, actor: Actor, record: GameRecord, choice: bool | None = None
) -> Turn:
    """Make a game the one that typed commands mean here, in a transaction that holds its `locks`.

    `choice` is a command's `private` option, the one thing that changes a game's privacy.
    """
    if record.result is None:
        await games.seat(session, record, actor.venue_id, casual=record.kind.casual)
        if record.kind.casual and choice is not None and choice != record.private:
            await games.set_private(session, record.id, choice)
            record = replace(record, private=choice)
    return await mode_of(services, record).on_open(session, actor, record) or Turn(record, record.replay())


async def reopen(services: Services, actor: Actor, record: GameRecord) -> Turn:
    """Resume a game in a transaction of its own. The game is read again, because its player may be deleting it."""
    async with services.database.transaction(
        *await locks(services, record), actor.rankings_id or actor.user_id
    ) as session:
        stored = await games.get(session, record.id)
        if stored is None:
            raise Refusal(Reason.GAME_GONE)
        return await resume(services, session, actor, stored)


async def sign_in(services: Services, session: Session, actor: Actor) -> None:
    """Keep the name that the server's rankings show for a player up to date."""
    if actor.server_id:
        async with zone_changes.following(session, actor.user_id, services.clock()):
            await membership.name_member(session, actor.server_id, actor.user_id, actor.name, actor.venue_name)
        await services.announce(SIGNED_IN, session, actor)


def ended(record: GameRecord, result: Result, now: datetime, score: int | None = None) -> GameRecord:
    """The game with its result, as its last revision."""
    return replace(record, revision=record.revision + 1, result=result, score=score, ended_at=now)


async def locks(services: Services, record: GameRecord) -> tuple[int, ...]:
    """The IDs that a transaction locks to open or to end a game."""
    return record.user_id, *await mode_of(services, record).locks(services.database.reads, record)


async def finish(
    services: Services, session: Session, record: GameRecord, by: Actor | None = None
) -> GameRecord | None:
    """Store a game's last revision, and count it. Returns None if the game changed since it was read.

    `by` is the player, if their move or their resignation ended the game.
    """
    saved = await games.save(session, record)
    if saved:
        await mode_of(services, saved).on_end(session, saved)
        if by:
            await mode_of(services, saved).on_last_move(session, by, saved)
        await services.announce(GAME_ENDED, session, saved)
    return saved


async def on_time(services: Services, record: GameRecord, now: datetime) -> GameRecord:
    """Return the game, after ending it as expired if its time is up. So no result has to wait for a timer."""
    while record.result is None and record.expires_at and record.expires_at <= now:
        async with services.database.transaction(*await locks(services, record)) as session:
            # Read again, because a deadline can move without a new revision.
            stored = await games.get(session, record.id)
            expired = ended(record, Result.EXPIRED, record.expires_at)
            if stored is None:
                return expired
            if stored != record:
                record = stored
            elif later := await mode_of(services, record).extension(session, record):
                await games.set_deadline(session, record.id, later)
                record = replace(record, expires_at=later)
            else:
                record = await finish(services, session, expired) or await games.get(session, record.id) or expired
    return record
