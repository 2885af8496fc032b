"""The requests that the bot makes by itself, and what it means when one fails."""

import hashlib
from enum import Enum, auto
from http import HTTPStatus

import aiohttp
import discord
from discord.http import Route, handle_message_parameters

from bot.interaction.delivery import message_of
from bot.screens.parts import Screen

REQUEST_SECONDS = 30
# Too many edits of an old message, opening DMs too fast, and sending is disabled for now.
_LATER = (30046, 40003, 40004)
# Cannot send messages to this user, invalid recipient, thread is archived, and no server in common.
_CLOSED = (50007, 50033, 50083, 50278)
_ORIGINAL = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"


class Fate(Enum):
    ARRIVED = auto()
    REFUSED = auto()
    """The channel is gone or closed to the bot."""
    UNSENT = auto()
    """It certainly did not arrive, and may be tried again."""
    UNKNOWN = auto()


def fate_of(error: Exception) -> Fate:
    if not isinstance(error, discord.HTTPException):
        return Fate.UNSENT if isinstance(error, aiohttp.ClientConnectorError) else Fate.UNKNOWN
    if error.status == HTTPStatus.TOO_MANY_REQUESTS or error.code in _LATER:
        return Fate.UNSENT
    closed = isinstance(error, discord.Forbidden | discord.NotFound) or error.code in _CLOSED
    return Fate.REFUSED if closed else Fate.UNKNOWN


async def post(client: discord.Client, channel_id: int, name: str, screen: Screen) -> int:
    """Returns the new message's ID. `name` tells it from all others in the channel."""
    # discord.py repeats a request after a 5xx. With a nonce, Discord drops the repeat of one that it took.
    nonce = hashlib.sha256(f"{name} {channel_id}".encode()).hexdigest()[:24]
    return (await client.get_partial_messageable(channel_id).send(nonce=nonce, **message_of(screen, "files"))).id


def _by_token(method: str, client: discord.Client, token: str) -> Route:
    """discord.py offers these routes only on an `Interaction`, which a restart or another process does not have."""
    return Route(method, _ORIGINAL, webhook_id=client.application_id, webhook_token=token)


async def edit_by_token(client: discord.Client, token: str, screen: Screen) -> None:
    route = _by_token("PATCH", client, token)
    with handle_message_parameters(**message_of(screen, "attachments")) as body:
        if body.files:
            await client.http.request(route, files=body.files, form=body.multipart)
        else:
            await client.http.request(route, json=body.payload)


async def delete_by_token(client: discord.Client, token: str) -> None:
    await client.http.request(_by_token("DELETE", client, token))
