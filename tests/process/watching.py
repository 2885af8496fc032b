"""A process as its host's monitoring sees it."""

import aiohttp
from prometheus_client.parser import text_string_to_metric_families

from tests.loopback import eventually
from tests.loopback.process import free_port


class Monitor:
    def __init__(self) -> None:
        self.address = f"127.0.0.1:{free_port()}"

    async def get(self, path: str) -> tuple[int, str]:
        async with aiohttp.ClientSession() as session, session.get(f"http://{self.address}{path}") as response:
            return response.status, await response.text()

    async def value(self, name: str, **labels: str) -> float:
        """The sum of the samples that have these labels."""
        _, page = await self.get("/metrics")
        samples = [sample for family in text_string_to_metric_families(page) for sample in family.samples]
        return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())

    async def reaches(self, wanted: float, name: str, **labels: str) -> None:
        async def reached() -> bool:
            return await self.value(name, **labels) == wanted

        await eventually(reached)

    async def finds(self, *, gateway: str = "up", database: str = "up") -> None:
        async def found() -> bool:
            status = 200 if gateway == database == "up" else 503
            return await self.get("/healthz") == (status, f"gateway: {gateway}\ndatabase: {database}\n")

        await eventually(found)
