import pytest

from scripts.demo_page import CHROMIUM, phone
from tests.samples import played, shortest


@pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium")
async def test_a_game_is_clicked_through_on_the_demo_page():
    record = shortest("too_many_down")
    async with phone() as screen:
        await screen.slash("play", deal=record["code"])
        assert await screen.message.locator("img.gallery-image").evaluate("image => image.naturalWidth") > 0
        for cell in played(record).moves:
            await screen.tap(str(cell))
        await screen.tap("Place and lose")
        assert "four is the limit" in await screen.message.inner_text()
        await screen.slash("leaderboard")
        assert "Sample" in await screen.message.inner_text()
