"""What all services share, and the one instance of each."""

from typing import Any, TypeVar

from bot.core.actor import Clock
from bot.core.sightings import Sightings
from bot.core.workers import Workers
from data.backends.database import Database

S = TypeVar("S", bound="Service")


class Services:
    """`services[Races]` is the service of that class, made at its first use."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self.database = database
        self.clock = clock
        self.workers = Workers()
        self.sightings = Sightings(database, clock)
        self._made: dict[type[Service], Any] = {}

    def provide(self, service: "Service") -> None:
        """Add a service whose constructor takes more than these services."""
        self._made[type(service)] = service

    def __getitem__(self, kind: type[S]) -> S:
        if kind not in self._made:
            self.provide(kind(self))
        service: S = self._made[kind]
        return service


class Service:
    """What a person can do in one feature, and who may do it."""

    def __init__(self, services: Services) -> None:
        self.services = services
        self.database = services.database
        self.clock = services.clock
        self.workers = services.workers
