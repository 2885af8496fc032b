import pytest

from scripts.demo_page import CHROMIUM, phone
from tests.loopback import eventually
from tests.samples import played, shortest

BOXES = "rows => rows.map(row => [...row.children].map(button => [button.offsetTop, button.offsetWidth]))"


@pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium")
async def test_a_game_is_clicked_through_on_the_demo_page():
    record = shortest("too_many_down")
    async with phone() as screen:
        await screen.slash("play", deal=record["code"])
        assert await screen.message.locator("img.gallery-image").evaluate("image => image.naturalWidth") > 0
        for cell in played(record).moves:
            rows = await screen.grid.evaluate_all(BOXES)
            assert len({width for row in rows for _, width in row}) == 1
            assert all(len({top for top, _ in row}) == 1 for row in rows), "a row wraps"
            await screen.place(cell)
        await eventually(lambda: screen.grid.locator("img").evaluate_all("all => all.every(i => i.naturalWidth)"))
        await screen.tap("Place and lose")
        assert "four is the limit" in await screen.message.inner_text()
        await screen.slash("leaderboard")
        assert "Sample" in await screen.message.inner_text()
