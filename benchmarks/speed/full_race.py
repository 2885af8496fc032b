"""A full race through the real process: all join at once, all tap Play at once, and all finish at once."""

import asyncio
import time
from itertools import pairwise

from benchmarks.rig import arguments, cpu_seconds, percentile, running_bot
from bot.features.races.service.rules import MAX_RACERS
from tests.loopback import BotProcess, Exchange, Message, Place, Player, eventually

TARGET_SECONDS = 3


async def at_once(bot: BotProcess, name: str, taps: list[tuple[Player, Message]], label: str) -> list[Message]:
    """The times run from the first tap's sending, to each player's own answer."""
    used, start = cpu_seconds(bot.pid), time.perf_counter()
    sent: list[Exchange] = [await player.send_click(message, label) for player, message in taps]
    replies = await asyncio.gather(*(exchange.reply() for exchange in sent))
    slowest, used = time.perf_counter() - start, cpu_seconds(bot.pid) - used
    print(
        f"| {name} | {percentile(sent, 50):.0f} ms | {1000 * slowest:.0f} ms | {slowest / TARGET_SECONDS:.2f} "
        f"| {1000 * used / len(sent):.1f} ms |"
    )
    return replies


async def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--racers", type=int, default=MAX_RACERS, choices=range(3, MAX_RACERS + 1), metavar="3..100")
    options = parser.parse_args()
    async with running_bot(options.postgres) as (discord, bot):
        maker, *others = players = [Player(discord, Place.server(), name=f"Racer {n}") for n in range(options.racers)]
        lobby = await maker.command("race")
        print(f"| {len(players)} racers at once | Median | Last answer | Of {TARGET_SECONDS} s | Bot's CPU each |")
        print("|---|---|---|---|---|")
        *_, lobby = await at_once(bot, "Join", [(player, lobby) for player in others], "Join")
        await maker.click(lobby, "Start")
        [running] = await eventually(lambda: discord.posts)
        boards = await at_once(bot, "Play", [(player, running) for player in players], "Play the race")
        assert all(board.private and board.safe_cells and board.files for board in boards), "Someone got no board."
        questions = await asyncio.gather(*(p.click(board, "Resign") for p, board in zip(players, boards, strict=True)))
        await at_once(bot, "Finish", list(zip(players, questions, strict=True)), "Resign")
        finished = time.perf_counter()
        await eventually(lambda: discord.posts[1:])
        print(f"\nThe result was posted within {time.perf_counter() - finished:.2f} s of the last answer.")
        await eventually(lambda: "newer message below" in discord.messages[running.id].text)
        edits = [at for at, message in discord.edits if message.id == running.id]
        gaps = [later - earlier for earlier, later in pairwise(edits)]
        closest = f", at least {min(gaps):.2f} s apart" if gaps else ""
        print(f"The round's message had {len(edits)} edits{closest}.")
        assert "ERROR" not in bot.log, bot.log


if __name__ == "__main__":
    asyncio.run(main())
