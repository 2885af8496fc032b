"""What Discord says of the token's application, asked before the bot logs in, by the doctor and by setup."""

from dataclasses import dataclass
from http import HTTPStatus
from importlib.metadata import version
from json import JSONDecodeError
from typing import Any

import aiohttp
import discord
from discord import app_commands

from bot.chat.discord_internals import use_api
from bot.hosting import HostError
from bot.hosting.client import PERMISSIONS
from bot.hosting.network import CLOUDFLARE, FAILED_REQUEST, advice_for, proxy_for, reason_of
from bot.hosting.settings import ENV_FILE, PORTAL, TOKEN, WHERE_THE_TOKEN_IS, Settings, hidden_in_file, variables

SERVER_INSTALL, USER_INSTALL = "0", "1"
_BLOCKED_BY_CLOUDFLARE = 40333
_BLOCK_SECONDS = 60
_TIMEOUT = aiohttp.ClientTimeout(total=15)


class Unreachable(HostError):
    """Discord gave no usable answer. Asking again later may help."""

    def __init__(self, api_url: str, reason: str, advice: str | None = None, retry_after: float = 0) -> None:
        advice = advice or "Check the network and FOURSQUARE_API_URL."
        super().__init__(f"Cannot reach Discord at {api_url} ({reason}). {advice}")
        self.retry_after = retry_after


class RejectedToken(HostError):
    def __init__(self) -> None:
        if TOKEN in hidden_in_file():
            advice = f"the environment and hides another in {ENV_FILE}. Unset the variable."
        elif TOKEN in variables():
            advice = f"the environment. {WHERE_THE_TOKEN_IS}"
        else:
            advice = f"{ENV_FILE}. {WHERE_THE_TOKEN_IS} and run `foursquare setup`."
        super().__init__(f"Discord rejected {TOKEN}, which comes from {advice}")


@dataclass(frozen=True)
class Application:
    id: int
    name: str
    fields: dict[str, Any]
    """The application object, as Discord's API gives it."""
    shards_advised: int
    sessions_left: int

    @property
    def installs(self) -> app_commands.AppInstallationType:
        """The application's kinds of install. Discord refuses a command that offers another."""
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
        """Refuse portal settings that break the invite link. Servers that have the bot are not affected."""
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


async def log_in(client: discord.Client, settings: Settings) -> None:
    """Point discord.py at the host's API address and proxy, and log in."""
    use_api(client, settings.api_url, proxy_for(settings, settings.api_url))
    try:
        await client.login(settings.required_token())
    except discord.LoginFailure as error:
        raise RejectedToken from error
    except FAILED_REQUEST as error:
        raise HostError(f"Discord failed while the bot was logging in ({reason_of(error)}). Try again.") from error


async def _is_from_cloudflare(response: aiohttp.ClientResponse) -> bool:
    """Whether Cloudflare refused the request. Discord's refusals are JSON, and its rate limits have a Via header."""
    if response.status not in (HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS):
        return False
    if response.content_type != "application/json":
        return True
    limited = response.status == HTTPStatus.TOO_MANY_REQUESTS
    return "Via" not in response.headers if limited else (await response.json()).get("code") == _BLOCKED_BY_CLOUDFLARE


async def ask(settings: Settings, method: str, path: str, body: object = None) -> Any:
    """Make one request to Discord's API, without retries: a person is waiting, or the caller tries again itself."""
    api_url = settings.api_url
    headers = {
        "Authorization": f"Bot {settings.required_token()}",
        "User-Agent": f"DiscordBot (https://github.com/Rapptz/discord.py, {version('discord.py')})",
    }
    proxy = proxy_for(settings, api_url)
    try:
        async with aiohttp.request(
            method, api_url + path, json=body, headers=headers, proxy=proxy, timeout=_TIMEOUT
        ) as response:
            wait = response.headers.get("Retry-After", "")
            retry_after = int(wait) if wait.isdecimal() else 0
            if await _is_from_cloudflare(response):
                # The wait is long, because requests during a block prolong it.
                raise Unreachable(api_url, f"HTTP {response.status}", CLOUDFLARE, max(retry_after, _BLOCK_SECONDS))
            if response.status == HTTPStatus.UNAUTHORIZED:
                raise RejectedToken
            if response.status == HTTPStatus.NOT_FOUND:
                raise HostError(f"There is no Discord API at {api_url}. Correct FOURSQUARE_API_URL, or leave it out.")
            if body is not None and response.status in (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN):
                refusal = discord.HTTPException(response, await response.json())
                raise HostError(f"Discord refused it: {reason_of(refusal)}")
            if not response.ok:
                raise Unreachable(api_url, f"HTTP {response.status}", retry_after=retry_after)
            return await response.json()
    except (aiohttp.ContentTypeError, JSONDecodeError, UnicodeDecodeError) as error:
        raise Unreachable(api_url, "the answer is not Discord's") from error
    except (aiohttp.ClientError, TimeoutError, ValueError) as error:
        raise Unreachable(api_url, reason_of(error), advice_for(error)) from error
