"""Daily posts across kills, and two processes on one PostgreSQL."""

import asyncio
from collections import Counter
from dataclasses import replace

from sqlalchemy import select, update

from data.tables.games import games
from data.tables.servers import servers
from data.upkeep.maintenance import maintenance
from tests.loopback import POST, Place, Player, eventually
from tests.loopback.crowd import game_of
from tests.process.marks import postgres_only

CHANNEL_MENU = 8


async def turn_on_posts(admin: Player) -> None:
    panel = await admin.command("server")
    menu = next(part for part in panel.components() if part.get("type") == CHANNEL_MENU)
    await admin.choose(panel, menu, str(admin.place.channel_id))


async def make_posts_due(target: str) -> None:
    """Stands in for waiting until tomorrow."""
    async with maintenance(target, write=True) as connection:
        await connection.execute(update(servers).values(post_due_at=1))


async def posts_settled(target: str) -> None:
    """Wait until no post is due, and Discord's answers are recorded."""

    async def settled() -> bool:
        async with maintenance(target, write=False) as connection:
            rows = (await connection.execute(select(servers))).all()
        return all(row.post_due_at > 1 and not row.post_fault for row in rows)

    await eventually(settled)


def posts_by_channel(discord) -> Counter[int]:
    return Counter(post.channel_id for post in discord.posts)


async def test_a_kill_in_mid_send_does_not_send_the_post_again(discord, bot, sqlite_file):
    target = str(sqlite_file)
    discord.gateway.servers = places = [Place.server(number) for number in range(2)]
    first, second = (Player(discord, place, admin=True) for place in places)
    await turn_on_posts(first)
    await make_posts_due(target)
    unanswered = discord.fail(POST, carried_out=True)
    await first.command("server")
    await eventually(lambda: unanswered.hits)
    await bot.kill()

    await bot.start()
    assert "did not confirm the last post" in (await first.command("server")).text
    # Posts go out oldest first, so once a later one has arrived, a repeat of the first would have too.
    await turn_on_posts(second)
    async with maintenance(target, write=True) as connection:
        await connection.execute(update(servers).where(servers.c.id == places[1].server_id).values(post_due_at=2))
    await bot.stop()
    await bot.start()
    await eventually(lambda: places[1].channel_id in posts_by_channel(discord))
    assert posts_by_channel(discord) == {place.channel_id: 1 for place in places}


@postgres_only
async def test_two_processes_act_as_one_bot(discord, host, database_target):
    discord.gateway.servers = places = [Place.server(number) for number in range(12)]
    settings = {"FOURSQUARE_DATABASE": database_target, "FOURSQUARE_SHARD_COUNT": "2"}
    bots = await asyncio.gather(*(host(FOURSQUARE_SHARD_IDS=shard, **settings).start() for shard in "01"))
    assert sum(bot.log.count("Setting up a new database") for bot in bots) == 1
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

    admins = [Player(discord, place, admin=True) for place in places]
    await asyncio.gather(*map(turn_on_posts, admins))
    await make_posts_due(database_target)
    # `/server` has its process look at the schedule, so both go for the same posts at the same moment.
    await asyncio.gather(*(admin.command("server") for admin in admins[:2]))
    await posts_settled(database_target)
    assert posts_by_channel(discord) == {place.channel_id: 1 for place in places}

    board = await ada.command("play")
    await bots[0].kill()
    assert "Share" in (await bo.finish(bos)).buttons
    assert "older board" not in (await ada_elsewhere.click(board, board.safe_cells[0])).text
    assert not any("ERROR" in bot.log for bot in bots)
