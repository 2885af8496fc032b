"""The host's settings, from the environment and `.env`."""

import os
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple, Self
from urllib.parse import parse_qsl, unquote, urlsplit

from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError, field_validator, model_validator

from bot.hosting import HostError
from bot.hosting.env_file import read_env_file
from data.backends.urls import read_url

ENV_FILE = Path(".env")
TOKEN = "DISCORD_TOKEN"
PORTAL = "https://discord.com/developers/applications"
WHERE_THE_TOKEN_IS = f"Copy one from Bot > Reset Token at {PORTAL}"
_TOKEN_LINE = re.compile(rf"^\ufeff?(?:{TOKEN}\s*=)?")


class Address(NamedTuple):
    host: str
    port: int


def _as_on_disk(path: str) -> str:
    """An accent can be one character or two. They look the same, but on Linux would name two databases."""
    spellings = (path, unicodedata.normalize("NFC", path), unicodedata.normalize("NFD", path))
    return next(filter(os.path.exists, spellings), path)


def checked_database(target: str) -> str:
    """A SQLite file's path or a postgresql:// URL, or a `ValueError` that does not repeat it."""
    if not target.isprintable():
        raise ValueError("holds a control character. In double quotes a backslash is an escape: use single quotes")
    scheme, is_url, rest = target.partition("://")
    if not is_url:
        if target == ":memory:" or not target:
            raise ValueError("must name a file, or every game would be lost at exit")
        if re.search(r":.*@|\bpassword=", target):
            raise ValueError("looks like a PostgreSQL address. Write it as postgresql://user:password@host/name")
        try:
            os.fsencode(target)
            return _as_on_disk(str(Path(target).expanduser()))
        except UnicodeError:
            raise ValueError("has letters that this system's locale cannot write. Set LANG=C.UTF-8") from None
        except RuntimeError:
            raise ValueError("starts with a home folder that does not exist. Write the path in full") from None
    if scheme.lower() not in ("postgresql", "postgres", "postgresql+asyncpg"):
        raise ValueError("must be a SQLite file's path, such as foursquare.db, or a postgresql:// URL")
    try:
        url = urlsplit(target)
        # An unescaped / ? or # in a password would put the rest of it where messages show a host or a name.
        well_formed = url.port != 0 and "@" not in url.path + url.query and "#" not in target
    except ValueError:
        well_formed = False
    if not well_formed:
        raise ValueError("must read postgresql://user:password@host:port/name, with the password percent-encoded")
    try:
        read_url(target)
    except ValueError as error:
        raise ValueError(f"has an option that cannot be read: {error}") from None
    return f"postgresql://{rest}"


def _url(text: str, schemes: tuple[str, ...], example: str) -> str:
    try:
        url = urlsplit(text)
        usable = url.scheme in schemes and url.hostname and url.port != 0 and not (url.query or url.username)
    except ValueError:
        usable = False
    if not usable or " " in text:
        raise ValueError(f"must be a URL such as {example}")
    return text.rstrip("/")


def _unquoted(text: str) -> str:
    """`docker run --env-file` and cmd.exe hand over a value with its quotes."""
    text = text.strip()
    return text[1:-1].strip() if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"" else text


def _tidy(values: dict[str, str]) -> dict[str, str]:
    return {name: tidy for name, value in values.items() if (tidy := _unquoted(value))}


def _bare(token: str) -> str:
    return re.sub(r"(?i)^bot\s+", "", token)


def has_comment(value: str) -> bool:
    return bool(re.search(r"(?:^|\s)#", value))


