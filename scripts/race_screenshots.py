"""Make the picture of a race in the docs by playing one in the demo: `python -m scripts.race_screenshots`."""

import asyncio
import sys

from scripts.demo_page import CHROMIUM, Phone, phone
from scripts.screenshots import play_unknown_deal, save, shot


async def public_shot(screen: Phone, words: str) -> bytes:
    """The newest message, once the bot has brought it up to date by itself."""
    await screen.message.filter(has_text=words).wait_for()
    return await shot(screen)


async def race(screen: Phone) -> list[bytes]:
    await screen.slash("race", minutes="30")
    for player in ("Player Two", "Player Three"):
        await screen.become(player)
        await screen.tap("Join")
    await screen.become("Player One")
    lobby = await shot(screen)
    await screen.tap("Start")
    await screen.tap("Play")
    await play_unknown_deal(screen)
    await screen.become("Player Two")
    await screen.tap("Play")
    await screen.become("Player Three")
    running = await public_shot(screen, "Playing: Player Two")
    await screen.tap("Play")
    await play_unknown_deal(screen, careless=[6, 9])
    await screen.become("Player Two")
    await play_unknown_deal(screen, careless=[11])
    return [lobby, running, await public_shot(screen, "wins the race")]


async def main() -> None:
    async with phone(scale=1.5) as screen:
        save("race", await race(screen))


if __name__ == "__main__":
    if CHROMIUM is None:
        sys.exit("The screenshots need Chromium or Chrome on the PATH.")
    asyncio.run(main())
