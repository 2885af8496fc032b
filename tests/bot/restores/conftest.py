"""The host and two players, for the tests of restores."""

import pytest

from tests.bot.posting import actor_of
from tests.bot.restores.host import Host


@pytest.fixture
async def host(world):
    return await Host(world, keep=2).start()


@pytest.fixture
def ada(world):
    return actor_of(world, world.one)


@pytest.fixture
def bo(world):
    return actor_of(world, world.two)
