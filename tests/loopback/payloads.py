"""Discord's objects, with the fields that its documentation requires."""

import itertools
import time
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]

APPLICATION_ID = 900_000_000_000_000_001
_EPOCH_MS = 1_420_070_400_000
_LONG_AGO = "2026-01-01T00:00:00+00:00"
_counter = itertools.count()

TEXT, DM, GROUP_DM, THREAD = 0, 1, 3, 11
MANAGE_SERVER = 1 << 5
USE_EXTERNAL_APPS = 1 << 50
EVERYDAY = 1 << 10 | 1 << 11 | 1 << 15 | 1 << 31 | 1 << 38 | USE_EXTERNAL_APPS
"""With View Channel, Send Messages, Attach Files, Use Application Commands and Send Messages in Threads."""


def snowflake() -> int:
    return (int(time.time() * 1000) - _EPOCH_MS) << 22 | next(_counter) % (1 << 22)


@dataclass(frozen=True)
class Place:
    """A channel, and whether the bot is there by its own right or through the player's installation."""

    channel_id: int
    server_id: int | None = None
    type: int = TEXT
    user_install: bool = False
    community: str | None = None
    """The language of a Community server. Other servers have none."""
    locked: bool = False

    @classmethod
    def server(cls, number: int = 0, *, user_install: bool = False) -> "Place":
        """A server's text channel. Server `number` is on shard `number % shard_count`."""
        server_id = (2**38 + number) << 22
        return cls(server_id + 1, server_id, TEXT, user_install)

    @classmethod
    def dm(cls, *, user_install: bool = False) -> "Place":
        return cls(snowflake(), None, DM, user_install)

    @classmethod
    def group_dm(cls) -> "Place":
        return cls(snowflake(), None, GROUP_DM, True)

    def thread(self) -> "Place":
        return Place(snowflake(), self.server_id, THREAD, self.user_install)

    def shard(self, shard_count: int) -> int:
        return (self.server_id >> 22) % shard_count if self.server_id else 0

    def channel(self) -> Json:
        channel: Json = {"id": str(self.channel_id), "type": self.type}
        if self.server_id is None:
            return channel | {"recipients": [], "name": None, "owner_id": "1", "icon": None}
        channel |= {"guild_id": str(self.server_id), "name": "games", "position": 0, "permission_overwrites": []}
        if self.type == THREAD:
            metadata = {
                "locked": self.locked,
                "archived": False,
                "auto_archive_duration": 60,
                "archive_timestamp": _LONG_AGO,
            }
            channel |= {"parent_id": str(self.server_id + 1), "owner_id": "1", "thread_metadata": metadata}
            channel |= {"message_count": 0, "member_count": 1}
        return channel

    def origin(self, person: Json, permissions: int) -> Json:
        """The fields of an interaction that say who sent it, and from where."""
        own_dm = self.type == DM and not self.user_install
        fields: Json = {
            "channel": self.channel(),
            "channel_id": str(self.channel_id),
            "app_permissions": str(EVERYDAY),
            "context": 0 if self.server_id else 1 if own_dm else 2,
            "authorizing_integration_owners": (
                {"1": person["id"]} if self.user_install else {"0": str(self.server_id or 0)}
            ),
        }
        if self.server_id is None:
            return fields | {"user": person}
        locale = self.community or "en-US"
        return fields | {
            "guild_id": str(self.server_id),
            "guild": {"id": str(self.server_id), "locale": locale, "features": ["COMMUNITY"] if self.community else []},
            "guild_locale": locale,
            "member": member(person) | {"permissions": str(permissions)},
        }


def user(user_id: int, name: str) -> Json:
    return {"id": str(user_id), "username": name, "global_name": name, "discriminator": "0", "avatar": None}


def member(person: Json) -> Json:
    return {"user": person, "roles": [], "joined_at": _LONG_AGO, "deaf": False, "mute": False, "flags": 0}


BOT_USER = user(APPLICATION_ID, "Foursquare") | {"bot": True}


def application() -> Json:
    return {
        "id": str(APPLICATION_ID),
        "name": "Foursquare",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1, "host"),
        "verify_key": "",
        "flags": 0,
        "integration_types_config": {"0": {}, "1": {}},
    }


def server(place: Place, *, channels: int = 1, roles: int = 1, overwrites: int = 0) -> Json:
    """GUILD_CREATE, as a bot with only the `guilds` intent gets it. Each channel has `overwrites` for roles."""
    assert place.server_id
    allowed = {"type": 0, "allow": str(EVERYDAY), "deny": "0"}
    channel = place.channel() | {
        "permission_overwrites": [allowed | {"id": str(place.server_id + 1000 * n)} for n in range(overwrites)]
    }
    return {
        "id": str(place.server_id),
        "name": "Card players",
        "owner_id": "1",
        "unavailable": False,
        "member_count": 2,
        "preferred_locale": "en-US",
        "roles": [
            {"id": str(place.server_id + 1000 * n), "name": f"role {n}", "permissions": str(EVERYDAY)}
            for n in range(roles)
        ],
        "channels": [channel | {"id": str(place.channel_id + n)} for n in range(channels)],
        "members": [member(BOT_USER)],
    }


def message(message_id: int, channel_id: int, body: Json) -> Json:
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "type": 0,
        "author": BOT_USER,
        "content": body.get("content") or "",
        "components": body.get("components") or [],
        "flags": body.get("flags", 0),
        "attachments": [],
        "embeds": [],
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
        "timestamp": _LONG_AGO,
        "edited_timestamp": None,
    }
