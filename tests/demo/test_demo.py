import asyncio
import re
import sys

import pytest

from scripts.demo_page import CHROMIUM, phone
from tests.samples import played, shortest


@pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium")
async def test_a_game_is_clicked_through_on_the_demo_page():
    record = shortest("too_many_down")
    process = await asyncio.create_subprocess_exec(sys.executable, "-m", "bot", "demo", stdout=asyncio.subprocess.PIPE)
    try:
        [address] = re.findall(r"http://127\.0\.0\.1\S+", (await process.stdout.readline()).decode())
        async with phone(address) as screen:
            await screen.slash("play", deal=record["code"])
            assert await screen.message.locator("img.gallery-image").evaluate("image => image.naturalWidth") > 0
            for cell in played(record).moves:
                await screen.tap(str(cell))
            await screen.tap("Place and lose")
            assert "four is the limit" in await screen.message.inner_text()
            await screen.slash("leaderboard")
            assert "Sample" in await screen.message.inner_text()
    finally:
        process.terminate()
        assert await process.wait() == 0
