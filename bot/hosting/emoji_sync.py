"""Keeps the application's emoji complete, in the background. Until they are, boards have named buttons."""

import asyncio
import base64
import logging
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import aiohttp
import discord

from bot.chat.card_buttons import CardButtons
from data import Database, facts
from data.backends.database import DatabaseFault
from render.emoji import FACES, Face, emoji_png, fingerprint

log = logging.getLogger(__name__)

CLAIM_SECONDS = 15
"""How long after a process has died in the middle of the upload another takes over."""
_CLAIM_LOCK = -20
_CHECK_EVERY = 900.0
_FIRST_RETRY, _LONGEST_RETRY = 2.0, 3600.0
_OWN_NAME = re.compile(r"foursquare_[0-9a-z]+(_loses)?_[0-9a-f]{6}")


def emoji_name(face: Face) -> str:
    """Changed art has a new name, so it is missing and gets uploaded."""
    return f"foursquare_{face.sign.lower()}{'_loses' if face.losing else ''}_{fingerprint(face)}"


def _wanted() -> dict[str, Face]:
    return {emoji_name(face): face for face in FACES}


class EmojiSync:
    def __init__(self, client: discord.Client, database: Database, buttons: CardButtons) -> None:
        self._client = client
        self._database = database
        self._buttons = buttons
        self._round: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._running = self._tidied = False
        self._retry = _FIRST_RETRY
        self._troubled_at = 0.0
        buttons.on_refusal = lambda: self._run_in(self._longer_wait())

    def start(self) -> None:
        self._running = True
        self._run_in(0)

    async def stop(self) -> None:
        self._running = False
        if self._timer:
            self._timer.cancel()
        if self._round:
            self._round.cancel()
            await asyncio.wait([self._round], timeout=2)

    def _run_in(self, seconds: float) -> None:
        def run() -> None:
            if self._round is None or self._round.done():
                self._round = asyncio.create_task(self._run())

        if self._timer:
            self._timer.cancel()
        if self._running:
            self._timer = asyncio.get_running_loop().call_later(seconds, run)

    def _longer_wait(self) -> float:
        """Doubles while trouble keeps coming back, because Discord restricts a bot with many refused requests."""
        now = time.monotonic()
        calm = now - self._troubled_at > self._retry + _CHECK_EVERY
        self._retry = _FIRST_RETRY if calm else min(2 * self._retry, _LONGEST_RETRY)
        self._troubled_at = now
        return self._retry

    async def _run(self) -> None:
        try:
            # Checked now and then, in case Discord takes a deleted emoji without a word and shows a blank button.
            wait = _CHECK_EVERY if await self.sync() and self._buttons.emoji else CLAIM_SECONDS / 3
        except (discord.HTTPException, aiohttp.ClientError, OSError, DatabaseFault) as error:
            wait = self._longer_wait()
            reason = " ".join(str(error).split())[:200] or type(error).__name__
            log.warning("Could not bring the buttons' emoji up to date (%s). Trying again in %.0f s.", reason, wait)
        except Exception:
            wait = _LONGEST_RETRY
            log.exception("Could not bring the buttons' emoji up to date.")
        self._run_in(wait)

    async def sync(self) -> bool:
        """Upload what is missing and delete old art. False while another process is doing that."""
        wanted = await asyncio.to_thread(_wanted)
        present = await self._look(wanted)
        if wanted.keys() - present.keys() or self._old_art(present, wanted):
            if not await self._claim():
                return False
            async with self._keeping_the_claim():
                # Another process may have finished since the first look.
                present = await self._look(wanted)
                await self._upload(wanted, present)
                for emoji_id in self._old_art(present, wanted):
                    with suppress(discord.NotFound):
                        await self._client.http.delete_application_emoji(self._application, emoji_id)
        self._tidied = True
        return True

    @property
    def _application(self) -> int:
        return self._client.application_id or 0

    async def _look(self, wanted: dict[str, Face]) -> dict[str, Any]:
        listed = await self._client.http.get_application_emojis(self._application)
        present = {str(emoji["name"]): emoji for emoji in listed["items"]}
        self._offer(wanted, present)
        return present

    def _offer(self, wanted: dict[str, Face], present: dict[str, Any]) -> None:
        if wanted.keys() <= present.keys():
            self._buttons.emoji = {face: {"id": present[name]["id"], "name": name} for name, face in wanted.items()}
        else:
            self._buttons.emoji = None

    async def _upload(self, wanted: dict[str, Face], present: dict[str, Any]) -> None:
        missing = [name for name in wanted if name not in present]
        for name in missing:
            image = base64.b64encode(await asyncio.to_thread(emoji_png, wanted[name])).decode()
            # discord.py waits out a 429.
            present[name] = await self._client.http.create_application_emoji(
                self._application, name, f"data:image/png;base64,{image}"
            )
        if missing:
            self._offer(wanted, present)
            log.info("Uploaded %d emoji. Boards now have cards on their buttons.", len(missing))

    def _old_art(self, present: dict[str, Any], wanted: dict[str, Face]) -> list[int]:
        """Sought only once, or two releases that run side by side would delete each other's for ever."""
        if self._tidied or self._client.user is None:
            return []
        me = str(self._client.user.id)
        return [
            int(emoji["id"])
            for name, emoji in present.items()
            if name not in wanted and _OWN_NAME.fullmatch(name) and emoji.get("user", {}).get("id") == me
        ]

    @property
    def _claim_name(self) -> str:
        return f"emoji of {self._application} claimed at"

    async def _claim(self) -> bool:
        """A claim that runs out, since a lock held across the requests would hold up every click on SQLite."""
        now = int(time.time())
        async with self._database.transaction(_CLAIM_LOCK) as session:
            if abs(now - int(await facts.get(session, self._claim_name) or 0)) < CLAIM_SECONDS:
                return False
            await facts.put(session, self._claim_name, str(now))
        return True

    @asynccontextmanager
    async def _keeping_the_claim(self) -> AsyncIterator[None]:
        """Renews it all the while, because one 429 can last longer than a claim."""

        async def renew() -> None:
            while True:
                await asyncio.sleep(CLAIM_SECONDS / 3)
                with suppress(DatabaseFault):
                    await facts.put(self._database.writes, self._claim_name, str(int(time.time())))

        renewing = asyncio.create_task(renew())
        try:
            yield
        finally:
            renewing.cancel()
            with suppress(DatabaseFault):
                await facts.put(self._database.writes, self._claim_name, "0")
