"""100 voters at once on one board, and how late a turn closes while 1,000 daily posts go out."""

import asyncio
import random
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

from sqlalchemy import func, select

from benchmarks.rig import DISCORD_DEADLINE, arguments, scratch
from bot.core import calendar, lifecycle
from bot.core.actor import Actor
from bot.core.services import Services
from bot.features import FEATURES
from bot.features.daily.service import count_in
from data import games, open_database, servers, timers
from data.day_tables import POST_TIMER
from data.games import Kind, Result
from data.servers import Server
from data.upkeep.maintenance import maintenance
from data.votes import LATE, vote_games, votes
from tests.loopback import BotProcess, Discord, Place, Player, eventually
from tests.samples import WINS, played

VOTERS, POSTS, TURNS, SECONDS = 100, 1000, 4, 10


async def make_posts_due(target: str, places: list[Place]) -> None:
    """Each with a recap and its picture, in a zone where nine o'clock has passed."""
    database, now, game = await open_database(target), datetime.now(UTC), played(WINS[0])
    zone = next(
        z for z in ("UTC", "Asia/Tokyo", "America/Los_Angeles") if now.astimezone(ZoneInfo(z)).hour in range(9, 23)
    )
    async with database.transaction() as session:
        for place in places:
            await servers.put(session, Server(place.server_id, zone, post_channel_id=place.channel_id, post_due_at=now))
            timers.wake(session, POST_TIMER.of(place.server_id))
            # A post pauses where nobody plays.
            player = Actor(place.server_id, "Ada", place.channel_id, place.server_id)
            record = lifecycle.new_game(player, Kind.DAILY, "yesterday", now - timedelta(days=1), moves=game.moves)
            record = replace(record, day=calendar.today(now, zone) - 1)
            await games.add(session, lifecycle.ended(record, Result.WON, record.started_at, game.score))
            await count_in(
                Services(database, lambda: now, FEATURES),
                session,
                player,
                await servers.get(session, place.server_id),
                record,
            )
    await database.close()


async def stored(target: str, query: object) -> int:
    async with maintenance(target, write=False) as connection:
        return (await connection.execute(query)).scalar_one()


async def main(postgres: str | None) -> None:
    async with scratch(postgres) as (folder, target), Discord(deadline=DISCORD_DEADLINE) as discord:
        discord.gateway.servers = [Place.server(number) for number in range(POSTS + 1)]
        await make_posts_due(target, discord.gateway.servers[1:])
        async with BotProcess(discord, folder, FOURSQUARE_DATABASE=target):
            await eventually(lambda: discord.posts)
            board, acknowledged, late = await Player(discord).command("together", seconds=SECONDS), [], []
            for turn in range(TURNS):
                # New voters each turn, so that the timer closes it.
                taps = [await Player(discord).send_click(board, random.choice(board.safe_cells)) for _ in range(VOTERS)]
                await eventually(lambda: all(tap.callback_type for tap in taps))  # noqa: B023
                acknowledged += [tap.acknowledged_after for tap in taps]
                closes = await stored(target, select(vote_games.c.closes_at)) / 1000
                # One more keeps changing their mind, which asks for an edit at every moment.
                fickle = Player(discord)
                while time.time() < closes - 0.3:
                    await fickle.send_click(board, random.choice(board.safe_cells))
                    await asyncio.sleep(0.25)
                await eventually(lambda: f"turn {turn + 2}" in discord.messages[board.id].text)  # noqa: B023
                late.append(time.time() - closes)
                board = discord.messages[board.id]
            posted, kept = len(discord.posts), await stored(target, select(func.count()).where(votes.c.number != LATE))
    edits = [when for when, message in discord.edits if message.id == board.id]
    print(f"Votes stored: {kept} of {TURNS * (VOTERS + 1)}. Slowest acknowledgement: {max(acknowledged):.2f} s.")
    print(f"Edits: {len(edits)}, at least {min(b - a for a, b in pairwise(edits)):.2f} s apart.")
    print(f"The next turn showed at most {max(late):.2f} s after its time, with {posted} of {POSTS} posts gone out.")


if __name__ == "__main__":
    asyncio.run(main(arguments(__doc__).parse_args().postgres))
