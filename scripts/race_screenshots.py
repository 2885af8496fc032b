"""Make the picture of a race in the docs by playing one in the demo: `python -m scripts.race_screenshots`."""

import asyncio
import sys

from scripts.demo_page import CHROMIUM, Phone, phone
from scripts.screenshots import play_unknown_deal, save, shot


async def shown(screen: Phone, words: str) -> None:
    """Wait for an edit that the bot makes by itself. The page drops a tap that comes while it takes one in."""
    await screen.page.locator("article.channel-message").filter(has_text=words).last.wait_for()
    await asyncio.sleep(0.5)


async def race(screen: Phone) -> list[bytes]:
    await screen.slash("race", minutes="30")
    for player in ("Player Two", "Player Three"):
        await screen.become(player)
        await screen.tap("Join")
    await screen.become("Player One")
    lobby = await shot(screen)
    await screen.tap("Start")
    await screen.tap("Play")
    await shown(screen, "Playing: Player One")
    await play_unknown_deal(screen)
    await shown(screen, "Player One · ")
    await screen.become("Player Two")
    await screen.tap("Play")
    await shown(screen, "Playing: Player Two")
    await screen.become("Player Three")
    running = await shot(screen)
    await screen.tap("Play")
    await shown(screen, "Playing: Player Two, Player Three")
    await play_unknown_deal(screen, careless=[6, 9])
    await screen.become("Player Two")
    await shown(screen, "Player Three · ")
    await play_unknown_deal(screen, careless=[11])
    await shown(screen, "The race is over")
    return [lobby, running, await shot(screen)]


async def main() -> None:
    async with phone(scale=1.5) as screen:
        save("race", await race(screen))


if __name__ == "__main__":
    if CHROMIUM is None:
        sys.exit("The screenshots need Chromium or Chrome on the PATH.")
    asyncio.run(main())
