"""The process's memory as clicks add up, with new players all the time, and what each server adds to it."""

import asyncio
import random

from benchmarks.rig import arguments, megabytes, running_bot, scratch
from render.themes import Theme
from tests.loopback import BotProcess, Crowd, Discord, Place, Player
from tests.samples import shortest

WIN = shortest("won")
STEP = 10_000
SERVERS = 500
SMALLEST = {"channels": 1, "roles": 1, "overwrites": 0}


async def pick_a_look(player: Player) -> None:
    """Every deck, with and without the memory aid, fills the caches of sprites to their bounds."""
    settings = await player.command("settings")
    decks = next(part for part in settings.components() if "options" in part)
    await player.choose(settings, decks, random.choice(list(Theme)))
    if random.random() < 0.5:
        await player.click(settings, "Memory aid: off")


async def win_and_look_back(player: Player) -> None:
    """Random play all but never wins, and a win and the charts are the largest drawings."""
    await pick_a_look(player)
    board = await player.command("play", deal=WIN["code"])
    for turn in WIN["turns"]:
        board = await player.click(board, turn["cell"])
        await asyncio.sleep(0.25)
    await player.finish(await player.command("play"))
    await asyncio.sleep(1)
    for command in ("stats", "review"):
        reply = await player.command(command)
        assert reply.files, reply.text


async def over_clicks(postgres: str | None, clicks: int) -> None:
    print("| Clicks | Memory |\n|---|---|")
    async with running_bot(postgres) as (discord, bot):
        print(f"| 0 | {megabytes(bot.pid):.0f} MB |")
        for done in range(STEP, clicks + 1, STEP):
            crowd = Crowd(discord, 250)
            for seat in crowd.seats:
                await pick_a_look(seat.player)
            await crowd.flat_out(STEP)
            print(f"| {done:,} | {megabytes(bot.pid):.1f} MB |", flush=True)
        await asyncio.gather(*(win_and_look_back(Player(discord)) for _ in range(20)))
        burst = Crowd(discord, 500)
        await burst.flat_out(1000)
        await burst.all_at_once()
        print(f"| Peak, after wins, charts and 500 clicks in one instant | {megabytes(bot.pid, 'VmHWM'):.1f} MB |")


async def with_servers(postgres: str | None, servers: int, **size: int) -> float:
    async with scratch(postgres) as (folder, target), Discord() as discord:
        discord.gateway.servers = [Place.server(number) for number in range(servers)]
        discord.gateway.server_size = SMALLEST | size
        async with BotProcess(discord, folder, FOURSQUARE_DATABASE=target) as bot:
            # Events are read in order, so by this reply every server is known.
            await Player(discord).command("play")
            return megabytes(bot.pid)


async def for_each_server(postgres: str | None) -> None:
    async def kilobytes(**size: int) -> float:
        return 1000 * await with_servers(postgres, SERVERS, **size) / SERVERS

    none = 1000 * await with_servers(postgres, 1) / SERVERS
    bare, roles, channels = await kilobytes(), await kilobytes(roles=101), await kilobytes(channels=101)
    overwrites = await kilobytes(channels=101, overwrites=4)
    print(f"\nA server adds {bare - none:.1f} kB, each channel {(channels - bare) / 100:.2f}, ", end="")
    print(f"each role {(roles - bare) / 100:.2f} and each permission overwrite {(overwrites - channels) / 404:.2f}.")


async def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--clicks", type=int, default=100_000, help="0 measures only the servers")
    options = parser.parse_args()
    if options.clicks:
        await over_clicks(options.postgres, options.clicks)
    await for_each_server(options.postgres)


if __name__ == "__main__":
    asyncio.run(main())
