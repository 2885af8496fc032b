"""What a player sees: messages, and the answers to one interaction."""

import asyncio
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, field

from tests.bot.reading import as_read, name_of
from tests.loopback import payloads
from tests.loopback.payloads import Json
from tests.loopback.waiting import PATIENCE

EPHEMERAL = 1 << 6
DANGER = 4
_CELL = re.compile(r"[A-G][1-7]")


@dataclass(frozen=True)
class Message:
    """A message at one moment. An edit makes a new one with the same ID, so an old one is an outdated screen."""

    id: int
    channel_id: int
    body: Json
    files: dict[str, bytes] = field(default_factory=dict, repr=False)

    def edited(self, changes: Json, files: dict[str, bytes]) -> "Message":
        # No edit changes whether a message is private.
        flags = changes.get("flags", 0) & ~EPHEMERAL | self.body.get("flags", 0)
        kept = files if "attachments" in changes else self.files | files
        return Message(self.id, self.channel_id, self.body | changes | {"flags": flags}, kept)

    def payload(self) -> Json:
        return payloads.message(self.id, self.channel_id, self.body)

    def components(self) -> Iterator[Json]:
        def within(component: Json) -> Iterator[Json]:
            yield component
            for child in component.get("components") or ():
                yield from within(child)
            if "accessory" in component:
                yield component["accessory"]

        return within(self.body)

    @property
    def private(self) -> bool:
        return bool(self.body.get("flags", 0) & EPHEMERAL)

    @property
    def text(self) -> str:
        return as_read("\n".join(part["content"] for part in self.components() if part.get("content")))

    @property
    def buttons(self) -> dict[str, Json]:
        """The buttons that can be clicked, by label or by cell."""
        return {name_of(part): part for part in self.components() if part.get("type") == 2 and not part.get("disabled")}

    @property
    def safe_cells(self) -> list[str]:
        """The cells on offer that do not lose. Only a game that is still going has any."""
        return [name for name, button in self.buttons.items() if _CELL.fullmatch(name) and button["style"] != DANGER]


class Exchange:
    """One interaction and all that the bot answered to it."""

    def __init__(self, channel_id: int, source: Message | None) -> None:
        self.id = payloads.snowflake()
        self.token = f"interaction-token-{self.id}"
        self.channel_id = channel_id
        self.original = source
        """The message that `@original` means: the one clicked on, until a new one is sent in answer."""
        self.callback_type: int | None = None
        self.choices: list[Json] = []
        self.replies: list[Message] = []
        self.sent_at = time.perf_counter()
        self.acknowledged_after: float | None = None
        self.replied_after: float | None = None
        self._replied = asyncio.Event()

    @property
    def deferred(self) -> bool:
        return self.callback_type in (5, 6)

    def acknowledge(self, callback_type: int) -> None:
        self.callback_type = callback_type
        self.acknowledged_after = time.perf_counter() - self.sent_at

    def show(self, message: Message) -> None:
        self.replies.append(message)
        if self.replied_after is None:
            self.replied_after = time.perf_counter() - self.sent_at
            self._replied.set()

    async def reply(self) -> Message:
        """The first thing that the player gets to read."""
        async with asyncio.timeout(PATIENCE):
            await self._replied.wait()
        return self.replies[0]

    def __await__(self):
        return self.reply().__await__()
