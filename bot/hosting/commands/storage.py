"""The commands `backup`, `start-afresh` and `copy-database`."""

from datetime import UTC, datetime
from pathlib import Path

from tqdm import tqdm

from bot.hosting import HostError
from bot.hosting.settings.database import checked_database, is_blank
from data import open_database
from data.backends.targets import is_postgres, name_of
from data.upkeep.backup import back_up, megabytes
from data.upkeep.rotation import STAMP, Rotation
from data.upkeep.transfer import transfer


async def backup(database: str, destination: str | None) -> None:
    if is_postgres(database):
        raise HostError(
            "Back up PostgreSQL with its own tool, which is safe while games go on: "
            "pg_dump --format=custom --file=foursquare.dump URL"
        )
    source = Path(database)
    path = Path(destination) if destination else source.parent
    if not destination or destination.endswith(("/", "\\")) or path.is_dir():
        path /= f"{source.stem}-{datetime.now(UTC):{STAMP}}.db"
    checkup = await back_up(source, path)
    print(f"Wrote and checked {path}: {megabytes(checkup.size)}, games: {checkup.games:,}.")
    Rotation(source, keep=0).note_copy(path)


async def start_afresh(database: str) -> None:
    path = Path(database)
    if is_postgres(database) or not is_blank(path):
        raise HostError(f"This only replaces a SQLite file that is gone, so {name_of(database)} stays as it is.")
    await (await open_database(database)).close()
    print(
        f"Made the empty database {database}. Start the bot. Its backups will push out the old ones in "
        f"{Rotation(path, keep=0).folder}, so move those elsewhere if you may want them."
    )


def _argument(role: str, text: str) -> str:
    try:
        return checked_database(text)
    except ValueError as error:
        raise HostError(f"The {role} {error}.") from None


async def copy(source: str, target: str) -> None:
    source, target = _argument("source", source), _argument("target", target)
    # The delay keeps the bar away from a refusal.
    with tqdm(desc="Copying and verifying", bar_format="{l_bar}{bar}| {elapsed}<{remaining}", delay=0.1) as bar:
        counts = await transfer(source, target, bar)
    print(
        f"Copied and verified {sum(counts.values()):,} rows from {name_of(source)} to {name_of(target)}. "
        "Set FOURSQUARE_DATABASE to the copy."
    )
