"""Rate limits, with Discord's headers and its 429s.

Discord publishes only the global limit, and the others can change. These are of the sizes that bots report.
"""

import math
import re
import time
from dataclasses import dataclass

from aiohttp import web

from tests.loopback.wire import answer

HOUR = 3600
GLOBAL = 50, 1
ROUTES = {
    r"POST /applications/\d+/emojis": (250, HOUR),
    r"POST /guilds/\d+/roles": (250, 48 * HOUR),
    r"(PUT|DELETE) /guilds/\d+/members/": (10, 10),
    r"(POST|PATCH) /channels/\d+/messages": (5, 5),
    r"\w+ /webhooks/": (5, 2),
    r"\w+ /(channels|guilds|interactions)/": (5, 1),
    r"": GLOBAL,
}
"""So many requests in so many seconds, by the first pattern that matches the method and the path."""


@dataclass
class _Window:
    limit: int
    ends_at: float
    used: int = 0


class Limits:
    def __init__(self) -> None:
        self.routes = dict(ROUTES)
        self.refused: list[str] = []
        """The method and the path of each request that got a 429."""
        self._windows: dict[object, _Window] = {}

    def _count(self, key: object, limit: int, seconds: float) -> _Window:
        now = time.monotonic()
        if len(self._windows) > 20_000:
            self._windows = {key: window for key, window in self._windows.items() if window.ends_at > now}
        if key not in self._windows or self._windows[key].ends_at <= now:
            self._windows[key] = _Window(limit, now + seconds)
        self._windows[key].used += 1
        return self._windows[key]

    def count(self, request: web.Request, route: str) -> tuple[dict[str, str], web.Response | None]:
        """Count a request. Returns the headers for its answer, and the 429 if it is one too many."""
        by_token, resource = "token" in request.match_info, request.match_info.route.resource
        bucket = f"{request.method} {resource and resource.canonical}"
        # Answers to interactions are outside the global limit.
        if is_global := not by_token and (window := self._count("global", *GLOBAL)).used > window.limit:
            headers = {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}
        else:
            size = next(size for pattern, size in self.routes.items() if re.match(pattern, route))
            window = self._count((bucket, *map(request.match_info.get, ("channel", "server", "token"))), *size)
            headers = {
                "X-RateLimit-Bucket": f"{hash(bucket):x}",
                "X-RateLimit-Limit": str(window.limit),
                "X-RateLimit-Remaining": str(max(0, window.limit - window.used)),
            }
        left = math.ceil(1000 * max(0.001, window.ends_at - time.monotonic())) / 1000
        if not is_global:
            headers |= {"X-RateLimit-Reset-After": str(left), "X-RateLimit-Reset": f"{time.time() + left:.3f}"}
        if window.used <= window.limit:
            return headers, None
        self.refused.append(route)
        body = {"message": "You are being rate limited.", "retry_after": left, "global": is_global}
        return {"X-RateLimit-Scope": "user", "Retry-After": str(math.ceil(left))} | headers, answer(body, 429)
