"""The day's table across kills, and two processes on one PostgreSQL."""

import asyncio
import itertools
from collections import Counter
from dataclasses import replace

from sqlalchemy import select, update

from data.games import games
from data.races import races
from data.timers import timers
from data.upkeep.maintenance import maintenance
from tests.loopback import POST, Place, Player, eventually
from tests.loopback.crowd import game_of
from tests.process.marks import postgres_only
from tests.process.watching import Monitor

CHANNEL_MENU = 8
KINDS = ("daily post", "table changes", "table")


async def turn_on_posts(admin: Player) -> None:
    panel = await admin.command("server")
    menu = next(part for part in panel.components() if part.get("type") == CHANNEL_MENU)
    await admin.choose(panel, menu, str(admin.place.channel_id))


async def wake_timers(target: str) -> None:
    """Stands in for a time at which every server has something due."""
    async with maintenance(target, write=True) as connection:
        await connection.execute(
            update(timers).where(timers.c.lease.is_(None), timers.c.kind.in_(KINDS)).values(due_at=1)
        )


async def settled(target: str) -> None:
    """Wait until nothing is due, and Discord's answers are recorded."""

    async def idle() -> bool:
        async with maintenance(target, write=False) as connection:
            found = (await connection.execute(select(timers).where(timers.c.kind.in_(KINDS)))).all()
        return all(timer.kind != "table" and timer.due_at > 1 and not timer.lease for timer in found)

    await eventually(idle)


def posts_by_channel(discord) -> Counter[int]:
    return Counter(post.channel_id for post in discord.posts)


async def test_a_table_that_was_on_its_way_at_a_kill_is_neither_doubled_nor_forgotten(discord, bot, sqlite_file):
    admin = Player(discord, discord.gateway.servers[0], admin=True)
    unanswered = discord.fail(POST, carried_out=True)
    await turn_on_posts(admin)
    await eventually(lambda: unanswered.hits)
    await bot.kill()

    await bot.start()
    await admin.finish(await admin.command("daily"))
    [post] = discord.posts
    await eventually(lambda: f"{admin.name} · " in discord.messages[post.id].text)


@postgres_only
async def test_two_processes_act_as_one_bot(discord, host, database_target):
    discord.gateway.servers = places = [Place.server(number) for number in range(12)]
    settings = {"FOURSQUARE_DATABASE": database_target, "FOURSQUARE_SHARD_COUNT": "2"}
    bots = await asyncio.gather(*(host(FOURSQUARE_SHARD_IDS=shard, **settings).start() for shard in "01"))
    assert discord.portal.command_syncs == 1

    ada = Player(discord, places[0])
    ada_elsewhere, bo = replace(ada, place=places[1]), Player(discord, places[1])
    here, there, bos = await asyncio.gather(*(player.command("daily") for player in (ada, ada_elsewhere, bo)))
    assert game_of(here) == game_of(there) != game_of(bos)
    async with maintenance(database_target, write=False) as connection:
        first_deck, second_deck = (await connection.execute(select(games.c.deck))).scalars()
    assert first_deck == second_deck

    replies = await asyncio.gather(ada.click(here, here.safe_cells[0]), ada_elsewhere.click(there, there.safe_cells[1]))
    assert sum("older board" in reply.text for reply in replies) == 1
    await ada.finish(replies[0])
    assert not (await ada_elsewhere.command("daily")).safe_cells

    # Each process wakes for its own servers' changes, and then goes for all that is due.
    await wake_timers(database_target)
    await asyncio.gather(*(turn_on_posts(Player(discord, place, admin=True)) for place in places))
    await settled(database_target)
    assert posts_by_channel(discord) == {place.channel_id: 1 for place in places}
    for post in discord.posts[:2]:
        assert f"{ada.name} · " in discord.messages[post.id].text

    board = await ada.command("play")
    await bots[0].kill()
    assert "Share" in (await bo.finish(bos)).buttons
    assert "older board" not in (await ada_elsewhere.click(board, board.safe_cells[0])).text
    assert not any("ERROR" in bot.log for bot in bots)


@postgres_only
async def test_during_a_rolling_deployment_each_command_is_answered_by_one_copy(discord, host, database_target):
    async def race(number):
        ada = Player(discord, replace(Place.server(), channel_id=number))
        lobby = await ada.command("race")
        assert not lobby.private
        assert "Join" in lobby.buttons

    old, monitor = await host(FOURSQUARE_DATABASE=database_target).start(), Monitor()
    await race(1)
    await host(FOURSQUARE_DATABASE=database_target, FOURSQUARE_METRICS_ADDRESS=monitor.address).start()
    await monitor.finds()
    await asyncio.gather(*map(race, range(2, 10)))
    stopping = asyncio.create_task(old.stop())
    for number in itertools.count(10):
        await race(number)
        if stopping.done():
            break
        await asyncio.sleep(0.1)
    await race(999)
    assert await stopping == 0
    async with maintenance(database_target, write=False) as connection:
        channels = await connection.scalars(select(races.c.channel_id))
    assert sorted(channels) == [*range(1, number + 1), 999]
