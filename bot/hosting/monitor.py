"""The web servers for `/healthz` and `/metrics`."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager

from aiohttp import web

from bot.hosting import HostError
from bot.hosting.gateway import HostedBot
from bot.hosting.logs import FaultCounter
from bot.hosting.metrics import Metrics
from bot.hosting.settings import Address, Settings
from data import Database, DatabaseFault, facts

_PROBE_SECONDS = 5


async def _takes_writes(database: Database) -> bool:
    """Whether a write succeeds. A read would not find a full disk, a lock or a read-only server."""
    try:
        async with asyncio.timeout(_PROBE_SECONDS):
            await facts.put(database.writes, "last health check", str(time.time_ns()))
    except (DatabaseFault, TimeoutError):
        return False
    return True


class Monitor:
    """Answers from the start of the process, and reports everything down until there is a bot to watch."""

    def __init__(self, faults: FaultCounter) -> None:
        self._faults = faults
        self._bot: HostedBot | None = None
        self._metrics: Metrics | None = None
        self._probe: asyncio.Task[bool] | None = None
        self._played_since_probe = False

    @contextmanager
    def watching(self, bot: HostedBot) -> Iterator[None]:
        self._bot, self._metrics = bot, Metrics(bot)
        bot.admission.observers.append(self._note_play)
        try:
            yield
        finally:
            self._bot = self._metrics = None

    def _note_play(self, *_: object) -> None:
        self._played_since_probe = True

    async def _database_is_up(self, database: Database) -> bool:
        """Check the database. An idle bot repeats PostgreSQL's last good answer, so a serverless one can sleep."""
        idle = database.shared and not self._played_since_probe and not self._faults.failing
        if self._probe is None or (self._probe.done() and not (idle and self._probe.result())):
            self._played_since_probe = False
            self._probe = asyncio.create_task(_takes_writes(database))
        # Requests that arrive together share one write.
        return await asyncio.shield(self._probe)

    async def health(self, _: web.Request) -> web.Response:
        bot = self._bot
        parts = {
            "gateway": bot and bot.is_connected(),
            "database": bot and await self._database_is_up(bot.services.database),
        }
        text = "".join(f"{part}: {'up' if up else 'down'}\n" for part, up in parts.items())
        return web.Response(text=text, status=200 if all(parts.values()) else 503)

    async def metrics(self, _: web.Request) -> web.Response:
        return self._metrics.page() if self._metrics else web.Response(status=503)


def cannot_serve(setting: str, address: Address, error: Exception) -> HostError:
    return HostError(
        f"Cannot listen on {address.host}:{address.port} ({error}). Set {setting} to a free port of this machine."
    )


@asynccontextmanager
async def _serving(setting: str, address: Address, *routes: web.RouteDef) -> AsyncIterator[None]:
    app = web.Application()
    app.add_routes(routes)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, *address).start()
        except (OSError, UnicodeError) as error:
            raise cannot_serve(setting, address, error) from error
        yield
    finally:
        await runner.cleanup()


@asynccontextmanager
async def monitoring(settings: Settings, faults: FaultCounter) -> AsyncIterator[Monitor]:
    """Serve the monitoring pages. PORT is usually public, so it has metrics only if the host puts them there."""
    monitor, private = Monitor(faults), settings.metrics_address
    health, metrics = web.get("/healthz", monitor.health), web.get("/metrics", monitor.metrics)
    async with AsyncExitStack() as servers:
        if private:
            await servers.enter_async_context(_serving("FOURSQUARE_METRICS_ADDRESS", private, health, metrics))
        if settings.port and not (private and private.port == settings.port):
            await servers.enter_async_context(_serving("PORT", Address("", settings.port), health))
        yield monitor
