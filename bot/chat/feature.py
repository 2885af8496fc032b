"""A feature's front page: one value that says all that the feature adds to the bot."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from discord import app_commands

from bot.chat.rehearsal import Rehearsal
from bot.chat.screens.actions import Actions
from bot.chat.screens.parts import Screen
from bot.chat.screens.refusals import Explanations
from bot.core.events import Listener
from bot.core.mode import Mode
from bot.core.scheduler import Job
from bot.core.services import Services
from data.outbox import Topic
from data.timers import Key

AnyHandler = Callable[..., Awaitable[Any]]
Command = app_commands.Command[Any, ..., None]
Renderer = Callable[[Services, Key], Awaitable[Screen | None]]
"""A function that makes a message's screen from the database, or returns None if the message is no longer needed."""


@dataclass(frozen=True, kw_only=True)
class Feature:
    commands: Sequence[Command | app_commands.Group] = ()
    member_menu: Sequence[app_commands.ContextMenu] = ()
    """What the feature offers under Apps, in the menu that opens on a member."""
    buttons: Mapping[Actions, AnyHandler | Command] = field(default_factory=dict)
    """The handler of each button, menu and form. A handler's annotations say how to read the custom ID's arguments,
    and what was picked in a menu of ours counts as one more. Actions that share a handler tell themselves apart by
    `partial` values, for its last or its keyword-only parameters."""
    modes: Mapping[type[Mode[Any]], type] = field(default_factory=dict)
    """Each kind of game that the feature adds, with the `ModeScreens` class that has its words and buttons."""
    timers: Sequence[Job] = ()
    messages: Mapping[Topic, Renderer] = field(default_factory=dict)
    """Each kind of message that the outbox sends for the feature, with the function that makes its screen."""
    listeners: Sequence[Listener] = ()
    refusals: Explanations = field(default_factory=dict)
    sample_screens: Callable[[Rehearsal], AsyncIterator[tuple[str, Screen]]] | None = None
    """Plays the feature, and yields each kind of screen with its name, for `foursquare doctor` to send to Discord."""
