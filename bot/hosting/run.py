"""`foursquare run`: from the settings to a connected bot, and from a signal to a clean exit."""

import asyncio
import logging
import signal
from contextlib import AsyncExitStack, suppress

import aiohttp
import discord

from bot.hosting import HostError
from bot.hosting.application import REJECTED_TOKEN, Application, Unreachable, fetch_application
from bot.hosting.gateway import HostedBot
from bot.hosting.logs import start_logging
from bot.hosting.memory import calm_the_collector, return_large_blocks
from bot.hosting.metrics import serving_metrics
from bot.hosting.settings import Settings
from data import open_database

log = logging.getLogger(__name__)

LONGEST_RETRY = 300.0


async def serve(settings: Settings) -> None:
    settings.required_token()
    start_logging(settings.secrets())
    return_large_blocks()
    stop = _stop_on_signal()
    async with AsyncExitStack() as stack:
        database = await open_database(settings.database)
        stack.push_async_callback(database.close)
        bot = await stack.enter_async_context(HostedBot(database, settings))
        if settings.metrics_address:
            await stack.enter_async_context(serving_metrics(settings.metrics_address, bot, database))

        session = asyncio.create_task(_session(bot, settings))
        stopped = asyncio.create_task(stop.wait())
        await asyncio.wait((session, stopped), return_when=asyncio.FIRST_COMPLETED)
        stopped.cancel()
        if stop.is_set():
            log.info("Finishing the clicks in hand. A second signal stops at once.")
        # Cancelling leaves the shards listening and the replies flowing. It only stops logging in and reconnecting.
        session.cancel()
        await bot.drain()
        # discord.py swallows a cancellation that meets a reconnection, and then waits on until it is closed.
        await bot.close()
        session.cancel()
        with suppress(asyncio.CancelledError):
            await session
    log.info("Stopped.")


def _stop_on_signal() -> asyncio.Event:
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    signals = (signal.SIGINT, signal.SIGTERM)

    def on_signal(*_: object) -> None:
        for number in signals:
            signal.signal(number, signal.SIG_DFL)
        loop.call_soon_threadsafe(stop.set)

    for number in signals:
        try:
            # This wakes the loop whichever thread the system hands the signal to.
            loop.add_signal_handler(number, on_signal)
        except NotImplementedError:
            signal.signal(number, on_signal)
    return stop


async def _session(bot: HostedBot, settings: Settings) -> None:
    application = await _application_once_reachable(settings)
    application.check()
    log.info("Invite %s to a server: %s", application.name, application.invite_link)
    log.info("%s", application.user_install_advice)
    bot.tree.allowed_installs = application.installs
    bot.shard_count = settings.shard_count or application.shards_advised
    try:
        await bot.login(settings.required_token())
    except discord.LoginFailure as error:
        raise HostError(REJECTED_TOKEN) from error
    except (discord.HTTPException, aiohttp.ClientError, TimeoutError) as error:
        reason = " ".join(str(error).split())[:200] or "no answer in time"
        raise HostError(f"Discord failed while the bot was logging in ({reason}). Start it again.") from error
    calm_the_collector()
    await bot.stay_connected()


async def _application_once_reachable(settings: Settings) -> Application:
    """After a power cut the bot may well be up before the network is."""
    delay = 1.0
    while True:
        try:
            return await fetch_application(settings)
        except Unreachable as error:
            wait = max(delay, error.retry_after)
            log.warning("%s Trying again in %.0f s.", error, wait)
        await asyncio.sleep(wait)
        delay = min(2 * delay, LONGEST_RETRY)
