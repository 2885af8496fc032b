"""What all services share, and the one instance of each."""

from collections.abc import Mapping, Sequence
from typing import Any, ParamSpec, Protocol, TypeVar

from bot.core.actor import Clock
from bot.core.events import FIRST_BOARD_SEEN, Event, Listener
from bot.core.sightings import Sightings
from bot.core.workers import Workers
from data.backends.database import Database

P = ParamSpec("P")
R = TypeVar("R")
S = TypeVar("S", bound="Service")


class FeatureCore(Protocol):
    """The parts of a `bot.chat.feature.Feature` that work without Discord."""

    @property
    def modes(self) -> Mapping[Any, Any]: ...

    @property
    def listeners(self) -> Sequence[Listener]: ...


class Services:
    """Holds what all services share. `services[Venues]` is the one instance of that class, made at its first use."""

    def __init__(self, database: Database, clock: Clock, features: Sequence[FeatureCore]) -> None:
        self.database = database
        self.clock = clock
        self.workers = Workers()
        self.features = features
        self.modes = {mode.kind: mode for feature in features for mode in feature.modes}
        self.sightings = Sightings(database, clock, lambda *seen: self.announce(FIRST_BOARD_SEEN, *seen))
        self._listeners = [listener for feature in features for listener in feature.listeners]
        self._made: dict[type[Service], Any] = {}

    async def announce(self, event: Event[P, R], /, *arguments: P.args, **named: P.kwargs) -> list[R]:
        """Call the event's listeners in the order of the features, and return what each returned."""
        return [await function(*arguments, **named) for heard, function in self._listeners if heard is event]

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
