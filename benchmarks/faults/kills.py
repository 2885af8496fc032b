"""`kill -9` at random moments under load. After each, the stored moves are held against those that players saw."""

import asyncio

from tqdm import trange

from benchmarks.rig import arguments, scratch
from tests.loopback import BotProcess, Crowd, Discord
from tests.loopback.kills import kill_under_load


async def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--kills", type=int, default=200)
    options = parser.parse_args()
    async with scratch(options.postgres) as (folder, target), Discord() as discord:
        bot, crowd = BotProcess(discord, folder, FOURSQUARE_DATABASE=target), Crowd(discord, 60)
        try:
            unseen = [await kill_under_load(bot, crowd, target) for _ in trange(options.kills, desc="Kills")]
        finally:
            await bot.kill()
    moves = sum(map(len, crowd.shown.values()))
    print(f"{len(unseen)} kills: {moves:,} moves shown in {len(crowd.shown):,} games; every audit passed.")
    print(f"{sum(unseen):,} moves were saved but not yet shown at a kill, and their buttons were clicked again.")


if __name__ == "__main__":
    asyncio.run(main())
