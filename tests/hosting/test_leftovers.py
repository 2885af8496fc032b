"""What `copy-database` offers to remove."""

import shutil
from pathlib import Path

from bot.hosting.commands.storage import backup
from data.upkeep import leftovers


async def test_a_backup_that_the_host_made_is_a_leftover_too(tmp_path, migrated_file):
    database, copy = Path(shutil.copy(migrated_file, tmp_path / "old.db")), tmp_path / "before the move.db"
    await backup(str(database), str(copy))
    assert copy in leftovers.files_of(database)
    leftovers.remove(database)
    assert not copy.exists()
