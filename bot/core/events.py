"""Events, by which one part of the bot tells the features above it what has happened, without importing them."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from datetime import datetime
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar

from bot.core.actor import Actor
from data.backends.session import Session
from data.games import GameRecord
from engine import Game

P = ParamSpec("P")
R = TypeVar("R")


class Event(Generic[P, R]):
    """Something that features can listen to. The type parameters are the listeners' arguments and their result.

    `Services.announce` calls the listeners. An event whose first argument is a session is announced inside that
    transaction, so its listeners' writes commit with it.
    """

    def calls(self, function: Callable[P, Awaitable[R]]) -> "Listener":
        """A listener of this event, for a feature's front page."""
        return Listener(self, function)


class Listener(NamedTuple):
    event: Event[..., Any]
    function: Callable[..., Awaitable[Any]]


SIGNED_IN: Event[[Session, Actor], None] = Event()
"""A player starts or joins something in a server."""

FIRST_BOARD_SEEN: Event[[Session, int, int], None] = Event()
"""Discord has confirmed a game's first board. The arguments are the game's ID and the player's."""

GAME_ENDED: Event[[Session, GameRecord], None] = Event()
"""A game's last revision has been stored."""

PLAYER_HIDDEN: Event[[Session, int, int], None] = Event()
"""An admin has hidden a player or struck one of their results, or undone that. The server's ID comes first."""

PLAYER_ERASED: Event[[Session, int, datetime], None] = Event()
"""A player is deleting their data. Their rows can still be read, and are removed after the last listener."""

SEALED_DEALS: Event[[Session, Collection[str], datetime], set[str]] = Event()
"""Asks which of these deal codes a feature keeps secret, even if nobody is now playing a ranked game on them."""

DEMO_OPENING: Event[[Session, Sequence[Actor], Callable[[str], Game], datetime], None] = Event()
"""Asks for the demo's sample data. Listeners get its invented players, and a function that plays a deal."""
