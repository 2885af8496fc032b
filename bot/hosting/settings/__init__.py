"""The host's settings, from the environment and `.env`."""

import os
import re
from functools import cached_property
from pathlib import Path
from typing import Annotated, NamedTuple, Self
from urllib.parse import parse_qsl, unquote, urlsplit

from pydantic import AfterValidator, Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.hosting import HostError
from bot.hosting.settings.database import checked_database, chosen_database
from bot.hosting.settings.env_file import read_env_file

ENV_FILE = Path(".env")
TOKEN = "DISCORD_TOKEN"
PORTAL = "https://discord.com/developers/applications"
WHERE_THE_TOKEN_IS = f"Copy one from Bot > Reset Token at {PORTAL}"
_HOST = r"(\[[\da-fA-F:.]+\]|[\w.-]+)(:([1-5]?\d{1,4}|6[0-4]\d{3}|65[0-4]\d\d|655[0-2]\d|6553[0-5]))?"
_Database = Annotated[str, AfterValidator(checked_database)]


class Address(NamedTuple):
    host: str
    port: int


def _unquoted(text: str) -> str:
    """Remove the quotes that `docker run --env-file` and cmd.exe leave around a value."""
    return re.sub(r"""^(["'])(.*)\1$""", r"\2", text.strip()).strip()


class Settings(BaseSettings):
    """Every setting. When a field's type refuses a value, its description completes the message "NAME must be"."""

    model_config = SettingsConfigDict(
        hide_input_in_errors=True, frozen=True, enable_decoding=False, validate_default=False
    )

    token: SecretStr | None = Field(None, alias="DISCORD_TOKEN")
    named_database: _Database | None = Field(None, alias="FOURSQUARE_DATABASE", repr=False)
    database_url: str | None = Field(None, alias="DATABASE_URL", repr=False)
    backups: int = Field(7, alias="FOURSQUARE_BACKUPS", ge=0, le=9999, description="a count such as 7, or 0 for none")
    shard_count: int | None = Field(None, alias="FOURSQUARE_SHARD_COUNT", ge=1, le=99_999, description="1 or more")
    shard_ids: tuple[int, ...] | None = Field(None, alias="FOURSQUARE_SHARD_IDS")
    metrics_address: Address | None = Field(None, alias="FOURSQUARE_METRICS_ADDRESS")
    port: int | None = Field(None, alias="PORT", ge=1, le=65_535, description="a port's number, such as 8080")
    api_url: str = Field(
        "https://discord.com/api/v10",
        alias="FOURSQUARE_API_URL",
        # Without a version Discord answers in version 6, which discord.py cannot read.
        pattern=rf"^https?://{_HOST}[^\s?@]*/v\d+/*$",
        description="a URL that ends in the API's version, such as http://localhost:3000/api/v10",
    )
    gateway_url: str | None = Field(
        None,
        alias="FOURSQUARE_GATEWAY_URL",
        pattern=rf"^wss?://{_HOST}(/[^\s?@]*)?$",
        description="a URL such as ws://localhost:7878",
    )
    https_proxy: str | None = Field(
        None,
        alias="HTTPS_PROXY",
        repr=False,
        pattern=rf"^(https?://)?([^\s/?#]*@)?{_HOST}/?$",
        description="an HTTP proxy such as http://user:password@proxy:3128, with the password percent-encoded",
    )

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, values: dict[str, str]) -> dict[str, str]:
        return {name: _unquoted(value) for name, value in values.items() if _unquoted(value)}

    @field_validator("token", mode="before")
    @classmethod
    def _token(cls, text: str) -> str:
        if not re.fullmatch(r"(?i:bot\s+)?[\w.=+/-]+", text, re.ASCII):
            raise ValueError(f"holds a space or a sign that no token has. {WHERE_THE_TOKEN_IS}")
        return text.split()[-1]

    @field_validator("api_url", "gateway_url", "https_proxy")
    @classmethod
    def _url(cls, text: str) -> str:
        return (text if "://" in text else f"http://{text}").rstrip("/")

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _shard_ids(cls, text: str) -> list[int]:
        ids: list[int] = []
        for part in re.split(r"[,;\s]+", text.strip("[],; ")):
            match = re.fullmatch(r"(\d{1,5})(?:-(\d{1,5}))?", part)
            span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else None
            if not span or set(span) & set(ids):
                raise ValueError("must list each shard once, such as 0,1 or 0-3")
            ids += span
        return sorted(ids)

    @field_validator("metrics_address", mode="before")
    @classmethod
    def _metrics_address(cls, text: str) -> Address:
        match = re.fullmatch(_HOST, text)
        if not (match and int(match[3] or 0)):
            raise ValueError("must be host:port, such as 127.0.0.1:9100")
        return Address(match[1].strip("[]"), int(match[3]))

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        if self.shard_ids and self.shard_ids[-1] >= (self.shard_count or 0):
            raise ValueError("FOURSQUARE_SHARD_IDS must lie below FOURSQUARE_SHARD_COUNT, the total over all processes")
        return self

    @cached_property
    def database(self) -> str:
        """The SQLite path or PostgreSQL URL where the games are."""
        return self.named_database or chosen_database(self.database_url)

    def required_token(self) -> str:
        if self.token:
            return self.token.get_secret_value()
        missing = f"{TOKEN} is not set, in the environment or in {ENV_FILE.absolute()}."
        # Notepad adds the ending unasked, and Explorer hides it.
        if Path(f"{ENV_FILE}.txt").exists():
            raise HostError(f"{missing} Rename {ENV_FILE}.txt to {ENV_FILE}.")
        raise HostError(
            f"{missing} If you have set the bot up in another folder, start it from there. Otherwise run "
            f"`foursquare setup`, or make that file with the line {TOKEN}= and your token. {WHERE_THE_TOKEN_IS}"
        )

    def secrets(self) -> list[str]:
        """Every text that must stay out of the log."""
        found = [self.token.get_secret_value()] if self.token else []
        for url in (urlsplit(text) for text in (self.database, self.https_proxy) if text and "://" in text):
            found += [url.password, unquote(url.password)] if url.password else []
            found += [value for name, value in parse_qsl(url.query) if name.endswith("password")]
        return found


