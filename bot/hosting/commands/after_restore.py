"""`foursquare after-restore`, for a restore that the bot cannot notice, such as that of a whole machine."""

from contextlib import AsyncExitStack
from datetime import UTC, datetime
from pathlib import Path

from bot.core.restores import LostTime
from bot.core.services import Services
from bot.features import FEATURES
from bot.hosting import HostError
from bot.hosting.backups import Backups
from bot.hosting.commands.restore import confirm
from bot.hosting.settings import Settings
from data import EVERYTHING, facts, lost_time, open_database
from data.backends.targets import is_postgres, name_of
from data.upkeep.checkup import format_of
from data.upkeep.lock import sole_use
from data.upkeep.rotation import Rotation


async def after_restore(settings: Settings, *, agreed: bool) -> None:
    """Apply a restore's rules to the database as it stands. The bot repeats the deletions at its next start."""
    target, now = settings.database, datetime.now(UTC)
    if await format_of(target) is None:
        raise HostError(f"The database {name_of(target)} is empty. Restore it first.")
    confirm("This turns every ranked game in progress into practice, and calls off the duels and races.", agreed)
    async with AsyncExitStack() as stack:
        if rotation := None if is_postgres(target) else Rotation(Path(target), settings.backups):
            stack.enter_context(sole_use(rotation.database, "Stop it, and try again."))
            await rotation.before_migration(now)
        database = await open_database(target)
        stack.push_async_callback(database.close)
        services = Services(database, lambda: now, FEATURES)
        backups = Backups(services, settings.backups, rotation, await facts.fingerprint(database))
        async with database.transaction(EVERYTHING) as session:
            told = await backups.progress.apply_rules(session, LostTime(await lost_time.start(session, now), now))
    print(told)
