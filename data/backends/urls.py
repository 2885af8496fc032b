"""libpq reads a PostgreSQL URL. This first takes out the options that providers add for other drivers."""

import os
import ssl
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

_TUNING_OF_OTHER_DRIVERS = {
    "connection_limit",
    "pool_mode",
    "pool_timeout",
    "prepared_statement_cache_size",
    "socket_timeout",
    "statement_cache_size",
    "supa",
    "uselibpqcompat",
}
_YES, _NO = ("true", "1", "on", "yes"), ("false", "0", "off", "no")
_TLS_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
_TLS_SPELLINGS = (
    {mode: mode for mode in _TLS_MODES}
    | dict.fromkeys((*_YES, "no-verify", "accept_invalid_certs"), "require")
    | dict.fromkeys(_NO, "disable")
    | {"strict": "verify-full"}
)


class Url(NamedTuple):
    for_libpq: str
    schema: str | None
    pooled: bool
    """Whether the URL itself says that a pooler stands in front of the server."""


def _settle_tls(options: dict[str, str]) -> None:
    """Leave one `sslmode`, the strictest that the options ask for."""
    if options.get("sslaccept") == "strict":
        options.setdefault("sslrootcert", "system")
    asked = [options.pop(name).lower() for name in ("sslmode", "ssl", "requiressl", "sslaccept") if name in options]
    if not _TLS_SPELLINGS.keys() >= set(asked):
        raise ValueError(f"sslmode must be one of {', '.join(_TLS_MODES)}")
    if options.get("sslrootcert") == "system":
        asked.append("verify-full")
        # The OpenSSL inside psycopg's wheel does not know where this system keeps its certificates.
        options["sslrootcert"] = ssl.get_default_verify_paths().cafile or "system"
    if options.keys() & {"sslcrl", "sslcrldir"}:
        # libpq looks at revoked certificates only when it verifies the server.
        asked.append("verify-ca")
    for name in ("sslrootcert", "sslcrl", "sslcrldir", "sslcert"):
        # libpq would go on without a file that is missing, and so without its check.
        if options.get(name, "system") != "system" and not Path(options[name]).exists():
            raise ValueError(f"{name} names {options[name]}, which does not exist")
    if asked:
        options["sslmode"] = max((_TLS_SPELLINGS[word] for word in asked), key=_TLS_MODES.index)
    elif "sslrootcert" in options and "PGSSLMODE" not in os.environ:
        # libpq's default mode answers a certificate that fails the check by connecting in the clear.
        options["sslmode"] = "verify-ca"


def read_url(target: str) -> Url:
    """Raises `ValueError` for a URL that cannot be honoured."""
    if "%00" in target:
        raise ValueError("it holds %00, where a % must be written as %25")
    url = urlsplit(target)
    options = {name: value for name, value in parse_qsl(url.query) if name not in _TUNING_OF_OTHER_DRIVERS}
    _settle_tls(options)
    pooled = options.pop("pgbouncer", "").lower() in _YES
    schema, search_path = options.pop("schema", "public"), options.pop("search_path", None)
    login, at, hosts = url.netloc.rpartition("@")
    # libpq would stumble over a bare @ or % in a password, and quote the password in its complaint.
    login = ":".join(quote(unquote(part), safe="") for part in login.split(":", 1))
    for_libpq = f"postgresql://{login}{at}{hosts}{quote(unquote(url.path))}?{urlencode(options, quote_via=quote)}"
    return Url(for_libpq, search_path if schema == "public" else schema, pooled)
