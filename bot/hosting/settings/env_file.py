"""Reads a `.env` file, and changes one setting in it."""

import logging
import os
import re
import tempfile
from collections.abc import Collection
from contextlib import suppress
from difflib import get_close_matches
from io import StringIO
from pathlib import Path

import webencodings
from dotenv import dotenv_values

from bot.hosting import HostError

# python-dotenv is given one line at a time, so its own warning would always blame line 1.
logging.getLogger("dotenv").setLevel(logging.ERROR)


def decode(raw: bytes) -> str:
    """Decode UTF-8, or what a byte order mark names. Other bytes survive as surrogates, so a comment may hold any."""
    return str(webencodings.decode(raw, "utf-8", errors="surrogateescape")[0])


def _lines(path: Path) -> list[str]:
    try:
        # The path may be a folder, since `python -m venv .env` is common.
        return decode(path.read_bytes()).splitlines(keepends=True) if path.exists() and not path.is_dir() else []
    except OSError as error:
        raise HostError(
            f"Cannot read {path.absolute()}: {error.strerror}. Let this user read it, or remove it."
        ) from None
    except UnicodeError:
        raise HostError(f"{path.absolute()} mixes encodings, or is not text. Save it again as UTF-8.") from None


def _parse(line: str) -> tuple[str, str | None]:
    """Return a line's name in upper case, and its value. The value is None if the line cannot be read."""
    found = dotenv_values(stream=StringIO(line), interpolate=False)
    return next(((name.upper(), value) for name, value in found.items()), ("", None))


def meant_setting(name: str, names: Collection[str]) -> str | None:
    """Return the setting that this name misspells, if any. Common names such as PORT have innocent look-alikes."""
    ours = [known for known in names if known.startswith(("FOURSQUARE_", "DISCORD_"))]
    close = get_close_matches(name, ours, n=1, cutoff=0 if name.startswith("FOURSQUARE_") else 0.85)
    return close[0] if close and name not in names else None


def read_env_file(path: Path, names: Collection[str]) -> dict[str, str]:
    """Return the file's values for these names. No message quotes a line, since the line may hold the token."""
    values: dict[str, str] = {}
    for number, line in enumerate(_lines(path), start=1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        name, value = _parse(line)
        if "\0" in line or (name in names and re.search("[\udc80-\udcff]", value or "")):
            fault = "is not UTF-8, as after Windows PowerShell's >>. Type it again, and save the file as UTF-8."
        elif value is None or not re.fullmatch(r"[A-Z0-9_.-]+", name) or value.startswith(("“", "„", "‘")):
            fault = "cannot be read. Type it again as NAME=value on one line, with no quotes or with straight ones."
        elif meant := meant_setting(name, names):
            fault = f"names no setting of this bot. Did you mean {meant}?"
        elif name in names and value and values.setdefault(name, value) != value:
            fault = f"sets {name} a second time. Keep one of the two."
        else:
            continue
        raise HostError(f"Line {number} of {path.absolute()} {fault}")
    return values


def write_setting(path: Path, name: str, value: str) -> None:
    """Put the setting last, and keep every other line. The file is saved whole, as UTF-8, for its owner alone."""
    lines, real = _lines(path), path.resolve()
    kept = [line.rstrip("\r\n") for line in lines if _parse(line)[0] != name]
    newline = "\r\n" if lines and lines[0].endswith("\r\n") else "\n"
    try:
        with tempfile.TemporaryDirectory(prefix=f"{real.name}-", dir=real.parent) as scratch:
            draft = Path(scratch, real.name)
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                file.write(newline.join([*kept, f"{name}={value}", ""]).encode(errors="surrogateescape"))
                file.flush()
                os.fsync(file)
            # Under sudo the file would otherwise become root's, and closed to the bot.
            with suppress(OSError, AttributeError):
                os.chown(draft, real.stat().st_uid, real.stat().st_gid)
            draft.replace(real)
    except OSError as error:
        raise HostError(f"Cannot write {real} ({error.strerror}). It must be a file in a writable folder.") from None
