"""Decides which interactions are served now, which wait, and which are turned away."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.core.actor import Clock
from bot.core.refusals import Reason, Refusal

MAX_WAITING = 2000
MAX_WAITING_EACH = 20
MAX_WAIT_SECONDS = 20.0
FAST_RATE = 5
FAST_SECONDS = 3
# This is low enough that one pass of the event loop stays short, and deferrals go out on time.
_AT_ONCE = 16

Observer = Callable[[str, float, str], None]


class Admission:
    def __init__(self, clock: Clock) -> None:
        self.observers: list[Observer] = []
        """Each observer is called after an interaction, with its kind, the seconds that it took and its outcome."""
        self.slots = asyncio.Semaphore(_AT_ONCE)
        """An interaction holds a slot while it needs the CPU or the database, and not while it waits for Discord,
        the coach or a report."""
        self.waiting = 0
        self._clock = clock
        self._in_hand: Counter[int] = Counter()
        self._by_second: dict[int, Counter[int]] = {}
        self._closing = False

    def patience(self) -> float:
        """Seconds until an unanswered interaction is deferred. Discord allows three, and a crowd's deferrals
        take time themselves."""
        return 2.0 - 1.9 * self.waiting / MAX_WAITING

    def _too_fast(self, user_id: int) -> bool:
        second = int(self._clock().timestamp())
        if second not in self._by_second:
            recent = range(second - FAST_SECONDS, second)
            self._by_second = {s: counts for s, counts in self._by_second.items() if s in recent} | {second: Counter()}
        self._by_second[second][user_id] += 1
        *before, now = (counts[user_id] for counts in self._by_second.values())
        # The rate must be reached in each of the last seconds, so that one flurry of taps is never refused.
        sustained = len(before) == FAST_SECONDS and min(before) >= FAST_RATE
        return sustained and now > FAST_RATE and sum(before) > FAST_RATE * FAST_SECONDS

    @contextmanager
    def admit(self, user_id: int, *, typing: bool = False) -> Iterator[None]:
        """Count an interaction as being served, or refuse it. An autocomplete request (`typing`) is never too fast."""
        if self._closing:
            raise Refusal(Reason.RESTARTING)
        if (not typing and self._too_fast(user_id)) or self._in_hand[user_id] >= MAX_WAITING_EACH:
            raise Refusal(Reason.TOO_FAST)
        if self.waiting >= MAX_WAITING:
            raise Refusal(Reason.BUSY)
        self.waiting += 1
        self._in_hand[user_id] += 1
        try:
            yield
        finally:
            self.waiting -= 1
            self._in_hand[user_id] -= 1
            if not self._in_hand[user_id]:
                del self._in_hand[user_id]

    async def drain(self, seconds: float = 8.0) -> None:
        """Accept no more interactions, and wait for those that are being served."""
        self._closing = True
        loop = asyncio.get_running_loop()
        deadline = loop.time() + seconds
        while self.waiting and loop.time() < deadline:
            await asyncio.sleep(0.02)


class Slot:
    """One interaction's share of `Admission.slots`. Code that is about to wait frees it. Freeing twice is harmless."""

    def __init__(self, admission: Admission) -> None:
        self._slots = admission.slots
        self._held = False

    async def take(self) -> None:
        """Wait for a slot, or refuse after a long wait, such as that behind a stalled database."""
        try:
            async with asyncio.timeout(MAX_WAIT_SECONDS if self._slots.locked() else None):
                self._held = await self._slots.acquire()
        except TimeoutError:
            raise Refusal(Reason.BUSY) from None

    def free(self) -> None:
        if self._held:
            self._held = False
            self._slots.release()
