"""What Discord says of the token's application, asked before the bot logs in, by the doctor and by setup."""

from dataclasses import dataclass
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

import aiohttp
import discord
from discord import app_commands

from bot.hosting import HostError
from bot.hosting.client import PERMISSIONS
from bot.hosting.settings import PORTAL, Settings

SERVER_INSTALL, USER_INSTALL = "0", "1"
_TIMEOUT = aiohttp.ClientTimeout(total=15)


class Unreachable(HostError):
    """Discord gave no answer to go by. Asking again later may help."""

    def __init__(self, api_url: str, reason: str, retry_after: float = 0) -> None:
        super().__init__(f"Cannot reach Discord at {api_url} ({reason}). Check the network and FOURSQUARE_API_URL.")
        self.retry_after = retry_after


class RejectedToken(HostError):
    def __init__(self, settings: Settings) -> None:
        super().__init__(f"Discord rejected DISCORD_TOKEN, {settings.token_advice()}")


@dataclass(frozen=True)
class Application:
    id: int
    name: str
    fields: dict[str, Any]
    """All that Discord said."""
    shards_advised: int
    sessions_left: int

    @property
    def installs(self) -> app_commands.AppInstallationType:
        """A command may offer only the kinds of install that the application has."""
        kinds = self.fields.get("integration_types_config") or [SERVER_INSTALL]
        return app_commands.AppInstallationType(guild=SERVER_INSTALL in kinds, user=USER_INSTALL in kinds)

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.id, permissions=PERMISSIONS, scopes=("bot", "applications.commands"))

    @property
    def user_install_advice(self) -> str:
        if not self.installs.user:
            return "To let people add the app to their own account, tick User Install under Installation, and restart."
        link = discord.utils.oauth_url(self.id, scopes=["applications.commands"])
        return f"Add {self.name} to your own account: {link}&integration_type={USER_INSTALL}"

    def check(self) -> None:
        if self.fields.get("interactions_endpoint_url"):
            raise HostError(
                "The application has an Interactions Endpoint URL, so no click would reach this bot. "
                f"Clear it under General Information at {PORTAL}"
            )

    def check_invite(self) -> None:
        """Servers that have the bot already play on without this."""
        if self.fields.get("bot_require_code_grant"):
            raise HostError(f"The invite link cannot work. Untick Requires OAuth2 Code Grant under Bot at {PORTAL}")
        if not self.installs.guild:
            raise HostError(f"The invite link cannot work. Tick Guild Install under Installation at {PORTAL}")


async def fetch_application(settings: Settings) -> Application:
    application = await ask(settings, "GET", "/oauth2/applications/@me")
    gateway = await ask(settings, "GET", "/gateway/bot")
    try:
        sessions_left = gateway["session_start_limit"]["remaining"]
        return Application(int(application["id"]), application["name"], application, gateway["shards"], sessions_left)
    except (KeyError, TypeError, ValueError) as error:
        raise Unreachable(settings.api_url, "the answer is not Discord's") from error


def reason_of(error: Exception) -> str:
    """Discord's own words, or the network's, on one line."""
    return " ".join(str(error).split())[:400] or "no answer in time"


async def ask(settings: Settings, method: str, path: str, body: object = None) -> Any:
    """One request, which is not repeated: a person is waiting, or the caller has its own way to try again."""
    api_url = settings.api_url
    headers = {
        "Authorization": f"Bot {settings.required_token()}",
        "User-Agent": f"DiscordBot (https://github.com/Rapptz/discord.py, {version('discord.py')})",
    }
    try:
        async with aiohttp.request(method, api_url + path, json=body, headers=headers, timeout=_TIMEOUT) as response:
            if response.status == HTTPStatus.UNAUTHORIZED:
                raise RejectedToken(settings)
            if response.status == HTTPStatus.NOT_FOUND:
                raise HostError(f"There is no Discord API at {api_url}. Correct FOURSQUARE_API_URL, or leave it out.")
            if body is not None and response.status in (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN):
                refusal = discord.HTTPException(response, await response.json())
                raise HostError(f"Discord refused it: {reason_of(refusal)}")
            if not response.ok:
                raise Unreachable(api_url, f"HTTP {response.status}", float(response.headers.get("Retry-After", 0)))
            return await response.json()
    except (aiohttp.ContentTypeError, ValueError) as error:
        raise Unreachable(api_url, "the answer is not Discord's") from error
    except (aiohttp.ClientError, TimeoutError) as error:
        raise Unreachable(api_url, reason_of(error)) from error
