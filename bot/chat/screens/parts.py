"""What a message is made of: Discord's Components V2, as the JSON that is sent.

A message holds at most 40 components, nested ones included, and 4,000 characters of text.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import islice
from typing import Any, NamedTuple

from data.outbox import Message, Topic

Component = dict[str, Any]

MAX_TEXT, MAX_ORDINARY_TEXT, MAX_ALT_TEXT = 4000, 2000, 1024
MAX_OPTIONS = 25
ACCENT = 0x2E8B6A
_ROW, _SECTION = 1, 9
_MOST_ORDINARY_ROWS = 5
_LINE_STYLE = re.compile(r"^(#+|-#) ", re.MULTILINE)


class Style(IntEnum):
    PRIMARY = 1
    PLAIN = 2
    GOOD = 3
    DANGER = 4


class Picture(NamedTuple):
    name: str
    data: bytes
    alt: str
    position: bool = True
    """Whether the picture shows piles on a table. A chart or a podium does not."""
    text: str | None = None
    """What to show if Discord refuses the picture, where that is better than the alt text."""

    @property
    def words(self) -> str:
        return self.text or self.alt[:MAX_ALT_TEXT]


class PositionInWords(str):
    """The text that stands for the picture of a position, for a player who reads text only."""


class Attachment(NamedTuple):
    """A file to download."""

    name: str
    data: bytes


class Revision(NamedTuple):
    """The position of a stored game that a screen shows."""

    game_id: int
    number: int


class Tracked(NamedTuple):
    """Says which outbox message a screen is for, and holds that message's row from when the screen was made."""

    topic: Topic
    message: Message


class Form(NamedTuple):
    """A form with one field, which opens over the chat."""

    custom_id: str
    title: str
    label: str
    example: str


Part = Component | Picture | Attachment | str | None


@dataclass(frozen=True, slots=True)
class Screen:
    """A message. A click's screen replaces the clicked message, unless it is `apart`, or is private
    while that message is public."""

    parts: Sequence[Part]
    """The message's parts, from top to bottom. A string is text, and an empty part is left out."""
    private: bool = True
    apart: bool = False
    framed: bool = False
    """Whether the screen has a frame. That costs width, which a board's rows of five buttons cannot spare."""
    for_channel: bool = False
    """Whether the screen is useless unless other people see it."""
    pings: tuple[int, ...] = ()
    role_ping: int | None = None
    """Mentions ping only these users and this role, and only in a new message."""
    copyable: bool = False
    """Whether the screen is an ordinary message, whose text every client can copy. That holds only text and rows."""
    final: bool = False
    """Whether the screen will never change again and names nobody, so that the outbox can forget its message."""
    game: Revision | None = None
    tracked: Tracked | None = None

    @property
    def shows_another_position(self) -> bool:
        """Whether the screen shows a position that is not the player's own game as it stands."""
        return self.game is None and any(
            isinstance(part, PositionInWords) or (isinstance(part, Picture) and part.position) for part in self.parts
        )

    @property
    def needs_announcing(self) -> bool:
        """Whether the screen pings someone from inside components, which a phone shows as an empty notification.

        Such a screen is posted `as_ordinary`, and edited into its own form at once, unless its mentions do not fit.
        """
        pings_from_inside = bool(self.pings or self.role_ping) and not self.copyable
        return pings_from_inside and len(self.as_ordinary().text) <= MAX_ORDINARY_TEXT

    def as_ordinary(self) -> "Screen":
        """The screen's text and buttons as an ordinary message, which reads well in a notification."""
        if self.copyable:
            return self
        parts = [inner for part in self.parts for inner in _without_section(part)]
        text = _LINE_STYLE.sub("", replace(self, parts=parts).text)
        if len(text) > MAX_ORDINARY_TEXT:
            first, *others = text.splitlines()
            text = lines(first, *(line for line in others if "<@" in line))
        rows = [part for part in parts if isinstance(part, dict) and part["type"] == _ROW]
        return replace(self, parts=[text, *rows[:_MOST_ORDINARY_ROWS]], copyable=True, framed=False)

    @property
    def files(self) -> list[Picture | Attachment]:
        return [part for part in self.parts if isinstance(part, Picture | Attachment)]

    @property
    def text(self) -> str:
        return "\n".join(part for part in self.parts if part and isinstance(part, str))

    def components(self) -> list[Component]:
        components = [_component(part) for part in self.parts if part and not (self.copyable and isinstance(part, str))]
        return [{"type": 17, "accent_color": ACCENT, "components": components}] if self.framed else components


def _without_section(part: Part) -> list[Part]:
    if isinstance(part, dict) and part["type"] == _SECTION:
        return [*(text["content"] for text in part["components"]), row(part["accessory"])]
    return [part]


def _component(part: Component | Picture | Attachment | str) -> Component:
    if isinstance(part, str):
        return {"type": 10, "content": part}
    if isinstance(part, Picture):
        item = {"media": {"url": f"attachment://{part.name}"}, "description": part.alt[:MAX_ALT_TEXT]}
        return {"type": 12, "items": [item]}
    if isinstance(part, Attachment):
        return {"type": 13, "file": {"url": f"attachment://{part.name}"}}
    return part


def lines(*texts: str | None) -> str:
    return "\n".join(filter(None, texts))


def small(text: str) -> str:
    return f"-# {text}"


def button(
    label: str, custom_id: str, style: Style = Style.PLAIN, *, emoji: str | None = None, disabled: bool = False
) -> Component:
    component: Component = {
        "type": 2,
        "style": int(style),
        "label": label,
        "custom_id": custom_id,
        "disabled": disabled,
    }
    if emoji:
        component["emoji"] = {"name": emoji}
    return component


def row(*items: Component | None) -> Component | None:
    """Up to five buttons side by side."""
    present = [item for item in items if item]
    return {"type": 1, "components": present} if present else None


def section(text: str, beside: Component) -> Component:
    """Text with one button beside it."""
    return {"type": _SECTION, "components": [_component(text)], "accessory": beside}


def menu(custom_id: str, options: Iterable[tuple[object, str]], chosen: object = None, hint: str = "") -> Component:
    """A choice of one among up to 25 values, each with its label."""
    listed = [
        {"value": str(value), "label": label[:100], "default": value == chosen}
        for value, label in islice(options, MAX_OPTIONS)
    ]
    select = {"type": 3, "custom_id": custom_id, "options": listed} | ({"placeholder": hint} if hint else {})
    return {"type": 1, "components": [select]}


def channel_menu(custom_id: str, chosen: Iterable[int], hint: str, types: Sequence[int], most: int) -> Component:
    defaults = [{"id": str(channel_id), "type": "channel"} for channel_id in chosen]
    select = {"type": 8, "custom_id": custom_id, "placeholder": hint, "channel_types": list(types)}
    choice = {"min_values": 0, "required": False, "max_values": most, "default_values": defaults}
    return {"type": 1, "components": [select | choice]}


def user_menu(custom_id: str, hint: str) -> Component:
    return {"type": 1, "components": [{"type": 5, "custom_id": custom_id, "placeholder": hint}]}


def note(text: str, *buttons: Component | None) -> Screen:
    """A private remark that leaves the clicked message as it is."""
    return Screen([text, row(*buttons)], apart=True)


def apart(screen: Screen) -> Screen:
    """Return the screen so that it is sent as a new message, and the clicked one stays."""
    return replace(screen, apart=True)
