"""`/metrics`. Labels come from the code's own names, so nothing here is about any player."""

from collections.abc import Iterator

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Counter, Histogram, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.exposition import generate_latest

from bot.hosting.gateway import HostedBot

_BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 5, 10, 30)


class Metrics:
    def __init__(self, bot: HostedBot) -> None:
        self._bot = bot
        self._registry = CollectorRegistry()
        self._interactions = Counter(
            "foursquare_interactions", "Clicks and commands answered.", ["kind", "outcome"], registry=self._registry
        )
        self._errors = Counter(
            "foursquare_errors", "Interactions that failed, or whose answer did not arrive.", registry=self._registry
        )
        self._latency = Histogram(
            "foursquare_interaction_seconds",
            "From an interaction's arrival until Discord has taken the answer.",
            ["kind"],
            buckets=_BUCKETS,
            registry=self._registry,
        )
        ProcessCollector(registry=self._registry)
        self._registry.register(self)
        bot.admission.observers.append(self._observe)

    def _observe(self, kind: str, seconds: float, outcome: str) -> None:
        self._interactions.labels(kind, outcome).inc()
        self._latency.labels(kind).observe(seconds)
        if outcome == "error":
            self._errors.inc()

    def collect(self) -> Iterator[Metric]:
        bot = self._bot
        queues = GaugeMetricFamily("foursquare_queue_depth", "Work that is waiting or under way.", labels=["queue"])
        queues.add_metric(["interactions"], bot.admission.waiting)
        queues.add_metric(["coach"], bot.services.workers.waiting)
        yield queues
        up = GaugeMetricFamily("foursquare_gateway_up", "Whether the shard is connected.", labels=["shard"])
        for shard in bot.own_shards:
            up.add_metric([str(shard)], shard in bot.connected_shards)
        yield up
        latency = GaugeMetricFamily("foursquare_gateway_latency_seconds", "A heartbeat's delay.", labels=["shard"])
        for shard, seconds in bot.latencies:
            latency.add_metric([str(shard)], seconds)
        yield latency
        yield CounterMetricFamily("foursquare_gateway_connections", "Attempts to connect.", bot.connection_attempts)
        yield GaugeMetricFamily("foursquare_servers", "Servers on this process's shards.", len(bot.guilds))
        if (backups := bot.backups) and backups.rotation and backups.keep:
            latest = backups.rotation.latest(bot.services.clock())
            made = latest.made.timestamp() if latest else 0
            yield GaugeMetricFamily("foursquare_backup_timestamp_seconds", "When the latest backup was made.", made)
            yield CounterMetricFamily("foursquare_backup_failures", "Backups that failed.", backups.failures)

    def page(self) -> web.Response:
        return web.Response(body=generate_latest(self._registry), headers={"Content-Type": CONTENT_TYPE_LATEST})
