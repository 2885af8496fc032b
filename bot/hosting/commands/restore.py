"""`foursquare restore`: a backup takes the database's place, without undoing what players and Discord have seen."""

import re
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from pathlib import Path

from bot.core import calendar, lifecycle
from bot.core.services import Services
from bot.features import FEATURES
from bot.features.account.service.accounts import Accounts
from bot.features.daily.jobs import SPENT_ATTEMPTS
from bot.features.daily.service import Dailies
from bot.hosting import HostError
from data import Database, UnusableDatabase, games, open_database, timers
from data.backends.targets import is_postgres
from data.upkeep.backup import checked_copy
from data.upkeep.carry_over import carry_attempts, carry_posts_and_roles
from data.upkeep.deletions import Deletions, marks_in
from data.upkeep.restore import restoring
from data.upkeep.rotation import Rotation


async def _catch_up(restored: Services, replaced: Database, game_ids: list[int]) -> None:
    """Give ranked games their later moves, since their players know the cards."""
    async with restored.database.transaction() as session:
        for game_id in game_ids:
            if later := await games.get(replaced.reads, game_id):
                await (lifecycle.finish(restored, session, later) if later.result else games.save(session, later))
        timers.wake(session, SPENT_ATTEMPTS.of())


async def _carry_over(restored: Services, draft: Path, database: Path, marks: set[str]) -> set[str]:
    """Carry attempts, posts and roles over from a copy of the replaced database. Returns its deletions' marks."""
    async with AsyncExitStack() as stack:
        try:
            copy, _ = await stack.enter_async_context(checked_copy(database, draft.parent, "replaced-"))
            its_marks, replaced = marks_in(copy), await open_database(str(copy))
        except UnusableDatabase as error:
            print(f"Attempts, posts and roles since the backup cannot be carried over. {str(error).split('. ')[0]}.")
            return set()
        stack.push_async_callback(replaced.close)
        # A database with another secret was started afresh, and knows nothing of the backup's servers.
        related = (
            await restored[Dailies].secret() == await Services(replaced, restored.clock, FEATURES)[Dailies].secret()
        )
        # A database that lacks one of the backup's deletions is the older of the two, and holds that player's data.
        if related and its_marks >= marks:
            played_on = carry_attempts(draft, copy, calendar.sealed_days(restored.clock()).start)
            await _catch_up(restored, replaced, played_on)
            carry_posts_and_roles(draft, copy)
        return its_marks


def _deletions(backup: Path, rotation: Rotation) -> dict[str, int]:
    """The deletions on record beside the database and beside the backup, whose database may have had another name."""
    origin = re.sub(r"-\d{8}-\d{6}(-daily|-format-\d+|-replaced)?", "", backup.name)
    return Deletions(backup.parent, origin).read() | rotation.deletions.read()


async def restore(database: str, backup: str, now: datetime | None = None) -> None:
    if is_postgres(database) or "://" in backup:
        raise HostError("This restores a SQLite file from a SQLite file. For PostgreSQL, use pg_restore on a dump.")
    # Games may end below, and the features' listeners must hear of that.
    now, rotation = now or datetime.now(UTC), Rotation(Path(database), keep=0)
    kept = rotation.unused_name(now, "replaced")
    async with restoring(Path(backup), rotation.database, kept) as (draft, checkup):
        deletions, marks = _deletions(Path(backup), rotation), marks_in(draft)
        restored = Services(await open_database(str(draft)), lambda: now, FEATURES)
        try:
            later_marks = await _carry_over(restored, draft, rotation.database, marks)
            repeated = await restored[Accounts].repeat(deletions)
        finally:
            await restored.database.close()
    print(f"Restored {database} from {backup}. Games in it: {checkup.games:,}. Deletions made again: {repeated:,}.")
    if forgotten := len(later_marks - marks - deletions.keys()):
        print(f"This backup is older than the record of deletions. Players whose data is back: up to {forgotten:,}.")
    if kept.exists():
        print(f"The database that it replaced is kept as {kept}, and ages out with the backups.")
