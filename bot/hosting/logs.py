"""The log: one stream, with secrets taken out whoever wrote the entry, and no flood while something is down."""

import logging
import re
import threading
import time
from collections.abc import Iterable

from bot.hosting.network import advice_for, reason_of
from data import DatabaseFault

log = logging.getLogger(__name__)

HIDDEN = "[hidden]"
COUNT_SECONDS = 60.0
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


def _database_fault(error: BaseException | None) -> BaseException | None:
    if isinstance(error, BaseExceptionGroup):
        faults = [_database_fault(member) for member in error.exceptions]
        return faults[0] if all(faults) else None
    return error if isinstance(error, DatabaseFault) else None


class FaultCounter(logging.Filter):
    """Lets the first entry about each database fault through, and counts the rest until a minute passes without one."""

    def __init__(self) -> None:
        super().__init__()
        self._repeats: dict[str, int] = {}
        self._lock = threading.Lock()

    def filter(self, record: logging.LogRecord) -> bool:
        fault = _database_fault(record.exc_info[1] if record.exc_info else None)
        if fault is None:
            return True
        reason = str(fault)
        with self._lock:
            if reason in self._repeats:
                self._repeats[reason] += 1
                return False
            self._start_counting(reason)
        return True

    def _start_counting(self, reason: str) -> None:
        self._repeats[reason] = 0
        timer = threading.Timer(COUNT_SECONDS, self._report, [reason])
        timer.daemon = True
        timer.start()

    def _report(self, reason: str) -> None:
        with self._lock:
            if repeats := self._repeats.pop(reason, 0):
                self._start_counting(reason)
        if repeats:
            log.error("The database failed %d more time%s: %s", repeats, "s" * (repeats > 1), reason)

    @property
    def failing(self) -> bool:
        """Whether the database has failed in the last minute or two."""
        return bool(self._repeats)

    def flush(self) -> None:
        for reason in list(self._repeats):
            self._report(reason)


def _shorten_gateway_failure(record: logging.LogRecord) -> bool:
    """discord.py logs a traceback for each attempt to reach a gateway that is down, with a pause that is not ours."""
    error = record.exc_info[1] if record.exc_info else None
    if error and isinstance(record.args, tuple) and record.args and "connect" in str(record.msg):
        record.msg = "Shard %s cannot connect (%s: %s). %s"
        record.args = (record.args[0], type(error).__name__, reason_of(error), advice_for(error) or "")
        record.exc_info = None
    return True


def hush_voice_warnings() -> None:
    """A game of cards has no use for the voice libraries that discord.py misses."""
    logging.getLogger("discord.client").addFilter(lambda record: "voice will NOT" not in record.getMessage())


def start_logging(secrets: Iterable[str]) -> FaultCounter:
    """Flush the counter before the process ends."""
    handler, counter = logging.StreamHandler(), FaultCounter()
    handler.setFormatter(DiscreetFormatter(secrets))
    handler.addFilter(counter)
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for ours in ("bot", "data"):
        logging.getLogger(ours).setLevel(logging.INFO)
    hush_voice_warnings()
    logging.getLogger("discord.shard").addFilter(_shorten_gateway_failure)
    return counter
