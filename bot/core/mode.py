"""What differs between kinds of game. Other code asks a game's mode, and never tests its kind."""

from dataclasses import replace
from datetime import datetime
from typing import Any, Generic, TypeVar, cast

from bot.core.actor import Actor
from bot.core.services import Service, Services
from bot.core.turn import Turn
from data.backends.session import Session
from data.games import GameRecord, Kind, Subject

A = TypeVar("A")


class Mode(Service, Generic[A]):
    """The rules of one kind of game. `A` is what `aftermath` returns."""

    kind: Kind

    async def locks(self, session: Session, record: GameRecord) -> tuple[int, ...]:
        """The IDs that a transaction locks, besides the player's, to open or to end the game."""
        return ()

    async def on_open(self, session: Session, actor: Actor, record: GameRecord) -> Turn | None:
        """Called in each transaction that brings the game before its player in a venue, also after it has ended.

        Returns the turn to show, if the mode has changed the game or has something to say.
        """
        return None

    async def extension(self, session: Session, record: GameRecord) -> datetime | None:
        """Return a later deadline if a change of time zone has given the game one. It is asked before an expiry."""
        return None

    async def on_end(self, session: Session, record: GameRecord) -> None:
        """Called in the transaction that stores the game's last revision, before `GAME_ENDED`."""

    async def on_last_move(self, session: Session, actor: Actor, record: GameRecord) -> None:
        """Called after `on_end` if the player ended the game by a move or by resigning, which they may do anywhere."""

    async def subject(self, session: Session, record: GameRecord) -> Subject:
        return Subject()

    async def aftermath(self, actor: Actor, record: GameRecord, now: datetime) -> A:
        """What the mode's screens add to a game's last screen. A `Mode[None]` adds nothing."""
        return cast(A, None)


def mode_of(services: Services, record: GameRecord) -> Mode[Any]:
    """The game's mode. A stored game whose feature has been taken out of the bot gets the defaults."""
    mode: type[Mode[Any]] = services.modes.get(record.kind, Mode)
    return services[mode]


async def named(services: Services, session: Session, record: GameRecord) -> GameRecord:
    """Return the game with its `subject` filled in, which a screen needs to say which game it is."""
    subject = await mode_of(services, record).subject(session, record)
    return record if subject == record.subject else replace(record, subject=subject)
