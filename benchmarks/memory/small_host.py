"""The memory of all the bot's processes while eight players take the daily, a hint, a review, a replay and a puzzle.

PSS shares each page of a library out among all the programs that use it, so other Python programs lower it. "Alone"
counts each such page in full, once, which is what a host that runs nothing else must hold.
"""

import asyncio
import re
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from benchmarks.rig import arguments, children, scratch
from tests.loopback import BotProcess, Discord, Player
from tests.samples import WINS

PLAYERS = 8
LONGEST_WAIT_FOR_IDLE = 150
_MAPPING = re.compile(
    r"^\S+ (\S+) (\S+) \S+ (\d+) .*\n(?:.*\n)*?Rss: +(\d+).*\nPss: +(\d+).*\n(?:.*\n)*?Anonymous: +(\d+)", re.MULTILINE
)


class Use(NamedTuple):
    alone: float
    pss: float
    processes: int

    def row(self, name: str) -> str:
        return f"| {name} | {self.pss:.0f} MB | {self.alone:.0f} MB | {self.processes} |"


def use_of(pid: int) -> Use:
    pss, own, of_files, processes = 0, 0, {}, 0
    for each in (pid, *children(pid)):
        with suppress(OSError):
            mappings = _MAPPING.findall(Path(f"/proc/{each}/smaps").read_text())
            # A child that has not yet started its own program still shows the bot's memory.
            if each != pid and Path(f"/proc/{each}/cmdline").read_bytes() == Path(f"/proc/{pid}/cmdline").read_bytes():
                continue
            processes += bool(mappings)
            for *part, resident, share, anonymous in mappings:
                pss, own = pss + int(share), own + int(anonymous)
                of_files[tuple(part)] = max(of_files.get(tuple(part), 0), int(resident) - int(anonymous))
    return Use((own + sum(of_files.values())) * 1024 / 1e6, pss * 1024 / 1e6, processes)


async def take_everything(player: Player, win: dict) -> None:
    await player.finish(await player.command("daily"))
    await asyncio.sleep(2)
    board = await player.click(await player.command("play", deal=win["code"]), "Hint")
    assert "💡" in board.text, board.text
    for turn in win["turns"]:
        # Any faster, and the player is asked to slow down.
        await asyncio.sleep(0.25)
        board = await player.click(board, turn["cell"])
    review = await player.command("review")
    assert review.files, review.text
    replay = await player.click(board if "Watch replay" in board.buttons else review, "Watch replay")
    assert replay.files, replay.text
    assert (await player.command("puzzle")).safe_cells


async def peak_during(pid: int, work: asyncio.Future) -> Use:
    uses = [use_of(pid)]
    while not work.done():
        await asyncio.wait([work], timeout=0.05)
        uses.append(use_of(pid))
    await work
    return Use(*map(max, zip(*uses, strict=True)))


async def floor() -> Use:
    with tempfile.TemporaryDirectory() as folder:
        command = (sys.executable, "-m", "benchmarks.floor", "16")
        async with Discord() as discord, BotProcess(discord, Path(folder), command) as bot:
            await Player(discord).command("play")
            return use_of(bot.pid)


async def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--no-idle", action="store_true", help="do not wait two minutes for the workers to leave")
    options = parser.parse_args()
    print("| | PSS | Alone | Processes |\n|---|---|---|---|")
    print((await floor()).row("Bare discord.py"))
    async with (
        scratch(options.postgres) as (folder, target),
        Discord() as discord,
        BotProcess(discord, folder, FOURSQUARE_DATABASE=target) as bot,
    ):
        players = [Player(discord, name=f"Player {number}") for number in range(PLAYERS)]
        work = asyncio.gather(*map(take_everything, players, WINS))
        print((await peak_during(bot.pid, work)).row("At the peak"), flush=True)
        give_up = time.monotonic() + (0 if options.no_idle else LONGEST_WAIT_FOR_IDLE)
        while children(bot.pid) and time.monotonic() < give_up:
            await asyncio.sleep(1)
        print(use_of(bot.pid).row("Afterwards" if children(bot.pid) else "Idle"))
        assert "ERROR" not in bot.log and "worker died" not in bot.log, bot.log


if __name__ == "__main__":
    asyncio.run(main())
