"""The commands `backup`, `start-afresh` and `copy-database`."""

import sys
from datetime import UTC, datetime
from pathlib import Path

from tqdm import tqdm

from bot.hosting import HostError
from bot.hosting.settings.database import checked_database, is_blank
from data import open_database
from data.backends.targets import is_postgres, name_of
from data.upkeep import leftovers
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
    # The progress bar appears only after a delay, so that it is not printed beside a refusal.
    with tqdm(desc="Copying and verifying", bar_format="{l_bar}{bar}| {elapsed}<{remaining}", delay=0.1) as bar:
        counts = await transfer(source, target, bar)
    print(
        f"Copied and verified {sum(counts.values()):,} rows from {name_of(source)} to {name_of(target)}. "
        "Set FOURSQUARE_DATABASE to the copy."
    )
    if is_postgres(source):
        print(f"Then drop {name_of(source)} and delete its backups, because no player's deletion will reach them.")
    else:
        _offer_to_remove(Path(source), target)


def agrees(question: str) -> bool:
    """Ask whoever is at the terminal. With nobody there, the answer is no."""
    try:
        return sys.stdin.isatty() and input(f"{question} [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False


def _offer_to_remove(source: Path, target: str) -> None:
    leftovers.note_move(source, name_of(target))
    print("These files still hold players' names and games, and no deletion will reach them:")
    print(*(f"  {file}" for file in leftovers.files_of(source)), sep="\n")
    if agrees("Remove them now?"):
        leftovers.remove(source)
        print("They are removed.")
    else:
        print("Remove them once the bot runs on the copy. `foursquare doctor` fails until then.")
