"""The host's settings, from the environment and `.env`."""

import re
from pathlib import Path
from typing import Annotated, NamedTuple, Self
from urllib.parse import parse_qs, unquote, urlsplit

from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, PydanticBaseSettingsSource, SettingsConfigDict

from bot.hosting import HostError
from bot.hosting.env_file import read_env_file

ENV_FILE = Path(".env")
WHERE_THE_TOKEN_IS = "Copy one from Bot > Reset Token at https://discord.com/developers/applications"


class Address(NamedTuple):
    host: str
    port: int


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
            return str(Path(target).expanduser())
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


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, hide_input_in_errors=True, frozen=True)

    token: SecretStr | None = Field(default=None, alias="DISCORD_TOKEN")
    database: str = Field(default="foursquare.db", alias="FOURSQUARE_DATABASE", repr=False)
    api_url: str = Field(default="https://discord.com/api/v10", alias="FOURSQUARE_API_URL")
    gateway_url: str | None = Field(default=None, alias="FOURSQUARE_GATEWAY_URL")
    shard_count: int | None = Field(default=None, alias="FOURSQUARE_SHARD_COUNT")
    shard_ids: Annotated[tuple[int, ...] | None, NoDecode] = Field(default=None, alias="FOURSQUARE_SHARD_IDS")
    metrics_address: Annotated[Address | None, NoDecode] = Field(default=None, alias="FOURSQUARE_METRICS_ADDRESS")

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        """`.env` arrives as arguments, since the built-in reader knows one encoding. The environment overrides it."""
        return env_settings, init_settings

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, values: dict[str, str]) -> dict[str, str]:
        return {name: tidy for name, value in values.items() if (tidy := _unquoted(value))}

    @field_validator("token", mode="before")
    @classmethod
    def _token(cls, text: str | None) -> str | None:
        if text is None:
            return None
        token = re.sub(r"(?i)^bot\s+", "", text)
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
            raise HostError(f"DISCORD_TOKEN is not set. {WHERE_THE_TOKEN_IS} into {ENV_FILE} as DISCORD_TOKEN=...")
        return self.token.get_secret_value()

    def secrets(self) -> list[str]:
        """Every text that must stay out of the log."""
        found = [self.token.get_secret_value()] if self.token else []
        if "://" in self.database:
            url = urlsplit(self.database)
            found += [url.password, unquote(url.password)] if url.password else []
            found += parse_qs(url.query).get("password", [])
        return found


NAMES = tuple(field.alias for field in Settings.model_fields.values() if field.alias)


def load_settings() -> Settings:
    try:
        return Settings(**read_env_file(ENV_FILE, NAMES))  # type: ignore[arg-type]
    except ValidationError as invalid:
        faults = (
            " ".join([*map(str, error["loc"][:1]), error["msg"].removeprefix("Value error, ")])
            for error in invalid.errors()
        )
        raise HostError(". ".join(faults) + ".") from None
