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
_FILES_TO_VERIFY_WITH = ("sslrootcert", "sslcrl", "sslcrldir")


class Url(NamedTuple):
    for_libpq: str
    schema: str | None
    pooled: bool
    """Whether the URL itself says that a pooler stands in front of the server."""


def _enforce_certificates(options: dict[str, str]) -> None:
    """Have the certificates that the URL names used. libpq would go on in silence without them."""
    for name in (*_FILES_TO_VERIFY_WITH, "sslcert"):
        if options.get(name, "system") != "system" and not Path(options[name]).exists():
            raise ValueError(f"{name} names {options[name]}, which does not exist")
    if options.get("sslrootcert") == "system":
        # The OpenSSL inside psycopg's wheel does not know where this system keeps its certificates.
        options.update(sslrootcert=ssl.get_default_verify_paths().cafile or "system", sslmode="verify-full")
    elif options.keys() & _FILES_TO_VERIFY_WITH:
        mode = options.get("sslmode", os.environ.get("PGSSLMODE", ""))
        options["sslmode"] = mode if mode.startswith("verify") else "verify-ca"


def read_url(target: str) -> Url:
    """Split a URL into libpq's part and our own. A URL that cannot be honoured raises `ValueError`."""
    if "%00" in target:
        raise ValueError("it holds %00, where a % must be written as %25")
    url = urlsplit(target)
    options = {name: value for name, value in parse_qsl(url.query) if name not in _TUNING_OF_OTHER_DRIVERS}
    _enforce_certificates(options)
    pooled = options.pop("pgbouncer", "") == "true"
    schema, search_path = options.pop("schema", "public"), options.pop("search_path", None)
    login, at, hosts = url.netloc.rpartition("@")
    # libpq would stumble over a bare @ or % in a password, and quote the password in its complaint.
    login = ":".join(quote(unquote(part), safe="") for part in login.split(":", 1))
    # libpq lets the later option win, and in this order `ssl=true` cannot weaken `sslmode=verify-full`.
    query = urlencode(sorted(options.items()), quote_via=quote)
    for_libpq = f"postgresql://{login}{at}{hosts}{quote(unquote(url.path))}?{query}"
    return Url(for_libpq, search_path if schema == "public" else schema, pooled)