_FIELDS = {str(field.alias): field for field in Settings.model_fields.values()}
NAMES = tuple(_FIELDS)


def variables() -> dict[str, str]:
    """The settings that the environment holds."""
    return {name.upper(): value for name, value in os.environ.items() if name.upper() in NAMES and _unquoted(value)}


def hidden_in_file() -> list[str]:
    """The settings for which the environment overrides another value in the file."""
    in_file = read_env_file(ENV_FILE, NAMES)
    return [name for name, value in variables().items() if name in in_file and in_file[name] != _unquoted(value)]


def load_settings(*, token: str | None = None) -> Settings:
    """Read and check the settings. The environment overrides the file, and `token` overrides both."""
    environment = variables()
    for name, value in environment.items():
        if re.search(r"(?:^|\s)#", value):
            raise HostError(
                f"The environment variable {name} has a comment in its value. Docker's --env-file and systemd "
                "pass on all that follows the = sign, so put the # and its text on a line of their own."
            )
    given = {name: value for name, value in read_env_file(ENV_FILE, NAMES).items() if name not in environment}
    try:
        return Settings(**given | ({} if token is None else {TOKEN: token}))  # type: ignore[arg-type]
    except ValidationError as invalid:
        faults = []
        for error in invalid.errors():
            name, fault = "".join(map(str, error["loc"][:1])), error["msg"].removeprefix("Value error, ")
            fault = fault if error["type"] == "value_error" else f"must be {_FIELDS[name].description}"
            faults.append(f"{'The environment variable ' * (name in environment)}{name} {fault}".strip())
        raise HostError(". ".join(faults) + ".") from None
