"""What keeps the bot within a small host's memory. `benchmarks/memory` measures the result."""

import re
import sys

from tests.loopback import Player

ONLY_FOR_RARE_WORK = {"alembic", "numpy", "sqlalchemy.orm", "tqdm", "xlsxwriter"}


async def test_the_serving_process_loads_no_library_that_only_rare_work_needs(discord, host):
    # Workers are not given the option, so only the serving process lists its imports.
    bot = await host((sys.executable, "-X", "importtime", "-m", "bot", "run"), first_start=True).start()
    player = Player(discord)
    assert "💡" in (await player.click(await player.command("play", deal="small"), "Hint")).text
    await bot.stop()
    loaded = set(re.findall(r"^import time:.*\| +(\S+)$", bot.log, re.MULTILINE))
    assert "discord" in loaded
    assert loaded & ONLY_FOR_RARE_WORK == set()
