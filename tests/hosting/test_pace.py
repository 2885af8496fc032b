import pytest

from bot.hosting.gateway import Pace

HOUR = 3600


def test_a_start_and_the_odd_reconnection_wait_for_nothing():
    pace = Pace()
    assert not any(pace.delay(hour * HOUR, shards=16) for hour in range(48) for _ in range(2 * 16))


def test_a_gateway_that_always_fails_is_called_twice_a_minute_and_later_forgiven():
    pace, now, delays = Pace(), 0.0, []
    while now < HOUR:
        delays.append(pace.delay(now, shards=1))
        now += delays[-1]
    assert len(delays) < 2 * 60 + 10
    assert max(delays) <= Pace.LONGEST
    assert pace.delay(now + HOUR, shards=1) == 0


@pytest.mark.parametrize("shards", [1, 16])
def test_however_long_the_gateway_is_down_each_shard_tries_within_a_minute(shards):
    pace, now, attempts = Pace(), 0.0, []
    while now < HOUR:
        now += pace.delay(now, shards)
        attempts.append(now)
    gaps = [later - earlier for earlier, later in zip(attempts, attempts[shards:], strict=False)]
    assert max(gaps) <= Pace.LONGEST + 0.001 < 60 - 5
    assert len(attempts) < shards * (2 * 60 + 10)
