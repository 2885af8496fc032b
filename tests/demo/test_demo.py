import pytest

from scripts.demo_page import CHROMIUM, phone
from tests.loopback import eventually

QUICKEST_LOSS = "D3", "D2", "D1", "C1", "C3"
BOXES = "rows => rows.map(row => [...row.children].map(button => [button.offsetTop, button.offsetWidth]))"


@pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium")
async def test_a_game_is_clicked_through_on_the_demo_page():
    async with phone(height=800) as screen:
        await screen.slash("play", deal="foursquare")
        assert await screen.message.locator("img.gallery-image").evaluate("image => image.naturalWidth") > 0
        for cell in QUICKEST_LOSS:
            rows = await screen.grid.evaluate_all(BOXES)
            assert len({width for row in rows for _, width in row}) == 1
            assert all(len({top for top, _ in row}) == 1 for row in rows), "a row wraps"
            await screen.place(cell)
        await eventually(lambda: screen.grid.locator("img").evaluate_all("all => all.every(i => i.naturalWidth)"))
        await screen.tap("Place and lose")
        assert "four is the limit" in await screen.message.inner_text()
        await screen.slash("leaderboard")
        assert "Sample" in await screen.message.inner_text()
