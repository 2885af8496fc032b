"""A person at a Discord client, who knows only what the messages show."""

import asyncio
import random
from dataclasses import dataclass, field
from typing import Any

from tests.loopback import payloads
from tests.loopback.exchanges import Exchange, Message
from tests.loopback.payloads import Json, Place
from tests.loopback.server import Discord

_OPTION_TYPES = {str: 3, int: 4, bool: 5}
_USER = 6


def _resolved(*people: "Player") -> Json:
    return {"resolved": {"users": {str(each.id): payloads.user(each.id, each.name) for each in people}}}


@dataclass(frozen=True)
class Player:
    """`send_*` gives the exchange as soon as the interaction is sent. The others wait for the reply."""

    discord: Discord = field(repr=False)
    place: Place = field(default_factory=Place.server)
    locale: str = "en-US"
    admin: bool = False
    permissions: int = payloads.EVERYDAY
    id: int = field(default_factory=payloads.snowflake)
    name: str = "Ada"

    async def _send(self, kind: int, data: Json, source: Message | None = None) -> Exchange:
        permissions = self.permissions | (payloads.MANAGE_SERVER if self.admin else 0)
        origin = self.place.origin(payloads.user(self.id, self.name), permissions)
        fields = {"type": kind, "data": data, "locale": self.locale, **origin}
        return await self.discord.interact(self.place, fields, source)

    async def send_command(self, name: str, **options: Any) -> Exchange:
        root, *subcommands = name.split()
        people = {key: value for key, value in options.items() if isinstance(value, Player)}
        given = [
            {
                "name": key,
                "type": _OPTION_TYPES.get(type(value), _USER),
                "value": str(value.id) if key in people else value,
            }
            for key, value in options.items()
        ]
        for subcommand in subcommands:
            given = [{"name": subcommand, "type": 1, "options": given}]
        return await self._send(2, {"id": "1", "name": root, "type": 1, "options": given} | _resolved(*people.values()))

    async def send_member_menu(self, name: str, member: "Player") -> Exchange:
        return await self._send(
            2, {"id": "1", "name": name, "type": 2, "target_id": str(member.id)} | _resolved(member)
        )

    async def send_typing(self, name: str, option: str, typed: str) -> Exchange:
        focused = {"name": option, "type": 3, "value": typed, "focused": True}
        return await self._send(4, {"id": "1", "name": name, "type": 1, "options": [focused]})

    async def send_custom_id(self, message: Message, custom_id: str) -> Exchange:
        return await self._send(3, {"component_type": 2, "custom_id": custom_id}, message)

    async def send_click(self, message: Message, label: str) -> Exchange:
        return await self.send_custom_id(message, message.buttons[label]["custom_id"])

    async def command(self, name: str, **options: Any) -> Message:
        return await (await self.send_command(name, **options))

    async def click(self, message: Message, label: str) -> Message:
        return await (await self.send_click(message, label))

    async def choose(self, message: Message, menu: Json, value: str) -> Message:
        """Pick from one of the message's menus. A channel menu takes the ID of the player's own channel."""
        data: Json = {"component_type": menu["type"], "custom_id": menu["custom_id"], "values": [value]}
        if menu["type"] == 8:
            data["resolved"] = {"channels": {value: self.place.channel() | {"permissions": str(payloads.EVERYDAY)}}}
        return await (await self._send(3, data, message))

    async def finish(self, board: Message) -> Message:
        """Place cards at random, never on a losing cell, and give the last screen."""
        chance = random.Random(self.name)
        while cells := board.safe_cells:
            reply = await self.click(board, chance.choice(cells))
            # A request to slow down, in any language.
            if not reply.buttons:
                await asyncio.sleep(1)
            else:
                board = reply
        return board
