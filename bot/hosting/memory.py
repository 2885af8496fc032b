"""How a process that runs for years collects garbage and hands memory back."""

import ctypes
import gc
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_LARGE = 1 << 20


def return_large_blocks() -> None:
    """Have glibc hand large blocks back. Left to itself, it keeps the largest that each thread has freed."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, _LARGE)
        # Without this setting, the heap would shrink and grow again with every read from a socket.
        mallopt(_M_TRIM_THRESHOLD, 2 * _LARGE)
        # Without this setting, each thread would keep free memory of its own.
        mallopt(_M_ARENA_MAX, 1)


def collect_less_often() -> None:
    """Collect garbage less often than Python would, because most of a click's objects free themselves."""
    gc.set_threshold(3_000, 2, 5)


def freeze_loaded() -> None:
    """Exempt all that is loaded from collection."""
    gc.collect()
    gc.freeze()
    # Python puts off a full collection by the number of objects that the last one saw, so have it count again.
    gc.collect()
