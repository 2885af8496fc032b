import json
import re

import aiohttp
import pytest
from playwright.async_api import expect

from bot.chat.screens.parts import Screen, button, row, section
from bot.demo.page import Numbering
from scripts.demo_page import CHROMIUM, phone
from tests.loopback import eventually

QUICKEST_LOSS = "D3", "D2", "D1", "C1", "C3"
BOXES = "rows => rows.map(row => [...row.children].map(button => [button.offsetTop, button.offsetWidth]))"


async def in_view(*parts):
    for part in parts:
        await expect(part).to_be_in_viewport(ratio=0.99, timeout=30_000)


async def the_first_minute(screen):
    picture, start = screen.message.locator("img.gallery-image"), screen.message.locator(".component-button")
    await in_view(picture, start)
    await screen.page.set_viewport_size({"width": 1280, "height": 720})
    await in_view(picture, start)
    await screen.tap("Start the tutorial")
    assert "Tutorial 1/" in await screen.message.inner_text()
    await in_view(picture, screen.grid.first)
    await screen.page.set_viewport_size({"width": 360, "height": 800})


async def a_game(screen):
    await screen.slash("play", deal="foursquare")
    picture = screen.message.locator("img.gallery-image")
    assert await picture.evaluate("image => image.naturalWidth") > 0
    await in_view(picture)
    for cell in QUICKEST_LOSS:
        rows = await screen.grid.evaluate_all(BOXES)
        assert len({width for row in rows for _, width in row}) == 1
        assert all(len({top for top, _ in row}) == 1 for row in rows), "a row wraps"
        await screen.place(cell)
    await eventually(lambda: screen.grid.locator("img").evaluate_all("all => all.every(i => i.naturalWidth)"))
    await screen.tap("Place and lose")
    assert "four is the limit" in await screen.message.inner_text()


async def a_clock_that_runs(screen):
    await screen.slash("history")
    ended = screen.message.locator("time.discord-timestamp").first
    await expect(ended).to_have_text(re.compile(r"^\d+ (seconds|minutes?) ago$"))


async def a_menu_takes_the_same_choice_again(screen):
    await screen.slash("settings")
    await screen.tap("Remind me")
    await screen.pick(0, "09:00")
    await screen.tap("Stop reminders")
    await screen.pick(0, "09:00")
    assert "Reminder at 09:00" in await screen.message.inner_text()


async def commands_and_taps_that_cross_a_refresh_arrive(screen):
    async def outdated(route):
        await route.continue_(post_data=json.dumps(route.request.post_data_json | {"published_revision": 0}))

    await screen.page.route("**/api/action", outdated)
    await screen.slash("leaderboard")
    assert "Sample" in await screen.message.inner_text()
    await screen.slash("play", deal="foursquare")
    await screen.place(QUICKEST_LOSS[0])
    assert "D3:" in await screen.board.locator("img.gallery-image").get_attribute("alt")


async def another_site_is_refused(screen):
    address, _, secret = screen.page.url.partition("#")

    async def status(**headers):
        headers.setdefault("X-Simcord-Capability", secret)
        async with aiohttp.request("POST", f"{address}api/pages", json={}, headers=headers) as response:
            return response.status

    assert await status() == 200
    assert await status(Origin="http://other.invalid") == await status(Host="other.invalid") == 401
    assert await status(**{"X-Simcord-Capability": "guess"}) == 401


async def test_a_button_keeps_its_number_wherever_it_moves_and_no_other_takes_it():
    async def numbers(*custom_ids):
        async def request(screen):
            beside, others = screen.parts
            return [each["id"] for each in (beside["accessory"], *others["components"])]

        first, *buttons = (button("Tap", custom_id) for custom_id in custom_ids)
        return await Numbering().send(Screen([section("Text", first), row(*buttons)]), request)

    (a, b), (b_again, c) = await numbers("a", "b"), await numbers("b", "c")
    assert b == b_again
    assert len({a, b, c}) == 3


@pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium")
async def test_a_visit_to_the_demo_page():
    """The parts share one page, because the demo and Chromium are slow to start."""
    async with phone(width=390, height=720) as screen:
        await the_first_minute(screen)
        await a_game(screen)
        await a_clock_that_runs(screen)
        await a_menu_takes_the_same_choice_again(screen)
        await commands_and_taps_that_cross_a_refresh_arrive(screen)
        await another_site_is_refused(screen)
