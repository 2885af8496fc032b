"""The log: one stream, with secrets taken out whoever wrote the entry, and no flood while something is down."""

import asyncio
import logging
import re
import time
from collections.abc import Iterable

from bot.hosting.network import advice_for, reason_of
from data import DatabaseFault

log = logging.getLogger(__name__)

HIDDEN = "[hidden]"
# An interaction's token is part of its URLs, which aiohttp's errors quote. It lets anyone speak as the bot.
_INTERACTION_TOKEN = r"(?P<route>/(?:interactions|webhooks)/\d+/)[\w.=-]+"


class DiscreetFormatter(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%dT%H:%M:%SZ")
        self.converter = time.gmtime
        longest_first = sorted(secrets, key=len, reverse=True)
        self._secret = re.compile("|".join([_INTERACTION_TOKEN, *map(re.escape, longest_first)]))

    def format(self, record: logging.LogRecord) -> str:
        return self._secret.sub(lambda found: (found["route"] or "") + HIDDEN, super().format(record))


class FaultCounter(logging.Filter):
    """Lets the first entry about each database fault through, and counts the rest until a minute passes without one."""

    def __init__(self) -> None:
        super().__init__()
        self._repeats: dict[str, int] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        fault = record.exc_info[1] if record.exc_info else None
        if not isinstance(fault, DatabaseFault):
            return True
        repeats = self._repeats[str(fault)] = self._repeats.get(str(fault), -1) + 1
        return not repeats

    @property
    def failing(self) -> bool:
        """Whether the database has failed lately."""
        return bool(self._repeats)

    def flush(self) -> None:
        """Log the counts, and forget the faults that have not come back."""
        repeated = {reason: count for reason, count in self._repeats.items() if count}
        self._repeats = dict.fromkeys(repeated, 0)
        for reason, count in repeated.items():
            log.error("The database failed %d more time%s: %s", count, "s" * (count > 1), reason)

    def flush_each_minute(self) -> None:
        self.flush()
        asyncio.get_running_loop().call_later(60, self.flush_each_minute)


def _shorten_gateway_failure(record: logging.LogRecord) -> bool:
    """Shorten discord.py's entry for a failed connection to the gateway, which has a traceback and a wrong pause."""
    error = record.exc_info[1] if record.exc_info else None
    if error and isinstance(record.args, tuple) and record.args and "connect" in str(record.msg):
        record.msg = "Shard %s cannot connect (%s: %s). %s"
        record.args = (record.args[0], type(error).__name__, reason_of(error), advice_for(error) or "")
        record.exc_info = None
    return True


def hush_voice_warnings() -> None:
    """Silence discord.py's warnings about missing voice libraries, which the bot does not need."""
    logging.getLogger("discord.client").addFilter(lambda record: "voice will NOT" not in record.getMessage())


def start_logging(secrets: Iterable[str]) -> FaultCounter:
    """Call this on the event loop, and flush the counter that it returns before the process ends."""
    handler, counter = logging.StreamHandler(), FaultCounter()
    handler.setFormatter(DiscreetFormatter(secrets))
    handler.addFilter(counter)
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for ours in ("bot", "data"):
        logging.getLogger(ours).setLevel(logging.INFO)
    hush_voice_warnings()
    logging.getLogger("discord.shard").addFilter(_shorten_gateway_failure)
    counter.flush_each_minute()
    return counter
