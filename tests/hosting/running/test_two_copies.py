"""A deployment that changes the number of shards, with the old copy still running."""

from tests.loopback import Player, eventually
from tests.process.marks import postgres_only
from tests.process.watching import Monitor


@postgres_only
async def test_copies_with_different_shard_counts_serve_each_command_once(discord, host, database_target):
    monitors = []
    for shards in ({}, {"FOURSQUARE_SHARD_COUNT": "2", "FOURSQUARE_SHARD_IDS": "0"}):
        monitors.append(monitor := Monitor())
        await host(FOURSQUARE_DATABASE=database_target, FOURSQUARE_METRICS_ADDRESS=monitor.address, **shards).start()

    async def served():
        return sum([await monitor.value("foursquare_interactions_total") for monitor in monitors])

    async def has_served(count):
        return await served() >= count

    for count in range(1, 9):
        await Player(discord).send_command("help")
        await eventually(lambda count=count: has_served(count))
    assert await served() == 8
