"""Other players' clicks, and the process's memory, while a player with a long history asks for export after export."""

import asyncio
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from benchmarks.rig import DISCORD_DEADLINE, arguments, megabytes, percentile, scratch
from bot.core import lifecycle
from bot.core.actor import Actor
from data import games, open_database
from data.games import Kind, Result
from data.rankings import entries
from tests.loopback import BotProcess, Crowd, Discord, Player
from tests.samples import WINS, played

RATE, SECONDS = 50, 20


async def give_history(target: str, player: Player, count: int) -> None:
    actor, game = Actor(player.id, player.name, player.place.channel_id, player.place.server_id), played(WINS[0])
    database, start = await open_database(target), datetime.now(UTC) - timedelta(days=900)
    async with database.transaction() as session:
        for number in range(count):
            when = start + timedelta(hours=number)
            record = replace(lifecycle.new_game(actor, Kind.FREE, f"deal {number}", when), moves=game.moves)
            await games.add(session, lifecycle.ended(record, Result.WON, when, game.score))
            await entries.enter(session, record.id, actor.server())
    await database.close()


async def main(postgres: str | None, count: int, exports: int) -> None:
    async with scratch(postgres) as (folder, target), Discord(deadline=DISCORD_DEADLINE) as discord:
        player = Player(discord)
        await give_history(target, player, count)
        async with BotProcess(discord, folder, FOURSQUARE_DATABASE=target) as bot:
            crowd = Crowd(discord, 100)
            await crowd.flat_out(3000)
            quiet, busy = await crowd.at_rate(RATE, SECONDS), []
            memory, began = megabytes(bot.pid), time.perf_counter()

            async def export_again_and_again() -> int:
                for _ in range(exports):
                    [file] = (await player.command("privacy export")).files.values()
                return len(file)

            exporting = asyncio.create_task(export_again_and_again())
            while not exporting.done():
                busy += await crowd.at_rate(RATE, 2)
            each, added = (time.perf_counter() - began) / exports, megabytes(bot.pid, "VmHWM") - memory
            quiet += await crowd.at_rate(RATE, SECONDS)
    print(f"{count:,} games: {each:.1f} s and {exporting.result() / 1e6:.1f} MB an export; peak memory +{added:.0f} MB")
    without, beside = percentile(quiet, 95), percentile(busy, 95)
    print(f"95th percentile of clicks: {without:.1f} ms without, {beside:.1f} ms beside, ratio {beside / without:.2f}")


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--exports", type=int, default=8)
    options = parser.parse_args()
    asyncio.run(main(options.postgres, options.games, options.exports))
