from types import SimpleNamespace

import pytest

from bot.hosting.logs import FaultCounter
from bot.hosting.monitor import Monitor
from data import DatabaseFault


@pytest.mark.parametrize(("shared", "idle_writes"), [(True, 1), (False, 3)])
async def test_health_checks_leave_an_idle_postgres_asleep(monkeypatch, shared, idle_writes):
    writes, down = [], False

    async def put(*_):
        writes.append(down)
        if down:
            raise DatabaseFault("refused")

    async def statuses(count: int) -> list[int]:
        return [(await monitor.health(None)).status for _ in range(count)]

    monkeypatch.setattr("data.facts.put", put)
    monkeypatch.setattr("bot.hosting.monitor.Metrics", lambda _: None)
    admission, services = (
        SimpleNamespace(observers=[]),
        SimpleNamespace(database=SimpleNamespace(shared=shared, writes=0)),
    )
    monitor = Monitor(FaultCounter())
    assert await statuses(1) == [503]
    with monitor.watching(SimpleNamespace(is_connected=lambda: True, admission=admission, services=services)):
        assert await statuses(3) == [200] * 3
        assert len(writes) == idle_writes
        down = True
        admission.observers[0]("place", 0.1, "error")
        assert await statuses(2) == [503, 503]
        down = False
        assert await statuses(1) == [200]
