"""The program that a worker's process runs: it reads pickled jobs from its input until that closes.

It imports little, because every worker pays for each import in memory and in the wait for its first job.
"""

import ctypes
import logging
import os
import pickle
import platform
import sys
import traceback
from contextlib import suppress

LOGGED, RETURNED, RAISED = "logged", "returned", "raised"
"""The kinds of message that go back to the bot."""
IDLE_PRIORITY = "--idle-priority"


def framed(message: object) -> bytes:
    """Pickle a message twice, so that one which cannot be loaded is still read to its end."""
    return pickle.dumps(pickle.dumps(message))


def _send(kind: str, value: object) -> None:
    assert sys.__stdout__
    sys.__stdout__.buffer.write(framed((kind, value)))
    sys.__stdout__.buffer.flush()


class _ToTheBot(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _send(LOGGED, (record.name, record.levelno, self.format(record)))


def _set_priority(idle: bool) -> None:
    """Linux's idle class yields to a click at once. Its batch class gets a fair share, but interrupts no click."""
    if idle and hasattr(os, "nice"):
        os.nice(19)
    if hasattr(os, "SCHED_IDLE"):
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE if idle else os.SCHED_BATCH, os.sched_param(0))


def _do(job: bytes) -> tuple[str, object]:
    try:
        function, arguments = pickle.loads(job)
        return RETURNED, function(*arguments)
    except Exception as error:
        error.add_note("In the worker:\n" + "".join(traceback.format_tb(error.__traceback__)))
        return RAISED, error


def _hand_back_freed_memory() -> None:
    """glibc would keep the 8 MB that a search works in, all the while that the worker waits for its next job."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


if __name__ == "__main__":
    _set_priority(IDLE_PRIORITY in sys.argv)
    sys.stdout = sys.stderr
    logging.basicConfig(level=logging.INFO, format="%(message)s", handlers=[_ToTheBot()])
    # Either error means that the bot has gone.
    with suppress(EOFError, OSError):
        while True:
            _send(*_do(pickle.load(sys.stdin.buffer)))
            _hand_back_freed_memory()
    os._exit(0)
