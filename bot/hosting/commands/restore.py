"""`foursquare restore` and `after-restore`. A restore gives the backup as it was, less the deleted players."""

import re
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from datetime import UTC, datetime
from pathlib import Path

from bot.core.erasure import Erasure
from bot.core.restores import LostTime, make_up_for
from bot.core.services import Services
from bot.features import FEATURES
from bot.hosting import HostError
from bot.hosting.backups import record_of_deletions
from bot.hosting.commands.storage import agrees
from bot.hosting.settings.database import is_blank
from data import UnusableDatabase, lost_time, open_database
from data.backends.database import DamagedDatabase
from data.backends.targets import is_postgres, name_of
from data.upkeep.backup import checked_copy
from data.upkeep.checkup import format_of
from data.upkeep.comparison import Comparison
from data.upkeep.deletions import Deletions, receipts_in
from data.upkeep.lock import sole_use
from data.upkeep.migrate import migrate
from data.upkeep.restore import restoring
from data.upkeep.rotation import Rotation


@asynccontextmanager
async def _services_on(target: str, now: datetime) -> AsyncIterator[Services]:
    database = await open_database(target)
    try:
        yield Services(database, lambda: now, FEATURES)
    finally:
        await database.close()


def _deletions(backup: Path, rotation: Rotation) -> dict[str, int]:
    """The deletions on record beside the database and beside the backup, whose database may have had another name."""
    origin = re.sub(r"-\d{8}-\d{6}(-daily|-format-\d+|-replaced)?", "", backup.name)
    return Deletions(backup.parent, origin).read() | rotation.deletions.read()


def _confirm(loss: str, agreed: bool) -> None:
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
        _confirm(f"{str(error).split('. ')[0]}. All that it has gained since the backup would be lost.", agreed)
    else:
        return copy
    return None


async def _apply_rules(services: Services, lost: LostTime) -> None:
    unranked = await make_up_for(services, lost)
    print(
        f"The time from {lost.since:%Y-%m-%d %H:%M} UTC until now is lost, and breaks no streak. "
        f"Ranked games that go on as practice, since their cards may have been seen: {unranked:,}."
    )


async def restore(database: str, backup: str, now: datetime | None = None, *, agreed: bool = False) -> None:
    if is_postgres(database) or "://" in backup:
        raise HostError("This restores a SQLite file. For PostgreSQL, run pg_restore and `foursquare after-restore`.")
    now, rotation = now or datetime.now(UTC), Rotation(Path(database), keep=0)
    kept = rotation.unused_name(now, "replaced")
    async with restoring(Path(backup), rotation.database, kept) as (draft, checkup), AsyncExitStack() as stack:
        deletions, receipts = _deletions(Path(backup), rotation), receipts_in(draft)
        services = await stack.enter_async_context(_services_on(str(draft), now))
        present = await _present_copy(stack, rotation.database, draft.parent, agreed)
        played = Comparison(draft, present).deals_played() if present else None
        lost = LostTime(await lost_time.start(services.database.reads, now), now, played)
        repeated = await services[Erasure].repeat(deletions)
        if present:
            comparison, unrecorded = Comparison(draft, present), receipts_in(present) - receipts - deletions.keys()
            losses = comparison.losses() | {"Deletions that are too old to be made again": len(unrecorded)}
            if lines := "".join(f"\n  {name}: {count:,}" for name, count in losses.items() if count):
                _confirm(f"{database} is sound. A restore loses these changes since the backup:{lines}", agreed)
            comparison.carry_over()
        await _apply_rules(services, lost)
    print(f"Restored {database} from {backup}. Games in it: {checkup.games:,}. Deletions made again: {repeated:,}.")
    if kept.exists():
        print(f"The database that it replaced is kept as {kept}, and ages out with the backups.")


async def after_restore(database: str, now: datetime | None = None, *, agreed: bool = False) -> None:
    """Apply a restore's rules to a database that another tool has restored, such as pg_restore or Litestream."""
    if await format_of(database) is None:
        raise HostError(f"The database {name_of(database)} is empty. Restore it first.")
    _confirm("This turns every ranked game in progress into practice, and calls off the duels and races.", agreed)
    now, rotation = now or datetime.now(UTC), None if is_postgres(database) else Rotation(Path(database), keep=0)
    with sole_use(rotation.database, "Stop it, and try again.") if rotation else nullcontext():
        async with _services_on(database, now) as services:
            lost = LostTime(await lost_time.start(services.database.reads, now), now)
            record = await record_of_deletions(services.database, rotation)
            print(f"Deletions made again: {await services[Erasure].repeat(record.read()):,}.")
            await _apply_rules(services, lost)
