"""`foursquare backup` and `foursquare copy-database`."""

from datetime import UTC, datetime
from pathlib import Path
from typing import NoReturn

from tqdm import tqdm

from bot.hosting import HostError
from bot.hosting.settings import checked_database
from data.backends.targets import is_postgres, name_of
from data.upkeep.backup import back_up
from data.upkeep.transfer import transfer


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"


async def backup(database: str, destination: str | None) -> None:
    if is_postgres(database):
        raise HostError(
            "Back up PostgreSQL with its own tool, which is safe while games go on: "
            'pg_dump --format=custom --file=foursquare.dump "$FOURSQUARE_DATABASE"'
        )
    source = Path(database)
    path = Path(destination) if destination else source.parent
    if not destination or destination.endswith(("/", "\\")) or path.is_dir():
        path /= f"{source.stem}-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
    checkup = await back_up(source, path)
    print(f"Wrote and checked {path}: {megabytes(checkup.size)}, games: {checkup.games:,}.")


def _argument(role: str, text: str) -> str:
    try:
        return checked_database(text)
    except ValueError as error:
        raise HostError(f"The {role} {error}.") from None


async def copy(source: str, target: str) -> None:
    source, target = _argument("source", source), _argument("target", target)
    bar: tqdm[NoReturn] | None = None

    def show(done: int, total: int) -> None:
        nonlocal bar
        # Made at the first rows, so that a refusal stands alone on its line.
        if bar is None:
            bar = tqdm(total=total, desc="Copying and verifying", bar_format="{l_bar}{bar}| {elapsed}<{remaining}")
        bar.update(done - bar.n)

    try:
        counts = await transfer(source, target, show)
    finally:
        if bar is not None:
            bar.close()
    print(
        f"Copied and verified {sum(counts.values()):,} rows from {name_of(source)} to {name_of(target)}. "
        "Set FOURSQUARE_DATABASE to the copy."
    )
