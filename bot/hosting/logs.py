"""The log: one stream, with secrets taken out whoever wrote the entry."""

import logging
import re
import time
from collections.abc import Iterable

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


def start_logging(secrets: Iterable[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter(secrets))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for ours in ("bot", "data"):
        logging.getLogger(ours).setLevel(logging.INFO)
    # A game of cards has no use for the voice libraries that discord.py misses.
    logging.getLogger("discord.client").addFilter(lambda record: "voice will NOT" not in record.getMessage())
