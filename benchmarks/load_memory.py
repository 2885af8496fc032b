"""The process's memory as clicks add up, with new players all the time, and what each server adds to it."""

import asyncio

from benchmarks.rig import arguments, megabytes, running_bot, scratch
from tests.loopback import BotProcess, Crowd, Discord, Place, Player

STEP = 10_000
SERVERS = 2000
SERVER_SIZE = {"channels": 30, "roles": 15}


async def over_clicks(postgres: str | None, clicks: int) -> None:
    print("| Clicks | Memory |\n|---|---|")
    async with running_bot(postgres) as (discord, bot):
        print(f"| 0 | {megabytes(bot.pid):.0f} MB |")
        for done in range(STEP, clicks + 1, STEP):
            await Crowd(discord, 250).flat_out(STEP)
            print(f"| {done:,} | {megabytes(bot.pid):.1f} MB |", flush=True)


async def with_servers(postgres: str | None, servers: int) -> float:
    async with scratch(postgres) as (folder, target), Discord() as discord:
        discord.gateway.servers = [Place.server(number) for number in range(servers)]
        discord.gateway.server_size = SERVER_SIZE
        async with BotProcess(discord, folder, FOURSQUARE_DATABASE=target) as bot:
            # Events are read in order, so by this reply every server is known.
            await Player(discord).command("play")
            return megabytes(bot.pid)


async def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--clicks", type=int, default=100_000)
    options = parser.parse_args()
    await over_clicks(options.postgres, options.clicks)
    added = await with_servers(options.postgres, 1 + SERVERS) - await with_servers(options.postgres, 1)
    size = "{channels} channels and {roles} roles".format(**SERVER_SIZE)
    print(f"\nA server with {size} adds {1000 * added / SERVERS:.0f} kB.")


if __name__ == "__main__":
    asyncio.run(main())
