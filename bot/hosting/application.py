"""What Discord says of the token's application, asked before the bot logs in and by the doctor."""

from dataclasses import dataclass
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

import aiohttp
import discord
from discord import app_commands

from bot.hosting import HostError
from bot.hosting.client import PERMISSIONS
from bot.hosting.settings import WHERE_THE_TOKEN_IS, Settings

REJECTED_TOKEN = f"Discord rejected DISCORD_TOKEN. {WHERE_THE_TOKEN_IS}"
_SERVER_INSTALL, _USER_INSTALL = "0", "1"
_TIMEOUT = aiohttp.ClientTimeout(total=15)


class Unreachable(HostError):
    """Discord gave no answer to go by. Asking again later may help."""

    def __init__(self, api_url: str, reason: str, retry_after: float = 0) -> None:
        super().__init__(f"Cannot reach Discord at {api_url} ({reason}). Check the network and FOURSQUARE_API_URL.")
        self.retry_after = retry_after


@dataclass(frozen=True)
class Application:
    id: int
    name: str
    takes_interactions_elsewhere: bool
    installs: app_commands.AppInstallationType
    """A command may offer only the kinds of install that the application has."""
    shards_advised: int
    sessions_left: int

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.id, permissions=PERMISSIONS, scopes=("bot", "applications.commands"))

    @property
    def user_install_advice(self) -> str:
        if not self.installs.user:
            return "To let people add the app to their own account, tick User Install under Installation, and restart."
        link = discord.utils.oauth_url(self.id, scopes=["applications.commands"])
        return f"Add {self.name} to your own account: {link}&integration_type={_USER_INSTALL}"

    def check(self) -> None:
        if self.takes_interactions_elsewhere:
            raise HostError(
                "The application has an Interactions Endpoint URL, so no click would reach this bot. "
                "Clear it under General Information at https://discord.com/developers/applications"
            )


async def fetch_application(settings: Settings) -> Application:
    headers = {
        "Authorization": f"Bot {settings.required_token()}",
        "User-Agent": f"DiscordBot (https://github.com/Rapptz/discord.py, {version('discord.py')})",
    }
    try:
        async with aiohttp.ClientSession(headers=headers, timeout=_TIMEOUT) as session:
            application = await _get(session, settings.api_url, "/oauth2/applications/@me")
            gateway = await _get(session, settings.api_url, "/gateway/bot")
        installs = application.get("integration_types_config") or [_SERVER_INSTALL]
        return Application(
            int(application["id"]),
            application["name"],
            bool(application.get("interactions_endpoint_url")),
            app_commands.AppInstallationType(guild=_SERVER_INSTALL in installs, user=_USER_INSTALL in installs),
            gateway["shards"],
            gateway["session_start_limit"]["remaining"],
        )
    except (aiohttp.ContentTypeError, KeyError, TypeError, ValueError) as error:
        raise Unreachable(settings.api_url, "the answer is not Discord's") from error
    except (aiohttp.ClientError, TimeoutError) as error:
        raise Unreachable(settings.api_url, str(error) or "no answer in time") from error


async def _get(session: aiohttp.ClientSession, api_url: str, path: str) -> Any:
    async with session.get(api_url + path) as response:
        if response.status == HTTPStatus.UNAUTHORIZED:
            raise HostError(REJECTED_TOKEN)
        if response.status == HTTPStatus.NOT_FOUND:
            raise HostError(f"There is no Discord API at {api_url}. Correct FOURSQUARE_API_URL, or leave it out.")
        if not response.ok:
            raise Unreachable(api_url, f"HTTP {response.status}", float(response.headers.get("Retry-After", 0)))
        return await response.json()
