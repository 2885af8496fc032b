"""Events, by which one part of the bot tells the features above it what has happened, without importing them."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from datetime import datetime
from typing import Generic, ParamSpec, TypeVar

from bot.core.actor import Actor
from data.backends.session import Session
from data.games import GameRecord
from engine import Game

P = ParamSpec("P")
R = TypeVar("R")


class Event(Generic[P, R]):
    """An event and its listeners. The type parameters are the listeners' arguments and their result.

    An event whose first argument is a session is announced inside that transaction, so its listeners' writes commit
    with it.
    """

    def __init__(self) -> None:
        self._listeners: list[Callable[P, Awaitable[R]]] = []

    def listen(self, listener: Callable[P, Awaitable[R]]) -> Callable[P, Awaitable[R]]:
        """A decorator. Listeners are called in the order of their modules' names, whichever was imported first."""
        self._listeners = sorted([*self._listeners, listener], key=lambda each: each.__module__)
        return listener

    async def announce(self, *arguments: P.args, **named: P.kwargs) -> list[R]:
        return [await listener(*arguments, **named) for listener in self._listeners]


SIGNED_IN: Event[[Session, Actor], None] = Event()
"""A player starts or joins something in a server."""

FIRST_BOARD_SEEN: Event[[Session, int, int], None] = Event()
"""Discord has confirmed a game's first board. The arguments are the game's ID and the player's."""

GAME_ENDED: Event[[Session, GameRecord], None] = Event()

PLAYER_HIDDEN: Event[[Session, int, int], None] = Event()
"""An admin has hidden a player or struck one of their results, or undone that. The server's ID comes first."""

PLAYER_ERASED: Event[[Session, int, datetime], None] = Event()
"""A player is deleting their data. Their rows can still be read, and are removed after the last listener."""

SEALED_DEALS: Event[[Session, Collection[str], datetime], set[str]] = Event()
"""Asks which of these deal codes a feature keeps secret, although no ranked game is going on them."""

DEMO_OPENING: Event[[Session, Sequence[Actor], Callable[[str], Game], datetime], None] = Event()
"""The demo asks for samples. It gives its invented players, and a function that plays a deal, differently each time."""
