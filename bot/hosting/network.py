"""The way to Discord: the host's proxy, and what to tell the host when a connection fails."""

from urllib.parse import urlsplit
from urllib.request import proxy_bypass

import aiohttp
import discord

from bot.hosting.settings import Settings

FAILED_REQUEST = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
CLOUDFLARE = (
    "Cloudflare, which guards Discord, has blocked this machine's address. The token is not at fault. "
    "A block for too many requests ends by itself; if others share the address, get one of your own."
)


def leads(client: discord.Client) -> bool:
    """Whether this process has shard 0, and so does the work that one process does for all."""
    return 0 in (getattr(client, "shard_ids", None) or [0])


def proxy_for(settings: Settings, url: str) -> str | None:
    """Return HTTPS_PROXY, unless NO_PROXY lists the host, or the URL lacks TLS and would show it the token."""
    parts = urlsplit(url)
    applies = settings.https_proxy and parts.scheme in ("https", "wss") and not proxy_bypass(parts.netloc)
    return settings.https_proxy if applies else None


def reason_of(error: BaseException) -> str:
    """Discord's own words, or the network's, on one line."""
    if isinstance(error, aiohttp.ClientHttpProxyError):
        # This error's own text holds the proxy's URL, with the password.
        return f"the proxy answered HTTP {error.status}"
    if isinstance(error, discord.RateLimited):
        return f"rate limited for {error.retry_after:.0f} s"
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return getattr(error.certificate_error, "verify_message", "its certificate is refused")
    return " ".join(str(error).split())[:400] or "no answer in time"


def advice_for(error: BaseException) -> str | None:
    """What to do about a failed connection, if the error shows its cause."""
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return (
            "This machine does not trust the certificate. Check its clock, and install the system's certificates "
            "(on a Mac, run Python's Install Certificates.command). "
            "If a proxy inspects the traffic, set the environment variable SSL_CERT_FILE to its certificate."
        )
    if isinstance(error, aiohttp.ClientHttpProxyError | aiohttp.ClientProxyConnectionError):
        return "Check HTTPS_PROXY, its user and password, and that the proxy allows Discord."
    return None
