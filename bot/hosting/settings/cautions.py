"""Settings that work, but most likely not as the host means them. `run` logs these, and `doctor` prints them."""

import os

from bot.hosting.settings import ENV_FILE, NAMES, Settings, hidden_in_file
from bot.hosting.settings.database import check_disk, check_not_gone, check_record_folder
from bot.hosting.settings.env_file import meant_setting
from data.backends.targets import is_postgres


def cautions(settings: Settings) -> list[str]:
    """Return the warnings about these settings. Settings that would lose data raise a `HostError` instead."""
    database = settings.database
    check_not_gone(database)
    check_record_folder(database, settings.backups)
    found = [
        f"The environment variable {name} hides another value in {ENV_FILE}. Unset it to use the file's."
        for name in sorted(hidden_in_file())
    ]
    for name in sorted(map(str.upper, os.environ)):
        if name.startswith("FOURSQUARE_") and "_TEST_" not in name and (meant := meant_setting(name, NAMES)):
            found.append(f"The environment variable {name} is no setting, and is ignored. Did you mean {meant}?")
    if settings.database_url and not settings.named_database and not is_postgres(database):
        found.append(
            f"DATABASE_URL is not used, because there are games in {database}. "
            "To move them, run `foursquare copy-database` with that URL, and set FOURSQUARE_DATABASE to it."
        )
    if danger := check_disk(database, named=bool(settings.named_database)):
        found.append(danger)
    return found
