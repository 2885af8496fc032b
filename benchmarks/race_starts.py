"""1,000 servers whose races are all set for the same moment: how late the last start is announced."""

import asyncio
import re
import statistics
import time
from datetime import UTC, datetime, timedelta

from benchmarks.rig import DISCORD_DEADLINE, arguments, cpu_seconds, scratch
from bot.chat.outbox.pace import REQUESTS_A_SECOND
from bot.core.actor import Actor
from bot.features.races.service import rounds
from bot.features.races.service.races import USUAL_MINUTES, Venue, new_race
from data import open_database, outbox, races
from data.races import Racer, Repeat
from tests.loopback import BotProcess, Discord, Place

RACERS = 10
SECONDS_TO_PREPARE = 25


async def open_lobbies(target: str, places: list[Place], starts_at: datetime) -> None:
    """Each lobby has a message, which the start must edit."""
    database, now, venue = await open_database(target), datetime.now(UTC), Venue("en", can_post=True)
    async with database.transaction() as session:
        for place in places:
            admin = Actor(1, "Admin", place.channel_id, place.server_id)
            race = new_race(admin, venue, 1, USUAL_MINUTES, now, starts_at=starts_at, repeat=Repeat.WEEKLY)
            await rounds.save(session, race)
            await outbox.expect(session, race.key, race.channel_id)
            await outbox.adopt(session, race.key, race.channel_id, race.channel_id, guest=False, token=None, until=now)
            for number in range(1, RACERS + 1):
                await races.add_racer(session, Racer(race.id, number, f"Racer {number}", 0, now))
    await database.close()


async def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--servers", type=int, default=1000)
    options = parser.parse_args()
    async with scratch(options.postgres) as (folder, target), Discord(deadline=DISCORD_DEADLINE) as discord:
        discord.gateway.servers = places = [Place.server(number) for number in range(options.servers)]
        starts_at = datetime.now(UTC) + timedelta(seconds=SECONDS_TO_PREPARE)
        await open_lobbies(target, places, starts_at)
        async with BotProcess(discord, folder, FOURSQUARE_DATABASE=target) as bot:
            assert time.time() < starts_at.timestamp(), "The bot was not ready in time."
            await asyncio.sleep(starts_at.timestamp() - time.time())
            used, arrived = cpu_seconds(bot.pid), []
            async with asyncio.timeout(60 + options.servers):
                while len(arrived) < options.servers:
                    await asyncio.sleep(0.02)
                    arrived += [time.time()] * (len(discord.posts) - len(arrived))
            used, edits = cpu_seconds(bot.pid) - used, len(discord.edits)
        assert "ERROR" not in bot.log, bot.log
    assert len({post.channel_id for post in discord.posts}) == len(discord.posts), "A start was announced twice."
    late = [at - starts_at.timestamp() for at in arrived]
    closes = [int(re.findall(r"<t:(\d+):R>", post.text)[0]) for post in discord.posts]
    lost = max(60 * USUAL_MINUTES - (close - at) for close, at in zip(closes, arrived, strict=True))
    print(f"Starts were announced after {late[0]:.1f} s (first), {statistics.median(late):.1f} s and {late[-1]:.1f} s.")
    print(f"The last took {late[-1] * REQUESTS_A_SECOND / options.servers:.2f} times what the bot's pace needs.")
    print(f"By then the bot had used {used:.1f} s of CPU, and had edited {edits} lobbies.")
    print(f"A round had run for at most {lost:.1f} s when its post arrived.")


if __name__ == "__main__":
    asyncio.run(main())
