"""What differs between kinds of game. Other code asks a game's mode, and never tests its kind."""

from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from typing import Any, Generic, TypeVar, cast

from bot.core.actor import Actor
from bot.core.turn import Turn
from data.backends.database import Database
from data.backends.session import Session
from data.games import GameRecord, Kind, Subject

A = TypeVar("A")
M = TypeVar("M", bound="type[Mode[Any]]")


class Mode(Generic[A]):
    """The defaults are those of a private, ranked game without help. `A` is what `aftermath` returns."""

    kind: Kind
    ranked = True
    casual = False
    """Whether `/play` serves these games. A player has one going in each place, it may be public, and it has hints and
    undo, either of which costs a ranked game its ranking."""

    async def locks(self, session: Session, record: GameRecord) -> tuple[int, ...]:
        """The IDs that a transaction locks, besides the player's, to open or to end the game."""
        return ()

    async def on_open(self, session: Session, actor: Actor, record: GameRecord) -> Turn | None:
        """Called in each transaction that brings the game before its player in a place, also after it has ended.

        Returns the turn to show, if the mode has changed the game or has something to say.
        """
        return None

    async def extension(self, session: Session, record: GameRecord) -> datetime | None:
        """A later deadline for a game that is about to expire, if it can still count somewhere."""
        return None

    async def on_end(self, session: Session, record: GameRecord) -> None:
        """Called in the transaction that stores the game's last revision, before `GAME_ENDED`."""

    async def subject(self, session: Session, record: GameRecord) -> Subject:
        return Subject()

    async def aftermath(self, database: Database, actor: Actor, record: GameRecord, now: datetime) -> A:
        """What the mode's screens add to a game's last screen. A `Mode[None]` adds nothing."""
        return cast(A, None)


MODES: defaultdict[Kind, Mode[Any]] = defaultdict(Mode)
"""A stored game whose feature has been taken out of the bot gets the defaults."""


def game_mode(mode: M) -> M:
    """A class decorator, which makes a mode the one for its kind of game."""
    MODES[mode.kind] = mode()
    return mode


def mode_of(record: GameRecord) -> Mode[Any]:
    return MODES[record.kind]


async def named(session: Session, record: GameRecord) -> GameRecord:
    """The game with its subject, for a screen that says which game it is."""
    subject = await mode_of(record).subject(session, record)
    return record if subject == record.subject else replace(record, subject=subject)
