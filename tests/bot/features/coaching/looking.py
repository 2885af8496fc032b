"""Weighs a screen, and posts the buttons of an old one."""

import re

import discord

from tests.bot.reading import walk


def weight(screen):
    """How many words a player sees, those on buttons and on closed menus included, and how many controls."""
    parts = list(walk(screen.components()))
    controls = [part for part in parts if "custom_id" in part]
    chosen = [option for part in controls for option in part.get("options", ()) if option["default"]]
    shown = " ".join(part.get(key, "") for part in parts + chosen for key in ("content", "label", "placeholder"))
    return sum(bool(re.search(r"\w", word)) for word in shown.split()), len(controls)


async def posted(world, **custom_ids):
    """A message in the channel with these buttons."""
    view = discord.ui.View()
    for label, custom_id in custom_ids.items():
        view.add_item(discord.ui.Button(label=label, custom_id=custom_id))
    view.stop()
    await world.bot.get_channel(world.channel.id).send(view=view)
    return world.posts()[-1]
