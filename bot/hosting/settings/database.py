"""Which database the bot uses, and the places where it refuses to start one because games would be lost."""

import os
import re
import shlex
import unicodedata
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath

from bot.hosting import HostError
from data.backends.targets import is_postgres
from data.upkeep.rotation import Rotation

DEFAULT_FILE = "foursquare.db"
MOUNTS = Path("/proc/self/mounts")
IN_OUR_IMAGE = "IN_FOURSQUARE_IMAGE"
"""The variable that the Dockerfile sets."""
# Each sets this variable, and gives every start or deployment a fresh disk.
_FORGETFUL_HOSTS = {
    "DYNO": "Heroku",
    "FLY_APP_NAME": "Fly.io",
    "K_SERVICE": "Cloud Run",
    "KOYEB_APP_NAME": "Koyeb",
    "RAILWAY_PROJECT_ID": "Railway",
    "RENDER": "Render",
}
# An unescaped / ? or # in a password would put the rest of it where messages show a host or a name.
_SERVER = r"(\[[\da-fA-F:.]+\]|[\w.%-]*)(:\d{1,5})?"
_AFTER_THE_SCHEME = rf"([^/?#\[\]]*@)?{_SERVER}(,{_SERVER})*([/?][^#@]*)?"
_PATH_OR_URL = "must be a SQLite file's path, such as foursquare.db, or a postgresql:// URL"
_NO_PATH = {
    r"\$[\w{(]|%\w+%|\{\{|`": "holds a variable that nothing has filled in. Write its value out",
    r":.*@|^[\w.-]+:\d+(/|$)|\b(host|server|dbname|user|password)\s*=": (
        "looks like a PostgreSQL address. Write it as postgresql://user:password@host/name"
    ),
    r"^:memory:$|^$": "must name a file, or every game would be lost at exit",
    r"[/\\]$": "names a folder. Add a file's name, such as foursquare.db",
    r"""[<>|"*?]|^'|^\w*=|^[\w+]{2,}:|^(none|null|undefined|true|false|sqlite3?|postgres(ql)?|[\w.]*_ur[li])$""": (
        _PATH_OR_URL
    ),
}


def _checked_path(text: str) -> str:
    for pattern, fault in _NO_PATH.items():
        if re.search(pattern, text, re.IGNORECASE):
            raise ValueError(f"{fault}, and rename the file that has this name" if os.path.isfile(text) else fault)  # noqa: PTH113
    try:
        os.fsencode(text)
        path = str(Path(text).expanduser())
    except UnicodeError:
        raise ValueError("has letters that this system's locale cannot write. Set LANG=C.UTF-8") from None
    except RuntimeError:
        raise ValueError("starts with a home folder that does not exist. Write the path in full") from None
    # An accent can be one character or two. They look the same, but on Linux would name two databases.
    spellings = (path, unicodedata.normalize("NFC", path), unicodedata.normalize("NFD", path))
    return next(filter(os.path.exists, spellings), path)


def checked_database(target: str) -> str:
    """A SQLite file's path or a postgresql:// URL. The `ValueError` for other text does not repeat that text."""
    if not target.isprintable():
        raise ValueError("holds a control character. In double quotes a backslash is an escape: use single quotes")
    scheme, is_url, rest = target.partition("://")
    if not is_url:
        return _checked_path(target)
    if scheme.lower() not in ("postgresql", "postgres", "postgresql+asyncpg"):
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
    """The database when FOURSQUARE_DATABASE names none. Games in the default file or its backups are never left."""
    if not database_url or not is_blank(Path(DEFAULT_FILE)) or _newest_backup(Path(DEFAULT_FILE)):
        return DEFAULT_FILE
    try:
        if not database_url.lower().startswith("postgres") or "://" not in database_url:
            raise ValueError("is no postgresql:// URL")
        return checked_database(database_url)
    except ValueError as error:
        raise HostError(f"DATABASE_URL {error}. Correct it, or name a database in FOURSQUARE_DATABASE.") from None


def _mount_of(path: Path) -> tuple[str, str]:
    """The mount point and file system of the file's folder, where the latest moves and the backups are too."""
    try:
        lines = MOUNTS.read_text(errors="replace").splitlines()
    except OSError:
        lines = []
    kinds = {point.replace("\\040", " "): kind for _, point, kind, *_ in map(str.split, lines)}
    real = PurePosixPath(os.path.realpath(path))
    return next(((str(point), kinds[str(point)]) for point in real.parents if str(point) in kinds), ("/", ""))


def check_disk(database: str, *, named: bool) -> str | None:
    """Refuse the default file on a deployment's disk that is wiped. A named file or a trial gets a warning."""
    if is_postgres(database):
        return None
    point, kind = _mount_of(Path(database))
    in_memory, in_container = kind in ("tmpfs", "ramfs"), kind in ("overlay", "fuse.fuse-overlayfs")
    no_volume = point == "/" or in_memory or in_container
    host = next((host for variable, host in _FORGETFUL_HOSTS.items() if os.environ.get(variable)), None)
    remedy = "Set DATABASE_URL to a PostgreSQL URL, or FOURSQUARE_DATABASE to a path on a lasting volume."
    if deployed := host == "Heroku" or bool(host and no_volume):
        where = f"on a disk that {host} wipes at a restart or a deployment"
    elif deployed := IN_OUR_IMAGE in os.environ and no_volume:
        where, remedy = "on no volume, and goes with the container", "Give `docker run` --volume foursquare:/data."
    elif in_memory:
        where = "in memory, and goes when the machine restarts"
    elif in_container:
        where = "inside a container, and goes when that is replaced"
    else:
        return None
    danger = f"{Path(database).absolute()} is {where}, with every game and backup."
    if deployed and not named:
        raise HostError(f"{danger} {remedy} For a trial that may be lost, set FOURSQUARE_DATABASE={DEFAULT_FILE}.")
    return f"{danger} To keep them, set FOURSQUARE_DATABASE to a path on a lasting volume, or to a PostgreSQL URL."


def check_not_gone(database: str) -> None:
    """Refuse to start a blank database whose backups would push out those of the real one."""
    if not is_postgres(database) and is_blank(Path(database)) and (backup := _newest_backup(Path(database))):
        raise HostError(
            f"The database {database} is gone, but its backups are there. To get its games back, run "
            f"`foursquare restore {shlex.quote(str(backup))}`. To do without them, run `foursquare start-afresh`."
        )
