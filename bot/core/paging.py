"""One page of a long list."""

from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True, slots=True)
class Paging:
    number: int
    """The page's number, counted from 0."""
    size: int
    total: int
    """How many items the whole list has."""

    @classmethod
    def nearest(cls, number: int, size: int, total: int) -> Self:
        """The page with this number, or the last one if the list has become shorter."""
        return cls(min(number, max(0, total - 1) // size), size, total)

    @property
    def pages(self) -> int:
        return max(1, -(-self.total // self.size))

    @property
    def skip(self) -> int:
        """How many items come before this page."""
        return self.number * self.size
