"""A source of timers: one kind of work that falls due. All that it needs is in the database, so downtime loses none."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Coroutine
from datetime import datetime
from typing import Any, Generic, TypeVar

import discord

from bot.scheduling.pace import Pace
from bot.services.all import Services
from bot.services.due import Due

log = logging.getLogger(__name__)

T = TypeVar("T")


class Source(ABC):
    """Any number of processes may run one at once, so it claims each piece of work in the database."""

    name: str
    """What a `Statement` names in `wakes`."""
    answers_players = False
    """Whether it carries out what players set off, and so also runs in a bot without timers."""
    housekeeping = False
    """Whether nobody waits for it, so that `Scheduler.run_due` leaves it out."""

    def __init__(self, client: discord.Client, services: Services, pace: Pace) -> None:
        self.client = client
        self.services = services
        self.pace = pace
        self.tasks: set[asyncio.Task[None]] = set()
        self.stopping = False
        """A loop over many pieces of work ends when this is set."""

    @abstractmethod
    async def next_due(self) -> datetime | None: ...

    @abstractmethod
    async def run_due(self) -> None:
        """Do some or all of what is due. It is called again for as long as `next_due` has passed."""

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Do one piece beside the others, so that neither a slow channel nor a fault holds up the rest."""

        def done(task: asyncio.Task[None]) -> None:
            self.tasks.discard(task)
            if not task.cancelled() and task.exception():
                log.error("Could not finish one of the %s.", self.name, exc_info=task.exception())

        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(done)


class Queue(Source, Generic[T]):
    """A source whose items each have their own time, and are handled earliest first."""

    @abstractmethod
    async def first(self) -> Due[T] | None: ...

    @abstractmethod
    async def handle(self, item: T) -> None:
        """Claim, finish or put off an item that is due. For as long as it stays first and due, this is called again."""

    async def next_due(self) -> datetime | None:
        first = await self.first()
        return first.at if first else None

    async def run_due(self) -> None:
        while not self.stopping and (first := await self.first()) and first.at <= self.services.clock():
            await self.handle(first.item)
