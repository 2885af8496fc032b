"""Keeps the application's emoji complete, in the background. Until they are, boards have named buttons."""

import asyncio
import base64
import logging
import re
from contextlib import suppress
from typing import Any

import discord

from bot.chat.card_buttons import CardButtons
from bot.chat.screens.grid import Emoji
from bot.hosting.network import FAILED_REQUEST, leads, reason_of
from render.emoji import FACES, Face, emoji_png, fingerprint

log = logging.getLogger(__name__)

# The emoji are checked regularly, in case Discord accepts a deleted one without an error and shows a blank button.
_CHECK_EVERY = 900.0
_FIRST_RETRY, _LONGEST_RETRY = 2.0, 3600.0
_LONGEST_START = 10.0
_OWN_NAME = re.compile(r"foursquare_[0-9a-z]+(_loses)?_[0-9a-f]{6}")


def emoji_name(face: Face) -> str:
    """The name of a face's emoji. It includes a digest of the art, so changed art counts as missing and is uploaded."""
    return f"foursquare_{face.sign.lower()}{'_loses' if face.losing else ''}_{fingerprint(face)}"


def card_emoji(listed: list[Any]) -> Emoji | None:
    """The emoji for every face, out of the application's. None if any is missing."""
    present = {emoji["name"]: {"id": emoji["id"], "name": emoji["name"]} for emoji in listed}
    with suppress(KeyError):
        return {face: present[emoji_name(face)] for face in FACES}
    return None


class EmojiSync:
    def __init__(self, client: discord.Client, buttons: CardButtons) -> None:
        self._client = client
        self._buttons = buttons
        self._loop: asyncio.Task[None] | None = None
        self._asked, self._refused = asyncio.Event(), asyncio.Event()
        self._tidied = False
        buttons.on_refusal = self._refused.set

    async def start(self) -> None:
        """Wait for Discord's list but not for uploads, so that the first board after a restart has its cards."""
        self._loop = asyncio.create_task(self._keep_complete())
        with suppress(TimeoutError):
            await asyncio.wait_for(self._asked.wait(), _LONGEST_START)

    async def stop(self) -> None:
        if self._loop:
            self._loop.cancel()
            await asyncio.wait([self._loop], timeout=2)

    async def _keep_complete(self) -> None:
        """Sync now and then. The wait doubles after each failure, since Discord restricts a bot with many refusals."""
        retry = _FIRST_RETRY
        while True:
            self._refused.clear()
            try:
                await self.sync()
            except discord.RateLimited as limit:
                log.info("Discord takes more emoji in %.0f s.", limit.retry_after)
                await asyncio.sleep(limit.retry_after)
                continue
            except FAILED_REQUEST as error:
                log.warning("Could not bring the buttons' emoji up to date (%s).", reason_of(error))
            except Exception:
                # discord.py closes its session by itself when the gateway refuses the bot for good.
                if self._client.is_closed():
                    return
                log.exception("Could not bring the buttons' emoji up to date.")
            try:
                if self._buttons.emoji:
                    await asyncio.wait_for(self._refused.wait(), _CHECK_EVERY)
                await asyncio.sleep(retry)
                retry = min(2 * retry, _LONGEST_RETRY)
            except TimeoutError:
                retry = _FIRST_RETRY

    async def sync(self) -> None:
        """Give the buttons the emoji once all are there. The leading process uploads them, and deletes old art."""
        http, application_id = self._client.http, self._client.application_id or 0
        wanted = await asyncio.to_thread(lambda: {emoji_name(face): face for face in FACES})
        try:
            listed: list[Any] = (await http.get_application_emojis(application_id))["items"]
            self._buttons.emoji = card_emoji(listed)
        finally:
            self._asked.set()
        if not leads(self._client):
            return
        if missing := [name for name in wanted if all(emoji["name"] != name for emoji in listed)]:
            for name in missing:
                image = base64.b64encode(await asyncio.to_thread(emoji_png, wanted[name])).decode()
                listed.append(
                    await http.create_application_emoji(application_id, name, f"data:image/png;base64,{image}")
                )
            self._buttons.emoji = card_emoji(listed)
            log.info("Uploaded %d emoji. Boards now have cards on their buttons.", len(missing))
        # Old art is deleted only once, or two releases that run side by side would delete each other's for ever.
        for emoji in [] if self._tidied else listed:
            uploaded_by_us = self._client.user and emoji.get("user", {}).get("id") == str(self._client.user.id)
            if uploaded_by_us and emoji["name"] not in wanted and _OWN_NAME.fullmatch(emoji["name"]):
                with suppress(discord.NotFound):
                    await http.delete_application_emoji(application_id, emoji["id"])
        self._tidied = True
