"""Make the pictures of game night by playing in the demo: `python -m scripts.game_night_screenshots`."""

import asyncio
import sys

from bot.demo import PLAYERS
from scripts.demo_page import CHROMIUM, Phone, phone
from scripts.screenshots import SCALE, WIDTH, play_unknown_deal, save, shot

# No deal can be lost in so few moves.
_VOTES = [("E4", "C4", "E4"), ("D3", "D3", "D5"), ("E3", "E3", "E3"), ("F4", "F4")]


async def shown(screen: Phone, words: str) -> None:
    """Wait for an edit that the bot makes by itself. The page drops a tap that comes while it takes one in."""
    await screen.page.locator("article.channel-message").filter(has_text=words).last.wait_for()
    await asyncio.sleep(0.5)


async def race(screen: Phone) -> list[bytes]:
    """The lobby is that of the demo's weekly race. The round and the podium are of a race that is started by hand."""
    lobby = await shot(screen, screen.page.locator("article.channel-message", has_text="Weekly race"))
    await screen.slash("race", minutes="30")
    for player in ("Player Two", "Player Three"):
        await screen.become(player)
        await screen.tap("Join")
    await screen.become("Player One")
    await screen.tap("Start")
    await shown(screen, "Closes")
    running = b""
    for player, careless in zip(PLAYERS, ([], [11], [6, 9]), strict=True):
        await screen.become(player)
        running = await shot(screen)
        await screen.tap("Play the race")
        await asyncio.sleep(3)
        await play_unknown_deal(screen, careless=careless)
        await shown(screen, f"{player} · ")
    await shown(screen, "Race again")
    return [lobby, running, await shot(screen)]


async def together(screen: Phone) -> list[bytes]:
    """The first turn closes by its timer, and the next two when all three players have voted."""
    await screen.slash("together", seconds="60")
    for turn, cells in enumerate(_VOTES, 1):
        for player, cell in zip(PLAYERS, cells, strict=False):
            await screen.become(player)
            await screen.place(cell)
        await shown(screen, f"turn {turn + 1}" if len(cells) == len(PLAYERS) else f"{cells[0]} ×2")
    board = await shot(screen)
    await screen.become("Player One")
    await screen.tap("My view")
    copy = await shot(screen)
    await screen.tap("End")
    await screen.tap("End")
    await shown(screen, "On the same deal")
    return [board, copy, await shot(screen, screen.page.locator("article.channel-message", has_text="Played by"))]


async def main() -> None:
    for name, play in (("race", race), ("vote", together)):
        async with phone(SCALE, WIDTH) as screen:
            save(name, await play(screen))


if __name__ == "__main__":
    if CHROMIUM is None:
        sys.exit("The screenshots need Chromium or Chrome on the PATH.")
    asyncio.run(main())
