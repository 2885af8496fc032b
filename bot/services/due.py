"""A piece of timed work, as a service hands it to the scheduler."""

from datetime import datetime
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Due(NamedTuple, Generic[T]):
    item: T
    at: datetime
