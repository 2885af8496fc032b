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

# TextEdit curls quotes, and text that is pasted from a web page brings invisible characters.
_AS_TYPED = str.maketrans("“”„‘’\xa0", '"""\'\' ', "\u200b\u200e\u200f\u2060\ufeff")
# Windows users copy these from instructions for their shell.
_SHELL_PREFIX = re.compile(r"^\s*(?:set\s+|\$env:)", re.IGNORECASE)

# python-dotenv is given one line at a time, so its own warning would always blame line 1.
logging.getLogger("dotenv").setLevel(logging.ERROR)


def decode(raw: bytes) -> str:
    """UTF-8, or what a byte order mark says. Other bytes survive as surrogates, which are harmless in a comment."""
    return str(webencodings.decode(raw, "utf-8", errors="surrogateescape")[0])


def _lines(path: Path) -> list[str]:
    try:
        # It may be a folder: `python -m venv .env` is common enough.
        return decode(path.read_bytes()).splitlines(keepends=True) if path.exists() and not path.is_dir() else []
    except OSError as error:
        raise HostError(f"Cannot read {path}: {error.strerror}. Let this user read it, or remove it.") from None
    except UnicodeError:
        raise HostError(f"{path} mixes encodings, or is not a text file. Save it again as UTF-8.") from None


def _parse(line: str) -> tuple[str, str | None]:
    """A line's name in upper case and its value. A comment gives empty ones, and an unreadable line the value None."""
    typed = line.translate(_AS_TYPED).strip()
    if not typed or typed.startswith("#"):
        return "", ""
    found = dotenv_values(stream=StringIO(_SHELL_PREFIX.sub("", typed)), interpolate=False)
    return next(((name.upper(), value) for name, value in found.items()), ("", None))


def meant_setting(name: str, names: Collection[str]) -> str | None:
    """The setting of which this name is a misspelling. Names as common as PORT have look-alikes in other programs."""
    ours = [known for known in names if known.startswith(("FOURSQUARE_", "DISCORD_"))]
    close = get_close_matches(name, ours, n=1, cutoff=0 if name.startswith("FOURSQUARE_") else 0.85)
    return close[0] if close and name not in names else None


def read_env_file(path: Path, names: Collection[str]) -> dict[str, str]:
    """The file's values for these names. No message quotes a line, since the line may hold the token."""
    values: dict[str, str] = {}
    for number, line in enumerate(_lines(path), start=1):
        name, value = _parse(line)
        if "\0" in line or (name in names and re.search("[\udc80-\udcff]", value or "")):
            fault = "is not UTF-8, as after Windows PowerShell's >>. Type it again, and save the file as UTF-8."
        elif value is None or not name.isascii():
            fault = "cannot be read. Write it as NAME=value on one line, and close any quotes."
        elif meant := meant_setting(name, names):
            fault = f"names no setting of this bot. Did you mean {meant}?"
        elif name in names and value and values.setdefault(name, value) != value:
            fault = f"sets {name} a second time. Keep one of the two."
        else:
            continue
        raise HostError(f"Line {number} of {path} {fault}")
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
