"""A start that is typed as from one time to another."""

from datetime import UTC, datetime

import pytest

from bot.core.typed.times import read_start


@pytest.mark.parametrize("text", ["20:00-21:00", "friday 09:00-10:00", "20:00 - 22:00", "20:00 – 22"])
async def test_the_end_of_a_range_is_not_taken_for_a_zones_offset(text):
    assert (await read_start(text, datetime(2026, 3, 10, 15, tzinfo=UTC), "Europe/Amsterdam", "en")).meanings == ()
