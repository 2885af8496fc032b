"""The database, its disk and its backups. The bot may be running, and only `--recount` changes anything."""

import os
import shutil
import tempfile
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.hosting import HostError
from bot.hosting.checks import Caution
from bot.hosting.settings import Settings
from bot.hosting.settings.database import wiped
from data import open_database
from data.backends.targets import explaining_errors, is_postgres, name_of
from data.upkeep import leftovers
from data.upkeep.backup import megabytes, require_room
from data.upkeep.checkup import check, formats, require_servable
from data.upkeep.lock import InUse, lock_file, sole_use
from data.upkeep.recount import miscounted, recount
from data.upkeep.rotation import FOLDER, Rotation


class StorageChecks:
    """Checks storage. Run `database` first: `rankings` needs it to find a sound database in the current format."""

    def __init__(self, settings: Settings) -> None:
        self._target = settings.database
        self._keep = settings.backups
        self._path = None if is_postgres(self._target) else Path(self._target).absolute()
        self._format: str | None = None

    async def database(self) -> str:
        name = name_of(self._target)
        if self._path and os.path.lexists(lock_file(self._path)):
            with suppress(InUse), sole_use(self._path, ""):
                pass
        if self._path and not os.path.exists(self._path):  # noqa: PTH110  # Path.exists raises where it may not look
            await _try_a_new_file(self._path)
            return f"{self._path} will be created at the first start."
        checkup = await check(self._target)
        await require_servable(self._target, blank=checkup.format is None)
        self._format = checkup.format
        if checkup.format is None:
            return f"{name} is empty, and will be set up at the first start."
        version = "current" if checkup.format == formats()[-1] else f"the next start migrates it to {formats()[-1]}"
        return f"{name}: format {checkup.format} ({version}), {megabytes(checkup.size)}, games: {checkup.games:,}."

    async def rankings(self, mend: bool) -> str:
        if self._format != formats()[-1]:
            return ""
        servers = await miscounted(self._target)
        if not servers:
            return "Their stored totals match the games."
        count = f"{len(servers):,} server{'s' * (len(servers) > 1)}"
        if not mend:
            raise HostError(f"The stored totals of {count} differ from the games. Run: foursquare doctor --recount")
        await recount(self._target, servers)
        return f"The totals of {count} were rebuilt from the games."

    async def space(self) -> str:
        if (path := self._path) is None:
            return "Not checked: the disk is the PostgreSQL server's."
        with explaining_errors(self._target):
            # A migration needs room for a copy, with or without backups.
            folder = next(folder for folder in path.parents if folder.exists())
            require_room(path, folder)
            return f"{megabytes(shutil.disk_usage(folder).free)} is free."

    async def backups(self) -> str:
        if self._path is None:
            return _record_of_deletions(self._keep)
        rotation, now = Rotation(self._path, self._keep), datetime.now(UTC)
        kept, latest = len(rotation.backups(now)), rotation.latest(now)
        if not self._keep:
            left = f" The {kept} in {rotation.folder} stay until you delete them." if kept else ""
            return f"None are made, since FOURSQUARE_BACKUPS is 0.{left}"
        if not os.path.isdir(self._path.parent):  # noqa: PTH112
            return ""
        rotation.check()
        if latest is None:
            return f"The next start makes the first, in {rotation.folder}."
        finding = f"{kept} of {self._keep}. The latest is {latest.path}"
        if now - latest.made > timedelta(days=2):
            return Caution(f"{finding}, {(now - latest.made).days} days old. Is the bot running? See its log.")
        return finding

    async def leftovers(self) -> str:
        """Fail while a database that `copy-database` left behind, or a backup of it, is still there."""
        sources = (source for source in leftovers.moves() if not self._path or source.resolve() != self._path.resolve())
        if files := [str(file) for source in sources for file in leftovers.files_of(source)]:
            raise HostError(f"No deletion reaches what copy-database left behind. Remove: {', '.join(files)}")
        return ""


def _record_of_deletions(days: int) -> str:
    folder, finding = Path(FOLDER).absolute(), "The bot makes none of PostgreSQL. Use pg_dump, or your provider's."
    if not days:
        return f"{finding} FOURSQUARE_BACKUPS is 0, so a restore would bring deleted players back."
    if where := wiped(folder / "record"):
        return Caution(
            f"{finding} Restoring one can bring deleted players back, because the record of deletions in {folder} "
            f"is {where}. To prevent that, run the bot in a folder on a lasting volume."
        )
    return f"{finding} Deletions stay on record in {folder} for {days} days."


async def _try_a_new_file(path: Path) -> None:
    """Try a temporary database in the same folder, since not every file system supports SQLite's locks and log."""
    with explaining_errors(str(path)):
        try:
            scratch = tempfile.TemporaryDirectory(prefix=".trial-", dir=path.parent)
        except OSError as error:
            raise HostError(
                f"Cannot create {path}. Make {path.parent} a folder that this user can write to."
            ) from error
        with scratch as folder:
            await (await open_database(str(Path(folder, path.name)))).close()
