"""Settings that work, but most likely not as the host means them. `run` logs these, and `doctor` prints them."""

import os
from collections.abc import Iterator
from datetime import UTC, datetime
from difflib import get_close_matches
from pathlib import Path, PurePosixPath

from bot.hosting.env_file import read_env_file
from bot.hosting.settings import ENV_FILE, NAMES, Settings, has_comment
from data.backends.targets import is_postgres
from data.backends.urls import read_url
from data.upkeep.rotation import Rotation

MOUNTS = Path("/proc/self/mounts")
# Each sets this variable, and gives every start or deployment a fresh disk.
_FORGETFUL_HOSTS = {
    "DYNO": "Heroku",
    "FLY_APP_NAME": "Fly.io",
    "K_SERVICE": "Cloud Run",
    "KOYEB_APP_NAME": "Koyeb",
    "RAILWAY_PROJECT_ID": "Railway",
    "RENDER": "Render",
}


def url_cautions(target: str) -> Iterator[str]:
    if is_postgres(target) and (unmet := read_url(target).unmet):
        yield (
            f"The database's URL asks for {' and '.join(unmet)}, which the PostgreSQL driver cannot give. "
            "To be sure of the server, put sslmode=verify-full&sslrootcert=system in its place."
        )


def _mount_of(path: Path) -> tuple[str, str]:
    """The mount point that holds the path, and its kind of file system. Only Linux says which kind."""
    try:
        lines = MOUNTS.read_text(errors="replace").splitlines()
    except OSError:
        lines = []
    kinds = {point.replace("\\040", " "): kind for _, point, kind, *_ in map(str.split, lines)}
    real = PurePosixPath(os.path.realpath(path))
    return next(((str(point), kinds[str(point)]) for point in (real, *real.parents) if str(point) in kinds), ("/", ""))


def _what_wipes(database: Path) -> str | None:
    point, kind = _mount_of(database)
    host = next((host for variable, host in _FORGETFUL_HOSTS.items() if os.environ.get(variable)), None)
    if host and (point == "/" or host == "Heroku"):
        return f"on a disk that {host} wipes at a restart or a deployment"
    if kind in ("tmpfs", "ramfs"):
        return "in memory, and goes when the machine restarts"
    if kind in ("overlay", "fuse.fuse-overlayfs"):
        return "inside a container, and goes when that is replaced"
    return None


def _is_blank(database: Path) -> bool:
    try:
        return not database.stat().st_size
    except OSError:
        return True


def cautions(settings: Settings) -> Iterator[str]:
    database = settings.database
    for name in sorted(settings.hiding):
        yield f"The environment variable {name} hides another value in {ENV_FILE}. Unset it to use the file's."
    for name in sorted(os.environ):
        ours = name.upper().startswith("FOURSQUARE_") and name.upper() not in NAMES and "_TEST_" not in name
        if ours and (meant := get_close_matches(name.upper(), NAMES, n=1, cutoff=0.8)):
            yield f"The environment variable {name} is no setting, and is ignored. Did you mean {meant[0]}?"
    yield from url_cautions(database)
    if is_postgres(database):
        return
    if os.environ.get("DATABASE_URL") or read_env_file(ENV_FILE, (*NAMES, "DATABASE_URL")).get("DATABASE_URL"):
        yield (
            f"DATABASE_URL is ignored, and games are kept in the SQLite file {database}. "
            "To use that server, run `foursquare copy-database` and set FOURSQUARE_DATABASE to its URL."
        )
    if "FOURSQUARE_DATABASE" in settings.from_environment and has_comment(database):
        yield (
            f"The database is the file {database!r}, because a # starts no comment in an environment variable. "
            "Stop the bot, rename the file, and take the comment out of FOURSQUARE_DATABASE."
        )
    if _is_blank(Path(database)) and (backup := Rotation(Path(database), settings.backups).latest(datetime.now(UTC))):
        yield (
            f"The database {database} is gone, and a new one's backups will push out the old one's. "
            f"To get its games back, stop the bot and run: foursquare restore {backup.path}"
        )
    if where := _what_wipes(Path(database)):
        yield (
            f"{Path(database).absolute()} is {where}, with every game and backup. "
            "Set FOURSQUARE_DATABASE to a path on a lasting volume, or to a PostgreSQL URL."
        )
