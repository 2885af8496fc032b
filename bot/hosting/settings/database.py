"""Which database the bot uses, and the disks where it refuses to start one because games would be lost."""

import os
import re
import unicodedata
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath

from bot.hosting import HostError
from data.backends.targets import is_postgres
from data.upkeep import leftovers
from data.upkeep.rotation import FOLDER, Rotation

DEFAULT_FILE = "foursquare.db"
MOUNTS = Path("/proc/self/mounts")
IN_OUR_IMAGE = "IN_FOURSQUARE_IMAGE"
"""The variable that the Dockerfile sets."""
# Each of these platforms sets its variable, and gives every start or deployment a fresh disk.
_FORGETFUL_HOSTS = {
    "DYNO": "Heroku",
    "FLY_APP_NAME": "Fly.io",
    "K_SERVICE": "Cloud Run",
    "KOYEB_APP_NAME": "Koyeb",
    "RAILWAY_PROJECT_ID": "Railway",
    "RENDER": "Render",
    "REPLIT_DEPLOYMENT": "Replit",
}
_HOSTS_WITHOUT_VOLUMES = ("Heroku", "Replit")
# An unescaped / ? or # in a password would put the rest of it where messages show a host or a name.
_SERVER = r"(\[[\da-fA-F:.]+\]|[\w.%-]*)(:\d{1,5})?"
_AFTER_THE_SCHEME = rf"([^/?#\[\]]*@)?{_SERVER}(,{_SERVER})*([/?][^#@]*)?"
_PATH_OR_URL = "must name a file, such as foursquare.db, or a postgresql:// URL"
# A variable that nothing filled in, or a server's address, must not become the name of a new file.
_NO_FILE = r"^[$%<]|^(?![A-Za-z]:)[^/\\]*[:=]|[/\\]$|^$"


def checked_database(target: str) -> str:
    """Return a SQLite file's path or a postgresql:// URL. Other text raises a `ValueError` that does not quote it."""
    if not target.isprintable():
        raise ValueError(
            "holds an invisible character. Type it again. In double quotes a backslash is an escape: use single quotes"
        )
    scheme, is_url, rest = target.partition("://")
    if not is_url and not re.search(_NO_FILE, target):
        path = os.path.expanduser(target)  # noqa: PTH111  # Path.expanduser raises for an unknown user
        # An accent can be one character or two. They look the same, but on Linux would name two databases.
        spellings = (path, unicodedata.normalize("NFC", path), unicodedata.normalize("NFD", path))
        return next(filter(os.path.exists, spellings), path)
    if not is_url or scheme.lower() not in ("postgresql", "postgres", "postgresql+asyncpg"):
        raise ValueError(_PATH_OR_URL)
    if not re.fullmatch(_AFTER_THE_SCHEME, rest):
        raise ValueError("must read postgresql://user:password@host:port/name, with the password percent-encoded")
    return f"postgresql://{rest}"


def is_blank(database: Path) -> bool:
    try:
        return not database.stat().st_size
    except OSError:
        return True


def _newest_backup(database: Path) -> Path | None:
    return next((backup.path for backup in Rotation(database, keep=0).backups(datetime.now(UTC))), None)


def chosen_database(database_url: str | None) -> str:
    """The database when FOURSQUARE_DATABASE names none. The default file wins if it or its backups exist."""
    if not database_url or not is_blank(Path(DEFAULT_FILE)) or _newest_backup(Path(DEFAULT_FILE)):
        return DEFAULT_FILE
    try:
        if not database_url.lower().startswith("postgres") or "://" not in database_url:
            raise ValueError("is no postgresql:// URL")
        return checked_database(database_url)
    except ValueError as error:
        raise HostError(f"DATABASE_URL {error}. Correct it, or name a database in FOURSQUARE_DATABASE.") from None


def _mounts() -> dict[str, str]:
    """The kind of file system at each mount point. Only Linux lists them."""
    try:
        lines = MOUNTS.read_text(errors="replace").splitlines()
    except OSError:
        lines = []
    return {point.replace("\\040", " "): kind for _, point, kind, *_ in map(str.split, lines)}


def wiped(path: Path) -> str | None:
    """Describe where a file lies if that disk is known to be wiped, and otherwise return None."""
    # What counts is the file's folder, where the latest moves and the backups are too.
    mounts, folders = _mounts(), map(str, PurePosixPath(os.path.realpath(path)).parents)
    point = next((folder for folder in folders if folder in mounts), "/")
    in_memory = mounts.get(point) in ("tmpfs", "ramfs")
    in_container = mounts.get(point) in ("overlay", "fuse.fuse-overlayfs")
    no_volume = point == "/" or in_memory or in_container
    host = next((host for variable, host in _FORGETFUL_HOSTS.items() if os.environ.get(variable)), None)
    if host in _HOSTS_WITHOUT_VOLUMES or (host and no_volume):
        return f"on a disk that {host} wipes at a restart or a deployment"
    # A container's own disk may be of any kind, such as btrfs on a NAS. Docker mounts its name into each container.
    if in_container or (no_volume and (IN_OUR_IMAGE in os.environ or "/etc/hostname" in mounts)):
        return "on no volume, and goes when the container is replaced"
    return "in memory, and goes when the machine restarts" if in_memory else None


def check_disk(database: str, *, named: bool) -> str | None:
    """Refuse the default file on a disk that does not last. For a file that the host named, return a warning."""
    if is_postgres(database) or not (where := wiped(Path(database))):
        return None
    remedy = "Set DATABASE_URL to a PostgreSQL URL, or FOURSQUARE_DATABASE to a path on a lasting volume."
    if named:
        remedy = "To keep them, set FOURSQUARE_DATABASE to a path on a lasting volume, or to a PostgreSQL URL."
    elif IN_OUR_IMAGE in os.environ and "container" in where:
        remedy = "Give `docker run` --volume foursquare:/data."
    danger = f"{Path(database).absolute()} is {where}, with every game and backup. {remedy}"
    if not named:
        raise HostError(f"{danger} For a trial that may be lost, set FOURSQUARE_DATABASE={DEFAULT_FILE}.")
    return danger


def check_not_gone(database: str) -> None:
    """Refuse to start a blank database in the place of one that had games."""
    if is_postgres(database) or not is_blank(path := Path(database)):
        return
    if backup := _newest_backup(path):
        raise HostError(
            f"The database {path.absolute()} is gone, but its backups are there. To get its games back, run "
            f'`foursquare restore "{backup}"`. To do without them, run `foursquare start-afresh`.'
        )
    if target := leftovers.moves().get(path.absolute()):
        raise HostError(
            f"The database {path.absolute()} was moved to {target}. Set FOURSQUARE_DATABASE to that. "
            "To do without its games, run `foursquare start-afresh`."
        )


def check_record_folder(database: str, days: int) -> None:
    """Refuse to serve from PostgreSQL where deletions cannot be recorded, since a restore would undo them."""
    folder = Path(FOLDER).absolute()
    writable = folder.is_dir() and os.access(folder, os.W_OK) if folder.exists() else os.access(folder.parent, os.W_OK)
    if is_postgres(database) and days and not writable and not wiped(folder / "record"):
        raise HostError(
            f"Deletions are recorded in {folder}, so that restoring a backup cannot undo them. Let this user write "
            "there, or run the bot in another folder. If you keep no backups, set FOURSQUARE_BACKUPS=0."
        )
