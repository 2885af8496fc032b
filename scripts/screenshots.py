"""Make the pictures in the README and the docs by playing in the demo: `python -m scripts.screenshots`."""

import asyncio
import io
import re
import sys
from collections.abc import Container, Sequence
from pathlib import Path

from PIL import Image
from playwright.async_api import Locator

from coach import best_placement, play_blind
from engine import CARDS, CENTRE, Card, Cell, Game, deal
from render import board_png
from render.themes import Theme
from scripts.demo_page import CHROMIUM, Phone, phone

FOLDER = Path(__file__).parents[1] / "docs" / "images"
DEAL = "supper"
SHOWN_TURN = 14
SCALE, WIDTH = 2, 390
_GAP = 40
_PAGE_COLOUR = "#313338"


def save(name: str, pictures: Sequence[bytes]) -> None:
    """Put the pictures side by side, on the colour of the demo's page."""
    images = [Image.open(io.BytesIO(picture)).convert("RGB") for picture in pictures]
    size = sum(image.width + _GAP for image in images) + _GAP, max(image.height for image in images) + 2 * _GAP
    strip, left = Image.new("RGB", size, _PAGE_COLOUR), _GAP
    for image in images:
        strip.paste(image, (left, _GAP))
        left += image.width + _GAP
    strip.save(FOLDER / f"{name}.webp", quality=88, method=6)
    print(f"Wrote {name}.webp")


async def shot(screen: Phone, message: Locator | None = None) -> bytes:
    """A picture of a message without its author's line. By default it is the newest message."""
    # The pointer would light up a button and bring out the message's toolbar.
    await screen.page.mouse.move(0, 0)
    await screen.page.evaluate("document.activeElement.blur()")
    await asyncio.sleep(1)
    return await (message or screen.message).locator(".message-components").first.screenshot()


async def play_unknown_deal(screen: Phone, careless: Container[int] = ()) -> None:
    """Let the coach play from what the board's alt text tells. On the `careless` turns, any safe cell will do."""
    seen: list[Card] = []
    moves: list[Cell] = []

    async def see(pattern: str) -> bool:
        found = re.search(pattern, await screen.board.locator("img.gallery-image").last.get_attribute("alt") or "")
        if found:
            seen.append(next(card for card in CARDS if card.rank_name == found[1] and card not in seen))
        return bool(found)

    await see(rf"{CENTRE}: (\w+)")
    while await see(r"In hand: (\w+)"):
        game = Game.replay([*seen, *(card for card in CARDS if card not in seen)], moves)
        safe = game.safe_placements()
        moves.append(safe[len(safe) // 2] if len(moves) + 1 in careless else best_placement(game))
        await screen.place(moves[-1])


def _after_a_mistake(middle: Game) -> Sequence[Cell]:
    """The rest of a game in which one card is stacked for no reason, so that its review has a lesson."""
    game = middle.place(next(cell for cell in middle.safe_placements() if cell in middle.board))
    while game.outcome is None:
        game = game.place(best_placement(game))
    return game.moves[len(middle.moves) :]


async def main() -> None:
    game = play_blind(deal(DEAL))
    middle = Game.replay(game.deck, game.moves[:SHOWN_TURN])
    save("decks", [board_png(middle, theme=theme) for theme in Theme])
    async with phone(SCALE, WIDTH) as screen:
        await screen.slash("tutorial")
        await screen.place("E4")
        lesson = await shot(screen)

        await screen.slash("play", deal=DEAL)
        for cell in middle.moves:
            await screen.place(cell)
        board = await shot(screen)
        await screen.tap("Hint")
        hint = await shot(screen)
        for cell in _after_a_mistake(middle):
            await screen.place(cell)
        await screen.slash("review")
        save("learning", [lesson, hint, await shot(screen)])

        await screen.slash("daily")
        await play_unknown_deal(screen)
        daily = await shot(screen)
        await screen.become("Player Two")
        table = screen.page.locator("article.channel-message", has_text="is open").filter(has_text="Player One")
        await table.wait_for()
        save("game", [board, daily, await shot(screen, table)])


if __name__ == "__main__":
    if CHROMIUM is None:
        sys.exit("The screenshots need Chromium or Chrome on the PATH.")
    FOLDER.mkdir(exist_ok=True)
    asyncio.run(main())
