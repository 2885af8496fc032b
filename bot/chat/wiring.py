"""What one bot's features add up to: its commands, buttons, jobs and messages, each found by its name."""

import inspect
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar, cast

from discord import app_commands

from bot.chat.feature import AnyHandler, Command, Feature
from bot.chat.screens.actions import FORMAT, Actions
from bot.chat.screens.refusals import COMMON_REFUSALS
from bot.core.services import Service, Services
from engine import Cell

K = TypeVar("K")
V = TypeVar("V")


class Click(NamedTuple):
    """What a custom ID says."""

    action: Actions
    handler: AnyHandler
    arguments: list[object]


class _Route(NamedTuple):
    action: Actions
    handler: AnyHandler
    readers: list[Callable[[str], object]]
    """The functions that read the custom ID's arguments."""


def _number(text: str) -> int:
    """Read a whole number that fits the database."""
    if not re.fullmatch(r"[0-9]{1,19}", text) or int(text) >= 2**63:
        raise ValueError(text)
    return int(text)


_READERS: dict[object, Callable[[str], object]] = {
    int: _number,
    int | None: _number,
    bool: lambda text: bool(_number(text)),
    Cell: Cell.parse,
}


def _route(action: Actions, target: AnyHandler | Command) -> _Route:
    handler = inspect.unwrap(target.callback) if isinstance(target, app_commands.Command) else target
    _context, *parameters = inspect.signature(handler).parameters.values()
    readers = [_READERS.get(p.annotation, p.annotation) for p in parameters if p.kind is not p.KEYWORD_ONLY]
    return _Route(action, handler, readers)


def _each_once(pairs: Iterable[tuple[K, V]]) -> dict[K, V]:
    found: dict[K, V] = {}
    for name, value in pairs:
        if name in found:
            raise RuntimeError(f"Two features claim the name '{name}'.")
        found[name] = value
    return found


class Wiring(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        features = cast(Sequence[Feature], services.features)
        self.commands = [command for feature in features for command in feature.commands]
        self.jobs = _each_once((job.timer.kind, job) for feature in features for job in feature.timers)
        self.messages = _each_once(
            (topic.kind, (topic, render)) for feature in features for topic, render in feature.messages.items()
        )
        self.mode_screens = _each_once(
            (mode.kind, screens()) for feature in features for mode, screens in feature.modes.items()
        )
        self.refusals = dict(COMMON_REFUSALS) | _each_once(
            pair for feature in features for pair in feature.refusals.items()
        )
        self._routes = _each_once(
            (action.value, _route(action, target)) for feature in features for action, target in feature.buttons.items()
        )

    def read_click(self, custom_id: str) -> Click:
        """A custom ID's action, handler and arguments, or `ValueError` if this bot does not know the ID."""
        version, name, *rest = custom_id.split(":", 2)
        if version != FORMAT or name not in self._routes:
            raise ValueError(custom_id)
        action, handler, readers = self._routes[name]
        texts = rest[0].split(":", len(readers) - 1) if rest else []
        return Click(action, handler, [read(text) for read, text in zip(readers, texts, strict=True)])
