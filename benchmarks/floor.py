"""The least that a discord.py bot can spend on a click: one prebuilt view of N buttons and a fixed small picture.

Other benchmarks start it as `python -m benchmarks.floor N`.
"""

import base64
import io
import os
import sys

import discord
from discord import ui
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

ONE_PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="
)


def board(buttons: int) -> ui.LayoutView:
    names = [f"{column}{row}" for row in "1234567" for column in "BCDEF"][:buttons]
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.TextDisplay("The floor"))
    view.add_item(ui.MediaGallery(discord.MediaGalleryItem("attachment://board.png")))
    for start in range(0, buttons, 5):
        row = (ui.Button(label=name, custom_id=f"1:place:1:1:{name}") for name in names[start : start + 5])
        view.add_item(ui.ActionRow(*row))
    view.stop()
    return view


class Floor(discord.AutoShardedClient):
    async def setup_hook(self) -> None:
        self.view = board(int(sys.argv[1]))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        picture = discord.File(io.BytesIO(ONE_PIXEL), "board.png")
        if interaction.message:
            await interaction.response.edit_message(view=self.view, attachments=[picture])
        else:
            await interaction.response.send_message(view=self.view, file=picture)


if __name__ == "__main__":
    Route.BASE = os.environ["FOURSQUARE_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = URL(os.environ["FOURSQUARE_GATEWAY_URL"])
    Floor(intents=discord.Intents(guilds=True), max_messages=None).run(os.environ["DISCORD_TOKEN"])
