"""Waiting for another process, on a machine of any speed."""

import asyncio
import inspect
from collections.abc import Callable
from typing import Any

PATIENCE = 60.0
"""Seconds after which something that should happen counts as never happening."""


async def eventually(condition: Callable[[], Any]) -> Any:
    """The first true value that the condition gives. It may be a coroutine function."""
    async with asyncio.timeout(PATIENCE):
        while True:
            value = condition()
            if value := await value if inspect.isawaitable(value) else value:
                return value
            await asyncio.sleep(0.02)
