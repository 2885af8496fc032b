"""`foursquare restore`, which gives the backup as it was, less the deleted players."""

import re
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from pathlib import Path

from bot.core.erasure import Erasure
from bot.core.restores import LostTime
from bot.core.services import Services
from bot.features import FEATURES
from bot.hosting import HostError
from bot.hosting.commands.storage import agrees
from bot.hosting.progress import Progress
from bot.hosting.settings.database import is_blank
from data import EVERYTHING, UnusableDatabase, facts, lost_time, open_database
from data.backends.database import DamagedDatabase
from data.backends.targets import is_postgres
from data.upkeep.backup import checked_copy
from data.upkeep.comparison import Comparison
from data.upkeep.deletions import Deletions, receipts_in
from data.upkeep.migrate import migrate
from data.upkeep.restore import restoring
from data.upkeep.rotation import Rotation


def _deletions(backup: Path, rotation: Rotation) -> dict[str, int]:
    """The deletions on record beside the database and beside the backup, whose database may have had another name."""
    origin = re.sub(r"-\d{8}-\d{6}(-daily|-format-\d+|-replaced)?", "", backup.name)
    return Deletions(backup.parent, origin).read() | rotation.deletions.read()


def confirm(loss: str, agreed: bool) -> None:
    print(loss)
    if not (agreed or agrees("Go on?")):
        raise HostError("Nothing was changed. To accept that loss, run the command again with --yes.")


async def _present_copy(stack: AsyncExitStack, database: Path, folder: Path, agreed: bool) -> Path | None:
    """A copy of the present database in the current format, or None if that database cannot be read."""
    if is_blank(database):
        return None
    try:
        copy, _ = await stack.enter_async_context(checked_copy(database, folder, "present-"))
        await migrate(str(copy))
    except DamagedDatabase:
        print(f"{database} is damaged, so there is no telling what it held.")
    except UnusableDatabase as error:
        confirm(f"{str(error).split('. ')[0]}. All that it has gained since the backup would be lost.", agreed)
    else:
        return copy
    return None


async def restore(database: str, backup: str, now: datetime | None = None, *, agreed: bool = False) -> None:
    if is_postgres(database) or "://" in backup:
        raise HostError("This restores a SQLite file. For PostgreSQL, use pg_restore, and then start the bot.")
    now, rotation = now or datetime.now(UTC), Rotation(Path(database), keep=0)
    kept = rotation.unused_name(now, "replaced")

    async def opened(copy: Path) -> tuple[Services, Progress]:
        services = Services(await open_database(str(copy)), lambda: now, FEATURES)
        stack.push_async_callback(services.database.close)
        return services, Progress(services, rotation.database, await facts.fingerprint(services.database))

    async with restoring(Path(backup), rotation.database, kept) as (draft, checkup), AsyncExitStack() as stack:
        deletions, receipts = _deletions(Path(backup), rotation), receipts_in(draft)
        services, progress = await opened(draft)
        present = await _present_copy(stack, rotation.database, draft.parent, agreed)
        played = None
        if present:
            of_present, its_progress = await opened(present)
            # A database that another tool has put there knows nothing of the lost time either.
            if not await its_progress.is_restored(of_present.database.reads):
                played = Comparison(draft, present).deals_played()
        lost = LostTime(await lost_time.start(services.database.reads, now), now, played)
        repeated = await services[Erasure].repeat(deletions)
        if present:
            comparison, unrecorded = Comparison(draft, present), receipts_in(present) - receipts - deletions.keys()
            losses = comparison.losses() | {"Deletions that are too old to be made again": len(unrecorded)}
            if lines := "".join(f"\n  {name}: {count:,}" for name, count in losses.items() if count):
                confirm(f"{database} is sound. A restore loses these changes since the backup:{lines}", agreed)
            comparison.carry_over()
        async with services.database.transaction(EVERYTHING) as session:
            print(await progress.apply_rules(session, lost))
    print(f"Restored {database} from {backup}. Games in it: {checkup.games:,}. Deletions made again: {repeated:,}.")
    if kept.exists():
        print(f"The database that it replaced is kept as {kept}, and ages out with the backups.")