class Settings(BaseModel):
    model_config = ConfigDict(hide_input_in_errors=True, frozen=True)

    token: SecretStr | None = Field(default=None, alias="DISCORD_TOKEN")
    database: str = Field(default="foursquare.db", alias="FOURSQUARE_DATABASE", repr=False)
    api_url: str = Field(default="https://discord.com/api/v10", alias="FOURSQUARE_API_URL")
    gateway_url: str | None = Field(default=None, alias="FOURSQUARE_GATEWAY_URL")
    shard_count: int | None = Field(default=None, alias="FOURSQUARE_SHARD_COUNT")
    shard_ids: tuple[int, ...] | None = Field(default=None, alias="FOURSQUARE_SHARD_IDS")
    metrics_address: Address | None = Field(default=None, alias="FOURSQUARE_METRICS_ADDRESS")
    backups: int = Field(default=7, alias="FOURSQUARE_BACKUPS")

    from_environment: frozenset[str] = frozenset()
    """The names whose values are the environment's."""
    hiding: frozenset[str] = frozenset()
    """Those of them for which the file has another value."""

    @field_validator("token", mode="before")
    @classmethod
    def _token(cls, text: str | None) -> str | None:
        if text is None:
            return None
        token = _bare(text)
        if not re.fullmatch(r"[\w.=+/-]+", token, re.ASCII):
            raise ValueError(f"holds a space or a sign that no token has. {WHERE_THE_TOKEN_IS}")
        return token

    @field_validator("database")
    @classmethod
    def _database(cls, text: str) -> str:
        return checked_database(text)

    @field_validator("api_url")
    @classmethod
    def _api_url(cls, text: str) -> str:
        url = _url(text, ("http", "https"), "http://localhost:3000/api/v10")
        # Without one Discord answers in version 6, which discord.py cannot read.
        if not re.search(r"/v\d+$", url):
            raise ValueError("must end in the API's version, as in http://localhost:3000/api/v10")
        return url

    @field_validator("gateway_url")
    @classmethod
    def _gateway_url(cls, text: str | None) -> str | None:
        return text and _url(text, ("ws", "wss"), "ws://localhost:7878")

    @field_validator("shard_count", mode="before")
    @classmethod
    def _shard_count(cls, text: str | None) -> int | None:
        if text is None:
            return None
        if not re.fullmatch(r"0*[1-9]\d{0,4}", text):
            raise ValueError("must be a whole number from 1 up, such as 8")
        return int(text)

    @field_validator("backups", mode="before")
    @classmethod
    def _backups(cls, text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,4}", text):
            raise ValueError("must be how many backups to keep, such as 7, or 0 for none")
        return int(text)

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _shard_ids(cls, text: str | None) -> tuple[int, ...] | None:
        if text is None:
            return None
        ids: list[int] = []
        for part in re.split(r"[,;\s]+", text.strip("[],; ")):
            match = re.fullmatch(r"(\d{1,5})(?:-(\d{1,5}))?", part)
            span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else None
            if not span:
                raise ValueError("must list shards, such as 0,1 or 0-3")
            ids += span
        if len(set(ids)) < len(ids):
            raise ValueError("lists a shard twice")
        return tuple(sorted(ids))

    @field_validator("metrics_address", mode="before")
    @classmethod
    def _metrics_address(cls, text: str | None) -> Address | None:
        if text is None:
            return None
        match = re.fullmatch(r"(?:\[([\da-fA-F:.]+)\]|([\w.-]+)):(\d{1,5})", text)
        if not match or not 0 < int(match[3]) < 2**16:
            raise ValueError("must be host:port, such as 127.0.0.1:9100")
        return Address(match[1] or match[2], int(match[3]))

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        if self.shard_ids is None:
            return self
        if self.shard_count is None:
            raise ValueError("FOURSQUARE_SHARD_IDS needs FOURSQUARE_SHARD_COUNT, the total over all processes")
        if self.shard_ids[-1] >= self.shard_count:
            raise ValueError(
                f"FOURSQUARE_SHARD_IDS must lie from 0 to {self.shard_count - 1}, "
                f"since FOURSQUARE_SHARD_COUNT is {self.shard_count}"
            )
        return self

    def required_token(self) -> str:
        if self.token is None:
            # Notepad adds the ending unasked, and Explorer hides it.
            if Path(f"{ENV_FILE}.txt").exists():
                raise HostError(f"DISCORD_TOKEN is not set. Rename {ENV_FILE}.txt to {ENV_FILE}.")
            raise HostError("DISCORD_TOKEN is not set. Run `foursquare setup`, or in a checkout `scripts/run setup`.")
        return self.token.get_secret_value()

    def token_advice(self) -> str:
        """Where a token that does not work came from, and what to do. It goes on from the setting's name."""
        if TOKEN in self.hiding:
            return f"which comes from the environment and hides another in {ENV_FILE}. Unset the variable."
        if TOKEN in self.from_environment:
            return f"which comes from the environment. {WHERE_THE_TOKEN_IS}"
        return f"which comes from {ENV_FILE}. {WHERE_THE_TOKEN_IS} and run `foursquare setup`."

    def secrets(self) -> list[str]:
        """Every text that must stay out of the log."""
        found = [self.token.get_secret_value()] if self.token else []
        if "://" in self.database:
            url = urlsplit(self.database)
            found += [url.password, unquote(url.password)] if url.password else []
            found += [value for name, value in parse_qsl(url.query) if name.endswith("password")]
        return found


NAMES = tuple(field.alias for field in Settings.model_fields.values() if field.alias)


def variables() -> dict[str, str]:
    """The settings that the environment holds."""
    return _tidy({name.upper(): value for name, value in os.environ.items() if name.upper() in NAMES})


def _refuse_comments(environment: dict[str, str]) -> None:
    for name, value in environment.items():
        # A host who has been playing on a file of such a name keeps it, and is warned.
        in_use = name == "FOURSQUARE_DATABASE" and os.path.isfile(os.path.expanduser(value))  # noqa: PTH111, PTH113
        if has_comment(value) and not in_use:
            raise HostError(
                f"The environment variable {name} has a comment in its value. Docker's --env-file and systemd "
                "pass on all that follows the = sign, so put the # and its text on a line of their own."
            )


def load_settings(*, token: str | None = None) -> Settings:
    """The environment overrides the file, and `token` overrides both."""
    in_file, environment = _tidy(read_env_file(ENV_FILE, NAMES)), variables()
    if token is not None:
        environment.pop(TOKEN, None)
        in_file = _tidy(in_file | {TOKEN: _TOKEN_LINE.sub("", token)})
    _refuse_comments(environment)
    hiding = frozenset(name for name, value in environment.items() if _bare(in_file.get(name, value)) != _bare(value))
    try:
        return Settings.model_validate(
            {**in_file, **environment, "from_environment": frozenset(environment), "hiding": hiding}
        )
    except ValidationError as invalid:
        faults = []
        for error in invalid.errors():
            name, fault = "".join(map(str, error["loc"][:1])), error["msg"].removeprefix("Value error, ")
            faults.append(f"{'The environment variable ' * (name in environment)}{name} {fault}".strip())
        raise HostError(". ".join(faults) + ".") from None
