"""`foursquare run`: from the settings to a connected bot, and from a signal to a clean exit."""

import asyncio
import logging
import signal
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import TypeVar

import discord

from bot.core.workers import run_apart
from bot.hosting import HostError
from bot.hosting.application import Unreachable, fetch_application, log_in
from bot.hosting.backups import Backups
from bot.hosting.gateway import Backoff, HostedBot
from bot.hosting.logs import start_logging
from bot.hosting.memory import freeze_loaded, return_large_blocks
from bot.hosting.monitor import monitoring
from bot.hosting.settings import Settings
from bot.hosting.settings.cautions import cautions
from data import Database, open_database
from data.backends.database import DatabaseNotReady
from data.backends.targets import explaining_errors, is_postgres
from data.upkeep.checkup import format_of, formats
from data.upkeep.lock import sole_use
from data.upkeep.maintenance import prepare_file
from data.upkeep.migrate import migrate
from data.upkeep.rotation import Rotation

log = logging.getLogger(__name__)

T = TypeVar("T")

_LONGEST_DATABASE_WAIT = 15.0


async def serve(settings: Settings) -> None:
    settings.required_token()
    faults = start_logging(settings.secrets())
    return_large_blocks()
    _cancel_on_signal()
    async with AsyncExitStack() as stack:
        stack.enter_context(suppress(asyncio.CancelledError))
        stack.callback(faults.flush)
        warnings = cautions(settings)
        rotation = None if is_postgres(settings.database) else _take_the_file(settings, stack)
        for warning in warnings:
            log.warning("%s", warning)
        # The web server starts before the database opens, since a platform may end a process that is slow to listen.
        monitor = await stack.enter_async_context(monitoring(settings, faults))
        if rotation and (backup := await rotation.before_migration(discord.utils.utcnow())):
            log.info("Backed the database up to %s before migrating it.", backup)
        database = await _once_up(lambda: _open(settings.database), _LONGEST_DATABASE_WAIT)
        stack.push_async_callback(database.close)
        bot = await stack.enter_async_context(HostedBot(database, settings))
        backups = bot.backups = await Backups.open(bot.services, settings.backups, rotation)
        bot.admission.observers.append(backups.progress.note_play)
        stack.push_async_callback(backups.progress.stop)
        for work in (backups.tend_hourly(), backups.progress.keep_up()):
            stack.callback(asyncio.create_task(work).cancel)
        stack.enter_context(monitor.watching(bot))
        await _serve_until_cancelled(bot, settings)
    log.info("Stopped.")


async def _open(target: str) -> Database:
    """Open the database. A migration runs in a process of its own, so that its libraries do not stay in memory."""
    if await format_of(target, create=True) != formats()[-1]:
        await run_apart(migrate, target)
    return await open_database(target)


async def _once_up(reach: Callable[[], Awaitable[T]], longest_wait: float) -> T:
    """Keep trying to reach the database or Discord. After a power cut the bot may well be up before they are."""
    delay = 1.0
    while True:
        try:
            return await reach()
        except (DatabaseNotReady, Unreachable) as error:
            wait = max(delay, error.retry_after) if isinstance(error, Unreachable) else delay
            log.warning("%s Waiting for it, and trying again in %.0f s.", error, wait)
        await asyncio.sleep(wait)
        delay = min(2 * delay, longest_wait)


async def _serve_until_cancelled(bot: HostedBot, settings: Settings) -> None:
    session = asyncio.create_task(_session(bot, settings))
    try:
        await asyncio.wait([session])
    except asyncio.CancelledError:
        log.info("Finishing the clicks in hand. A second signal stops at once.")
    # Cancelling leaves the shards listening and the replies flowing. It only stops logging in and reconnecting.
    session.cancel()
    await bot.drain()
    # discord.py swallows a cancellation that meets a reconnection, and then waits on until it is closed.
    await bot.close()
    session.cancel()
    await session


def _take_the_file(settings: Settings, stack: AsyncExitStack) -> Rotation:
    """Lock the SQLite file, so that no other process serves from it. Returns the file's backups."""
    path = Path(settings.database)
    with explaining_errors(settings.database):
        prepare_file(path, create=True)
    stack.enter_context(sole_use(path, "Stop that one first: two would play each move twice."))
    return Rotation(path, settings.backups)


def _cancel_on_signal() -> None:
    """The first signal cancels the present task, and a second ends the process at once."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    # Only Windows has SIGBREAK, which takes the place of SIGTERM there.
    signals = (signal.SIGINT, getattr(signal, "SIGBREAK", signal.SIGTERM))

    def on_signal(*_: object) -> None:
        for number in signals:
            signal.signal(number, signal.SIG_DFL)
        loop.call_soon_threadsafe(task.cancel)

    for number in signals:
        try:
            # This wakes the loop whichever thread the system hands the signal to.
            loop.add_signal_handler(number, on_signal)
        except NotImplementedError:
            signal.signal(number, on_signal)
            _keep_waking(loop)


def _keep_waking(loop: asyncio.AbstractEventLoop) -> None:
    """Wake the event loop regularly. On Windows, an idle bot would otherwise not notice Ctrl-C."""
    loop.call_later(0.5, _keep_waking, loop)


async def _session(bot: HostedBot, settings: Settings) -> None:
    application = await _once_up(lambda: fetch_application(settings), Backoff.LONGEST)
    application.check()
    try:
        application.check_invite()
    except HostError as fault:
        log.warning("%s", fault)
    log.info("Invite %s to a server: %s", application.name, application.invite_link)
    log.info("%s", application.user_install_advice)
    bot.tree.allowed_installs = application.installs
    bot.shard_count = settings.shard_count or application.shards_advised
    await log_in(bot, settings)
    freeze_loaded()
    await bot.stay_connected()
