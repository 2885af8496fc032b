"""A deployment that changes the number of shards, with the old copy still running."""

import asyncio
from dataclasses import replace

from tests.loopback import Place, Player
from tests.process.marks import postgres_only


@postgres_only
async def test_copies_with_different_shard_counts_answer_each_command_once(discord, host, database_target):
    old = await host(FOURSQUARE_DATABASE=database_target).start()
    new = await host(FOURSQUARE_DATABASE=database_target, FOURSQUARE_SHARD_COUNT="2", FOURSQUARE_SHARD_IDS="0").start()
    players = [Player(discord, replace(Place.server(), channel_id=number)) for number in range(1, 9)]
    lobbies = await asyncio.gather(*(player.command("race") for player in players))
    assert all("Join" in lobby.buttons and not lobby.private for lobby in lobbies)
    assert await asyncio.gather(old.stop(), new.stop()) == [0, 0]
    assert "had an answer already" not in old.log + new.log
