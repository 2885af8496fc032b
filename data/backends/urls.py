"""A PostgreSQL URL as providers hand it out, turned into one that asyncpg takes.

asyncpg sends each option that it does not know to the server as a setting, and the server then refuses the connection.
"""

from dataclasses import dataclass
from urllib.parse import parse_qsl, quote, urlencode

CONNECT_SECONDS = 10

_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
_YES, _NO = ("true", "1", "on", "yes"), ("false", "0", "off", "no")
_MODE_SPELLINGS = (
    dict.fromkeys((*_YES, "no-verify", "accept_invalid_certs"), "require")
    | dict.fromkeys(_NO, "disable")
    | {"strict": "verify-full"}
)
# libpq's checks that asyncpg lacks, each with the values that demand nothing.
_SAFEGUARDS = {
    "channel_binding": ("disable", "prefer"),
    "gssencmode": ("disable", "prefer"),
    "require_auth": (),
    "requirepeer": (),
    "sslcertmode": ("allow",),
    "sslcrldir": (),
}
# These tune other drivers and their pools.
_TUNING = {
    "client_encoding",
    "connection_limit",
    "fallback_application_name",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "load_balance_hosts",
    "pool_mode",
    "pool_timeout",
    "prepared_statement_cache_size",
    "socket_timeout",
    "sslcompression",
    "sslsni",
    "statement_cache_size",
    "supa",
    "tcp_user_timeout",
    "uselibpqcompat",
}


@dataclass(frozen=True)
class Url:
    dsn: str
    connect_seconds: float
    pooled: bool
    """Whether the URL itself says that a pooler stands in front of the server."""
    system_roots: bool
    """Whether to verify the server against the system's certificates."""
    unmet: tuple[str, ...]
    """The safeguards that the URL asks for and the driver cannot give."""


def _mode(name: str, value: str) -> str:
    mode = _MODE_SPELLINGS.get(value.lower(), value.lower())
    if mode not in _MODES:
        raise ValueError(f"{name} must be one of {', '.join(_MODES)}")
    return mode


def _seconds(text: str) -> float:
    if not text.isdecimal():
        raise ValueError("connect_timeout must be a number of seconds")
    # To libpq 0 means for ever, which no click can wait.
    return int(text) or CONNECT_SECONDS


def read_url(target: str) -> Url:
    """`ValueError` for an option whose value makes no sense."""
    address, _, query = target.partition("?")
    options = {name: value for name, value in parse_qsl(query) if name not in _TUNING}
    unmet = [name for name, lax in _SAFEGUARDS.items() if name in options and options[name] not in lax]
    for name in _SAFEGUARDS:
        options.pop(name, None)

    system_roots = options.get("sslrootcert") == "system" or (
        options.get("sslaccept") == "strict" and "sslrootcert" not in options
    )
    modes = [
        _mode(name, options.pop(name)) for name in ("sslmode", "ssl", "requiressl", "sslaccept") if name in options
    ]
    if {"channel_binding", "gssencmode"} & set(unmet):
        # Both rule out a connection in the clear, and that much can be given.
        modes.append("require")
    if system_roots:
        options.pop("sslrootcert", None)
    elif modes:
        options["sslmode"] = max(modes, key=_MODES.index)

    if (schema := options.pop("schema", "public")) != "public":
        options["search_path"] = schema
    seconds = _seconds(options.pop("connect_timeout", "0"))
    pooled = options.pop("pgbouncer", "").lower() in _YES
    options.setdefault("application_name", "foursquare")
    return Url(f"{address}?{urlencode(options, quote_via=quote)}", seconds, pooled, system_roots, tuple(unmet))
