"""A random history, for the tests of rankings."""

import pytest

from data import dailies
from data.rankings import tables as tables
from tests.bot.features.rankings.random_history import START, History


@pytest.fixture
async def history(request, services, clock):
    clock.now = START
    async with services.database.transaction() as session:
        for day in range(49, 110):
            await dailies.add(session, dailies.Daily(day, f"deal {day}", 20))
    return History(services, clock, getattr(request, "param", 0))
