"""What `copy-database` leaves behind: a SQLite file and its backups, which no later deletion reaches."""

import json
from pathlib import Path

from data.upkeep.backup import ENDINGS, explaining_files, give_to_owner
from data.upkeep.lock import sole_use
from data.upkeep.rotation import FOLDER, Rotation

_MOVES = Path(FOLDER, "moved-databases.json")


def moves() -> dict[Path, str]:
    """The SQLite files that were copied from this working directory, each with the name of its copy."""
    with explaining_files(f"Cannot read {_MOVES.absolute()}", "Let this user read it, or delete it."):
        noted = json.loads(_MOVES.read_text()) if _MOVES.is_file() else {}
    return {Path(source): target for source, target in noted.items()}


def note_move(source: Path, target_name: str) -> None:
    noted = {str(path): name for path, name in moves().items()} | {str(source.absolute()): target_name}
    with explaining_files(f"Cannot write {_MOVES.absolute()}", f"Remove {source} and its backups yourself."):
        _MOVES.parent.mkdir(mode=0o700, exist_ok=True)
        _MOVES.write_text(json.dumps(noted))
        for made in (_MOVES.parent, _MOVES):
            give_to_owner(made, source)


def files_of(database: Path) -> list[Path]:
    """The files that exist of a database, of its known backups and of its record of deletions."""
    rotation = Rotation(database, keep=0)
    databases = dict.fromkeys([database, *rotation.restorable()])
    copies = (Path(f"{path}{ending}") for path in databases for ending in ENDINGS)
    return [*filter(Path.exists, copies), *rotation.deletions.files()]


def remove(database: Path) -> None:
    with (
        sole_use(database, "Stop it and copy again, since the copy lacks its later moves."),
        explaining_files(f"Cannot remove the files of {database}", "Remove them yourself."),
    ):
        for file in files_of(database):
            file.unlink(missing_ok=True)
