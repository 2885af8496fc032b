"""A player's settings and data."""

from discord import app_commands

from bot.commands.exchange import Exchange
from bot.commands.routing import COMMANDS, on_click, slash
from bot.locales import LANGUAGES, later
from bot.screens.actions import Action
from bot.screens.parts import Screen
from bot.screens.settings import Switch, delete_question, deleted_screen, export_screen, kept_screen, settings_screen
from render import Theme

privacy = app_commands.Group(name="privacy", description=later("What is stored about you"))
COMMANDS.append(privacy)


async def _prefer(x: Exchange, **values: object) -> Screen:
    x.adopt(await x.services.accounts.prefer(x.seat, **values))
    # A deck's first picture draws its cards, which is too slow for the event loop.
    return await x.draw(lambda: settings_screen(x.viewer))


@slash("settings", later("Deck, language, text only and other aids"))
async def settings(x: Exchange) -> Screen:
    return settings_screen(x.viewer)


@on_click(Action.DECK)
async def deck(x: Exchange, theme: Theme) -> Screen:
    return await _prefer(x, theme=theme.value)


@on_click(Action.LANGUAGE)
async def language(x: Exchange, chosen: str) -> Screen:
    return await _prefer(x, language=chosen if chosen in LANGUAGES else None)


@on_click(Action.SWITCH)
async def switch(x: Exchange, name: Switch, on: bool) -> Screen:
    return await _prefer(x, **{name.value: on})


@slash("export", later("Get all that is stored about you"), group=privacy)
async def export(x: Exchange) -> Screen:
    x.step_aside()
    stored = await x.services.accounts.export(x.seat)
    return await x.draw(lambda: export_screen(x.t, stored))


@slash("delete", later("Delete all that is stored about you"), group=privacy)
async def delete(x: Exchange) -> Screen:
    return delete_question(x.t)


@on_click(Action.DELETE)
async def delete_sure(x: Exchange) -> Screen:
    return deleted_screen(x.t, await x.services.accounts.delete(x.seat))


@on_click(Action.KEEP)
async def keep(x: Exchange) -> Screen:
    return kept_screen(x.t)
