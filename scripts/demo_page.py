"""The demo's page in Chromium, at the width of a phone: for the screenshots and for a test."""

import asyncio
import re
import shutil
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from playwright.async_api import Locator, Page, async_playwright

from bot.chat.screens.grid import within_reach
from engine import CARDS, Board, Cell, Pile

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
_QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
_LAST_ACTION = "window.simcordPreview?.lastAction"


class Phone:
    def __init__(self, page: Page) -> None:
        self.page = page

    @property
    def message(self) -> Locator:
        """The newest message."""
        return self.page.locator("article.channel-message").last

    async def _wait_until_idle(self, after: str = "none") -> None:
        """Wait until the page is at rest, and has finished an action later than the one with this ID."""
        done = f"window.simcordPreview?.ready && ({_LAST_ACTION}?.requestId ?? '') != '{after}'"
        # Polled from here, because the page forbids the `eval` that Playwright's own waiting needs.
        async with asyncio.timeout(120):
            while not await self.page.evaluate(done):
                await asyncio.sleep(0.05)

    async def _press(self, control: Locator) -> None:
        before = await self.page.evaluate(f"{_LAST_ACTION}?.requestId ?? ''")
        await control.click()
        await self._wait_until_idle(before)
        action = await self.page.evaluate(_LAST_ACTION)
        assert not action["rejected"], f"The page refused: {action}"

    async def slash(self, command: str, **options: str) -> None:
        await self.page.locator("#channel-composer-input").fill(f"/{command}")
        await self.page.get_by_role("option").filter(has_text=f"/{command}").first.click()
        for number, (name, value) in enumerate(options.items()):
            if number:
                await self.page.get_by_text(re.compile(r"^\+\d+ more$")).click()
            await self.page.locator(f'.command-suggestion[data-value="{name}"]').click()
            await self.page.keyboard.type(value)
        await self._press(self.page.locator("#send-message"))

    async def tap(self, label: str) -> None:
        """Tap the newest button with this label."""
        await self._press(self.page.locator(f'.component-button:has(.button-label:text-is("{label}"))').last)

    @property
    def board(self) -> Locator:
        """The newest message with a picture. A notice may have been posted below it."""
        return self.page.locator("article.channel-message:has(img.gallery-image)").last

    @property
    def grid(self) -> Locator:
        """The rows of card buttons under the board."""
        return self.board.locator(".component-row:has(.is-icon-only .custom-emoji)")

    async def place(self, name: object) -> None:
        """The page holds no cell's name, so its button is found as a player would: by where the picture has it."""
        alt = await self.board.locator("img.gallery-image").last.get_attribute("alt") or ""
        piles = {Cell.parse(pile): Pile(CARDS[0], 1, True) for pile in re.findall(r"([A-G][1-7]):", alt)}
        window = within_reach(Board(piles))
        cell = Cell.parse(str(name))
        row = self.grid.nth(window.rows.index(cell.row))
        await self._press(row.locator("button").nth(window.columns.index(cell.column)))

    async def pick(self, menu: int, option: str) -> None:
        box = self.message.get_by_role("combobox").nth(menu)
        # The page closes a menu when it scrolls.
        await box.scroll_into_view_if_needed()
        await asyncio.sleep(0.3)
        await box.click()
        await self._press(self.page.get_by_role("option").filter(has_text=option).first)

    async def become(self, player: str) -> None:
        await self.page.locator("#viewer-picker").select_option(label=player)
        await asyncio.sleep(0.5)
        await self._wait_until_idle()


@asynccontextmanager
async def _demo() -> AsyncIterator[asyncio.StreamReader]:
    process = await asyncio.create_subprocess_exec(sys.executable, "-m", "bot", "demo", stdout=asyncio.subprocess.PIPE)
    try:
        yield process.stdout
    finally:
        process.terminate()
        assert await process.wait() == 0, "The demo did not stop cleanly."


@asynccontextmanager
async def phone(scale: float = 1, width: int = 360, height: int = 1700) -> AsyncIterator[Phone]:
    """Start `foursquare demo` and Chromium side by side, and open the address that the demo prints."""
    async with _demo() as printed, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
        page = await browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=scale)
        page.set_default_timeout(60_000)
        [address] = re.findall(r"http://127\.0\.0\.1\S+", (await printed.readline()).decode())
        await page.goto(address)
        opened = Phone(page)
        await opened._wait_until_idle(after="")
        yield opened
        await browser.close()
