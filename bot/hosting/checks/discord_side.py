"""The doctor's checks of the token, the gateway and the slash commands."""

import asyncio

import aiohttp
import discord

from bot.chat.routing import Tree
from bot.features import FEATURES
from bot.hosting import HostError
from bot.hosting.application import Application, ask
from bot.hosting.checks import Caution
from bot.hosting.command_sync import differing, our_commands
from bot.hosting.gateway import CONNECT_SECONDS, SESSION_RESERVE, gateway_address
from bot.hosting.network import advice_for, proxy_for, reason_of
from bot.hosting.settings import Settings

_GATEWAY = "wss://gateway.discord.gg/?v=10&encoding=json"
_HELLO = 10


async def token(application: Application) -> str:
    application.check()
    application.check_invite()
    if application.sessions_left <= SESSION_RESERVE:
        raise HostError(
            f"Only {application.sessions_left} of today's gateway sessions are left, so the bot will wait for more. "
            "Find out what keeps restarting it."
        )
    return f"Discord accepts it for {application.name}. Invite the bot: {application.invite_link}"


async def gateway(settings: Settings, application: Application) -> str:
    """Connect as far as the gateway's greeting. To log in would take clicks from a bot that is running."""
    address = gateway_address(settings, _GATEWAY)
    name = address.partition("?")[0]
    try:
        async with (
            asyncio.timeout(CONNECT_SECONDS),
            aiohttp.ClientSession() as session,
            session.ws_connect(address, proxy=proxy_for(settings, address)) as socket,
        ):
            if (await socket.receive_json())["op"] != _HELLO:
                raise ValueError("the answer is not Discord's")
    except (aiohttp.ClientError, TimeoutError, KeyError, TypeError, ValueError) as error:
        advice = advice_for(error) or "Check FOURSQUARE_GATEWAY_URL, and that the network lets WebSockets through."
        raise HostError(f"Cannot reach the gateway at {name} ({reason_of(error)}). {advice}") from error
    if settings.shard_count and settings.shard_count < application.shards_advised:
        return Caution(
            f"Discord advises {application.shards_advised} shards, and refuses one of over 2,500 servers. "
            "Raise FOURSQUARE_SHARD_COUNT, or leave it out."
        )
    return f"{name} answers."


async def commands(settings: Settings, application: Application) -> str:
    tree = Tree(discord.Client(intents=discord.Intents(guilds=True)), FEATURES)
    tree.allowed_installs = application.installs
    ours = await our_commands(tree)
    theirs = await ask(settings, "GET", f"/applications/{application.id}/commands?with_localizations=true")
    names = differing(ours, theirs)
    if not names:
        return f"Discord has this version's {len(ours)} slash commands."
    listed = ", ".join(f"/{name}" for name in names[:5]) + (f" and {len(names) - 5} more" if names[5:] else "")
    if not theirs:
        return "Discord gets them at the first start."
    return Caution(f"Discord's differ from this version's: {listed}. Restart, and let no other program use the token.")
