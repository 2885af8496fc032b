"""How a process that runs for years collects garbage and hands memory back."""

import ctypes
import gc
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_LARGE = 1 << 20


def return_large_blocks() -> None:
    """Left to itself, glibc keeps the largest block that each thread has freed: 13 MB after drawing one win."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, _LARGE)
        # Or the heap would shrink and grow again with every read from a socket.
        mallopt(_M_TRIM_THRESHOLD, 2 * _LARGE)


def collect_less_often() -> None:
    """What imports make stays, and a click's objects mostly free themselves."""
    gc.set_threshold(10_000, 2, 5)


def freeze_loaded() -> None:
    """Exempt all that is loaded from collection."""
    gc.collect()
    gc.freeze()
