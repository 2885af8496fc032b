"""Reads a `.env` file, however an editor saved it, and changes one setting in it."""

import codecs
import os
import re
import tempfile
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from difflib import get_close_matches
from io import StringIO
from pathlib import Path

from dotenv.parser import parse_stream

from bot.hosting import HostError

_TYPOGRAPHIC_QUOTES = str.maketrans("“”„‘’", '"""\'\'')
# Notepad and PowerShell users copy these from instructions for their shell.
_SHELL_PREFIX = re.compile(r"^[ \t]*(?:set[ \t]+|\$env:)", re.IGNORECASE | re.MULTILINE)


def _read(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except FileNotFoundError:
        return ""
    except OSError as error:
        # `python -m venv .env` is common enough.
        if path.is_dir():
            return ""
        raise HostError(f"Cannot read {path}: {error.strerror}. Let this user read it, or remove it.") from error
    except UnicodeError as error:
        raise HostError(f"{path} is not a text file. Save it again as UTF-8.") from error


def read_env_file(path: Path, names: Collection[str]) -> dict[str, str]:
    """The file's values for these upper-case names. Other programs' settings are passed over; a misspelling is not."""
    values: dict[str, str] = {}
    for binding in parse_stream(StringIO(_plain(_read(path)))):
        # The parser counts from the blank lines before a setting. No message quotes the line: it may be the token.
        source = binding.original.string
        line = binding.original.line + source[: len(source) - len(source.lstrip())].count("\n")
        if binding.error or (binding.key and binding.value is None):
            raise HostError(f"Line {line} of {path} cannot be read. Write it as NAME=value, and close any quotes.")
        name = (binding.key or "").upper()
        if name in names and binding.value:
            if values.setdefault(name, binding.value) != binding.value:
                raise HostError(f"Line {line} of {path} sets {name} a second time. Keep one of the two.")
        elif name not in names and (meant := _meant(name, names)):
            raise HostError(f"Line {line} of {path} names no setting of this bot. Did you mean {meant}?")
    return values


def _with_setting(text: str, name: str, value: str) -> str:
    """The setting takes the place of the lines that set it, or else comes last. Every other line stays as typed."""
    sets_it = re.compile(rf"\s*(?:export\s+)?'?{name}'?\s*=.*?(?P<comment>\s+#.*)?", re.IGNORECASE)
    kept: list[str] = []
    written = False
    for line in text.replace("\ufeff", "").replace("\x1a", "").splitlines():
        if not (found := sets_it.fullmatch(_plain(line))):
            kept.append(line)
            continue
        # On a line of its own, since `docker run --env-file` would take it for part of the value.
        kept += [found["comment"].strip()] if found["comment"] else []
        kept += [] if written else [f"{name}={value}"]
        written = True
    newline = "\r\n" if "\r\n" in text else "\n"
    return "".join(line + newline for line in (kept if written else [*kept, f"{name}={value}"]))


def write_setting(path: Path, name: str, value: str) -> None:
    """Save the file whole or not at all, as UTF-8, and for its owner alone."""
    if path.is_dir():
        raise HostError(f"{path} is a folder, so no setting can be saved in it. Rename it.")
    real = path.resolve()
    try:
        with tempfile.TemporaryDirectory(prefix=f"{real.name}-", dir=real.parent) as scratch:
            draft = Path(scratch, real.name)
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                file.write(_with_setting(_read(path), name, value).encode())
                file.flush()
                os.fsync(file)
            # Under sudo the file would otherwise become root's, and closed to the bot.
            with suppress(OSError, AttributeError):
                os.chown(draft, real.stat().st_uid, real.stat().st_gid)
            draft.replace(real)
    except OSError as error:
        raise HostError(f"Cannot write {real} ({error.strerror}). Let this user write to its folder.") from error


def _meant(name: str, names: Collection[str]) -> str | None:
    cutoff = 0 if name.startswith("FOURSQUARE_") else 0.85
    return next(iter(get_close_matches(name, names, n=1, cutoff=cutoff)), None)


def decode(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return raw.decode("utf-32")
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16")
    if b"\0" in raw[:2]:
        return raw.decode("utf-16-be" if raw[0] == 0 else "utf-16-le")
    # Windows PowerShell's >> appends UTF-16 to a file in any encoding; without its zeros, ASCII is itself again.
    raw = raw.replace(b"\0", b"")
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        return raw.decode("cp1252")


def _plain(text: str) -> str:
    """Undo what word processors and web pages do to pasted text."""
    visible = "".join(c for c in text if unicodedata.category(c) != "Cf" and c != "\x1a")
    lines = "\n".join(visible.replace("\xa0", " ").splitlines())
    return _SHELL_PREFIX.sub("", re.sub(r"(?m)=[ \t]*[“„‘].*[”“’]", _straighten, lines))


def _straighten(value: re.Match[str]) -> str:
    return value[0].translate(_TYPOGRAPHIC_QUOTES)
