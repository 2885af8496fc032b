"""`foursquare doctor`: each check takes the path that `run` takes and gives one line. Each fault says what to do."""

from collections.abc import Awaitable
from typing import TypeVar

from bot.hosting import HostError
from bot.hosting.application import Application, fetch_application
from bot.hosting.checks import Caution, channel, discord_side, machine, storage
from bot.hosting.logs import hush_voice_warnings
from bot.hosting.settings import Settings, load_settings
from bot.hosting.settings.cautions import cautions
from data import DatabaseFault, UnusableDatabase
from render.font import MissingFont

T = TypeVar("T")

_FAULTS = (HostError, UnusableDatabase, DatabaseFault, MissingFont)


class _Report:
    def __init__(self) -> None:
        self.sound = True

    def say(self, subject: str, finding: object) -> None:
        verdict = "FAULT" if isinstance(finding, Exception) else "warn" if isinstance(finding, Caution) else "ok"
        self.sound &= verdict != "FAULT"
        print(f"{verdict:<6}{subject:<10}{finding}", flush=True)

    async def attempt(self, subject: str, step: Awaitable[T]) -> T | None:
        """Return the step's result, or print its fault and return None."""
        try:
            return await step
        except _FAULTS as fault:
            self.say(subject, fault)
            return None

    async def check(self, subject: str, check: Awaitable[str]) -> bool:
        """Print the check's finding, and return whether it passed. A check that does not apply returns empty text."""
        if finding := await self.attempt(subject, check):
            self.say(subject, finding)
        return finding is not None


async def _examine_set_up(report: _Report, settings: Settings, recount: bool) -> Application | None:
    if application := await report.attempt("token", fetch_application(settings)):
        await report.check("token", discord_side.token(application))
        await report.check("gateway", discord_side.gateway(settings, application))

    stored = storage.StorageChecks(settings)
    await report.check("database", stored.database())
    if application:
        await report.check("commands", discord_side.commands(settings, application))
    await report.check("rankings", stored.rankings(recount))
    await report.check("space", stored.space())
    await report.check("backups", stored.backups())
    await report.check("leftovers", stored.leftovers())
    if settings.metrics_address:
        await report.check("metrics", machine.metrics(settings.metrics_address))
    return application


async def _try_channel(report: _Report, settings: Settings, application: Application, channel_id: int) -> None:
    async for finding in channel.screens(settings, application, channel_id):
        report.say("screens", finding)


async def examine(channel_id: int | None = None, *, recount: bool = False) -> int:
    """Print every check's finding. Returns the exit code."""
    hush_voice_warnings()
    report, application = _Report(), None
    try:
        settings = load_settings()
        warnings = cautions(settings)
    except HostError as fault:
        report.say("settings", HostError(f"{fault} The token and the database are checked after that."))
    else:
        report.say("settings", "They can be read.")
        for warning in warnings:
            report.say("settings", Caution(warning))
        application = await _examine_set_up(report, settings, recount)
    can_play = [await report.check("font", machine.font()), await report.check("coach", machine.worker())]
    if channel_id and application and all(can_play):
        await report.attempt("screens", _try_channel(report, settings, application, channel_id))
    elif channel_id:
        report.say("screens", Caution("Not tried until the faults above are mended."))
    return 0 if report.sound else 1
