"""`foursquare doctor`: each check gives one line, and each fault says what to do."""

import os
import shutil
from collections.abc import Awaitable
from pathlib import Path

import coach
import render
from bot.hosting import HostError
from bot.hosting.application import fetch_application
from bot.hosting.gateway import SESSION_RESERVE
from bot.hosting.settings import Settings, load_settings
from bot.hosting.storage import megabytes
from data import UnusableDatabase
from data.backends.targets import is_postgres, name_of
from data.upkeep.checkup import check
from data.upkeep.migrate import formats

SPARE_BYTES = 100_000_000
_FAULTS = (HostError, UnusableDatabase, render.MissingFont, coach.BadWeights)


async def _token(settings: Settings) -> str:
    application = await fetch_application(settings)
    application.check()
    if application.sessions_left <= SESSION_RESERVE:
        raise HostError(
            f"Only {application.sessions_left} of today's gateway sessions are left, so the bot will wait for more. "
            "Find out what keeps restarting it."
        )
    return f"Discord accepts it for {application.name}. Invite the bot: {application.invite_link}"


async def _database(target: str) -> str:
    if not is_postgres(target) and not os.path.exists(target):  # noqa: PTH110  # Path.exists raises where it may not look
        folder = Path(target).absolute().parent
        if not (os.access(folder, os.W_OK | os.X_OK) and folder.is_dir()):
            raise HostError(f"Cannot create {target}. Make {folder} a folder that this user can write to.")
        return f"{Path(target).absolute()} will be created at the first start."
    checkup = await check(target)
    if checkup.format is None:
        return f"{name_of(target)} is empty, and will be set up at the first start."
    version = "current" if checkup.format == formats()[-1] else f"the next start migrates it to {formats()[-1]}"
    return (
        f"{name_of(target)}: format {checkup.format} ({version}), {megabytes(checkup.size)}, games: {checkup.games:,}."
    )


async def _space(target: str) -> str:
    if is_postgres(target):
        return "Not checked: the disk is the PostgreSQL server's."
    path = Path(target).absolute()
    try:
        free = shutil.disk_usage(next(folder for folder in path.parents if folder.exists())).free
        # A migration or a backup may need the database's size once more.
        needed = SPARE_BYTES + (path.stat().st_size if path.is_file() else 0)
    except OSError as error:
        raise HostError(f"Cannot look into {path.parent} ({error.strerror}). Let this user read it.") from error
    if free < needed:
        raise HostError(f"Only {megabytes(free)} is free in {path.parent}. Make that {megabytes(needed)} or more.")
    return f"{megabytes(free)} is free."


async def _font() -> str:
    render.check_font()
    return "It loads."


async def _weights() -> str:
    coach.check_weights()
    return "Its weights load."


def _report(subject: str, finding: object, *, sound: bool) -> bool:
    print(f"{'ok' if sound else 'FAULT':<6}{subject:<10}{finding}", flush=True)
    return sound


async def examine() -> int:
    """Print every check's finding. Returns the exit code."""
    checks: dict[str, Awaitable[str]] = {}
    try:
        settings = load_settings()
    except HostError as fault:
        sound = _report("settings", f"{fault} The token and the database are checked after that.", sound=False)
    else:
        sound = _report("settings", "They can be read.", sound=True)
        checks = {
            "token": _token(settings),
            "database": _database(settings.database),
            "space": _space(settings.database),
        }
    for subject, finding in (checks | {"font": _font(), "coach": _weights()}).items():
        try:
            _report(subject, await finding, sound=True)
        except _FAULTS as fault:
            sound = _report(subject, fault, sound=False)
    return 0 if sound else 1
