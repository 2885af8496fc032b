"""What the bot needs of its machine: pictures, a worker and a port."""

import asyncio
import errno
from contextlib import suppress

import aiohttp
from yarl import URL

import render
from bot.core.offloaded import searches
from bot.core.workers import Workers
from bot.hosting import HostError
from bot.hosting.monitor import cannot_serve
from bot.hosting.settings import Address
from engine import Game, deal

_HEALTH_SECONDS = 8
_ANY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


async def font() -> str:
    render.board_png(Game.start(deal("doctor")))
    return "It loads, and a board is drawn."


async def worker() -> str:
    workers = Workers()
    try:
        await workers.run(searches.hint, Game.start(deal("doctor")), quick=True)
    except Exception as error:
        # NumPy explains a failed import over many lines, and gives the cause in the last.
        reason = (str(error).strip() or repr(error)).splitlines()[-1].rstrip(".")
        raise HostError(
            f"It does not run, so /daily, hints and reviews fail: {reason}. "
            "It needs a NumPy that loads on this machine, and memory for a second Python."
        ) from error
    finally:
        workers.close()
    return "Its weights load, and a worker gives a hint."


async def _health(address: Address) -> str | None:
    """The answer of `/healthz` at this address, or None if another program listens there."""
    url = URL.build(scheme="http", host=_ANY_ADDRESS.get(address.host, address.host), port=address.port)
    with suppress(aiohttp.ClientError, TimeoutError, UnicodeError):
        async with (
            asyncio.timeout(_HEALTH_SECONDS),
            aiohttp.request("GET", url / "healthz", allow_redirects=False) as response,
        ):
            text = await response.text()
            return ", ".join(text.splitlines()) if text.startswith("gateway: ") else None
    return None


async def metrics(address: Address) -> str:
    try:
        server = await asyncio.get_running_loop().create_server(asyncio.Protocol, *address)
    except (OSError, UnicodeError) as error:
        health = await _health(address) if getattr(error, "errno", None) == errno.EADDRINUSE else None
        if health is None:
            raise cannot_serve("FOURSQUARE_METRICS_ADDRESS", address, error) from error
        if "down" in health:
            raise HostError(f"The running bot reports {health}. Its log says why.") from None
        return f"The running bot reports {health}."
    server.close()
    return f"{address.host}:{address.port} is free."
