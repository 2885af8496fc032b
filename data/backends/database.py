"""What the services need of a database, whichever kind it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager

from data.backends.session import Session


class UnusableDatabase(Exception):
    """The database cannot be opened. The message is one line that tells the host what to do."""


class DatabaseFault(Exception):
    """A statement or a commit failed, on either kind of database. The message holds no stored value."""


class Database(ABC):
    reads: Session
    """Short reads, which never wait for a write or a report."""
    reports: Session
    """Reads that may go through much history, kept apart so that they hold up no click."""
    writes: Session
    """Writes that are whole in one statement. Each is durable when it returns, and may share its commit."""
    shared = True
    """Whether it may change without a call of `wake`, as when other processes write to it."""
    wake: Callable[[str], None]
    """To be called with each committed statement's `wakes`. The scheduler sets it."""

    @abstractmethod
    def transaction(self, *locks: int) -> AbstractAsyncContextManager[Session]:
        """All or nothing, and one at a time among transactions that share a lock, in any process.

        A lock is the ID of what is at stake, such as a player. `writes` or another transaction inside one raises.
        """

    @abstractmethod
    async def close(self) -> None: ...
