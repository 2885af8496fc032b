"""A dead disk, rehearsed: kills the bot and Litestream under load, deletes their folder, and restores from the replica.

It says how many seconds of play were lost. `litestream` must be on the PATH. The replica is a folder on this machine.
"""

import argparse
import asyncio
import shlex
import shutil
import statistics
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from tests.loopback import BotProcess, Crowd, Discord, Exchange, Player
from tests.loopback.crowd import Seat, game_of
from tests.loopback.kills import stored_moves
from tests.loopback.process import CHECKOUT, FOURSQUARE

CLICKS_A_SECOND = 50
CONFIGURATION = """
dbs:
  - path: {folder}/foursquare.db
    replica:
      url: file://{replica}
"""


class TimedCrowd(Crowd):
    def __init__(self, discord: Discord, size: int) -> None:
        super().__init__(discord, size)
        self.shown_at: dict[tuple[int, int], float] = {}
        """When each move was shown, by its game and its number."""

    async def step(self, seat: Seat) -> Exchange:
        game = game_of(seat.board) if seat.board else None
        exchange = await super().step(seat)
        if game:
            self.shown_at.setdefault((game, len(self.shown[game])), time.monotonic())
        return exchange


async def drill(root: Path, seconds: float) -> tuple[float, int, int]:
    """Returns the seconds that were lost, the moves that were lost, and the moves that were shown."""
    folder, configuration = root / "bot", root / "litestream.yml"
    folder.mkdir()
    configuration.write_text(CONFIGURATION.format(folder=folder, replica=root / "replica"))
    command = ("litestream", "replicate", "-config", str(configuration), "-restore-if-db-not-exists")
    async with Discord() as discord:
        bot = BotProcess(
            discord, folder, (*command, "-exec", shlex.join((*FOURSQUARE, "run"))), PYTHONPATH=str(CHECKOUT)
        )
        async with bot:
            crowd = TimedCrowd(discord, 100)
            load = asyncio.create_task(crowd.at_rate(CLICKS_A_SECOND, 2 * seconds))
            await asyncio.sleep(seconds)
            killed_at = time.monotonic()
        load.cancel()
        with suppress(asyncio.CancelledError):
            await load
        assert crowd.shown_at and not crowd.refused, bot.log

        shutil.rmtree(folder)
        folder.mkdir()
        async with bot:
            stored = await stored_moves(str(folder / "foursquare.db"))
            assert (await Player(discord).command("play")).safe_cells
            assert "restored from an older copy" in bot.log
    assert all(moves[: len(crowd.shown[game])] == crowd.shown[game][: len(moves)] for game, moves in stored.items())
    lost = [at for (game, number), at in crowd.shown_at.items() if number > len(stored.get(game, ()))]
    return killed_at - min(lost, default=killed_at), len(lost), len(crowd.shown_at)


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=10)
    kills, losses = parser.parse_args().kills, []
    for kill in range(kills):
        with tempfile.TemporaryDirectory() as root:
            # Litestream copies once a second, so the kills are spread over one.
            seconds, moves, shown = await drill(Path(root), 8 + kill / kills)
        print(f"Lost {seconds:.2f} s: {moves} of {shown} moves.", flush=True)
        losses.append(seconds)
    print(f"{kills} kills lost {statistics.median(losses):.2f} s in the median, and {max(losses):.2f} s at most.")


if __name__ == "__main__":
    asyncio.run(main())
