"""Sends a screen in answer to an interaction. The request to use depends on what has been sent so far."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto
from http import HTTPStatus
from typing import Any, NamedTuple, TypeVar

import aiohttp
import discord

from bot.chat.discord_internals import ReadyView
from bot.chat.presenter import PICTURE_REFUSED
from bot.chat.screens.parts import Form, Screen

log = logging.getLogger(__name__)

T = TypeVar("T")

NO_PINGS = discord.AllowedMentions.none()
UNDELIVERED = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, TimeoutError)
_WAIT = Screen(["⏳"])
_DELETE_SECONDS = 5
_ALREADY_ANSWERED = 40060
# These are Discord's error codes for an unknown webhook, an unknown interaction and an invalid token.
_TOKEN_IS_DEAD = (10015, 10062, 50027)


def why_undelivered(error: Exception) -> str:
    """A failed request's cause, for the log. The error's own text may hold an interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


def beyond_answer(error: BaseException) -> bool:
    """Whether the interaction takes no more requests. Discord restricts a bot that keeps trying those."""
    return isinstance(error, discord.HTTPException) and error.code in _TOKEN_IS_DEAD


async def _first_answer(send: Callable[[], Awaitable[T]]) -> T | None:
    """Send the first answer, or return None if Discord has one. Discord refuses a second, so retries are safe."""
    try:
        try:
            return await send()
        except aiohttp.ClientConnectionError:
            # discord.py repeats a request after a 429 or a 5xx, but not after a kept connection turns out closed.
            return await send()
    except discord.HTTPException as error:
        if error.code != _ALREADY_ANSWERED:
            raise
    log.warning("Discord had an answer already. If this goes on, another program is using the bot's token.")
    return None


def message_of(screen: Screen, files_as: str) -> dict[str, Any]:
    """A screen as discord.py's arguments. `files_as` is `files` for a new message, and `attachments` for an edit."""
    mentions = NO_PINGS
    # An edit notifies nobody, but takes away any mention that it does not allow.
    if screen.role_ping or screen.pings:
        roles = [discord.Object(screen.role_ping)] if screen.role_ping else []
        mentions = discord.AllowedMentions(
            everyone=False, roles=roles or False, users=[*map(discord.Object, screen.pings)] or False
        )
    return {
        **({"content": screen.text} if screen.copyable else {}),
        # The message may have been an ordinary one. Discord converts that to components only if its text is removed.
        **({"content": None} if files_as == "attachments" and not screen.copyable else {}),
        "view": ReadyView(screen.components(), ordinary=screen.copyable),
        "allowed_mentions": mentions,
        files_as: [discord.File(io.BytesIO(file.data), file.name) for file in screen.files],
    }


class _Progress(Enum):
    UNANSWERED = auto()
    THINKING = auto()
    """A placeholder waits to be filled."""
    ACKNOWLEDGED = auto()
    """The click is acknowledged, and its message can still be edited."""
    ANSWERED = auto()


class Sent(NamedTuple):
    message_id: int | None
    """The message's ID, or None if Discord's reply did not include it."""
    is_original: bool
    """Whether this is the message that the interaction's token edits as `@original`."""


def _route_refused(screen: Screen, error: discord.HTTPException) -> bool:
    """Whether Discord refused a picture that came after the first answer, so that the other route is worth a try.

    Its docs say that such a picture goes by an edit, but an open bug report says that it goes by a follow-up.
    """
    return bool(screen.files) and error.status == HTTPStatus.BAD_REQUEST and error.code not in PICTURE_REFUSED


class Delivery:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._progress = _Progress.UNANSWERED
        self._thinking_in_private = True
        self.latest = Sent(None, True)
        """The message that was sent last."""
        self.answered_elsewhere = False
        """Whether Discord had an answer before the deferral, as it has if another copy of the bot was quicker."""
        # A deferral and the reply may be ready at the same moment, and Discord takes one first answer.
        self._lock = asyncio.Lock()

    @property
    def clicked_in_private(self) -> bool:
        message = self._interaction.message
        return message is not None and message.flags.ephemeral

    @property
    def unanswered(self) -> bool:
        return self._progress is _Progress.UNANSWERED

    def replaces_clicked(self, screen: Screen) -> bool:
        clicked = self._interaction.message is not None
        return clicked and not screen.apart and (self.clicked_in_private or not screen.private)

    async def defer(self, *, thinking: bool = False, private: bool = True) -> None:
        """Acknowledge now and answer later. A placeholder's privacy cannot change, so it is private if in doubt."""
        async with self._lock:
            if self.unanswered:
                thinking = thinking or self._interaction.message is None
                response = self._interaction.response
                taken = await _first_answer(lambda: response.defer(ephemeral=thinking and private, thinking=thinking))
                self._thinking_in_private, self.answered_elsewhere = private, taken is None
                self._progress = _Progress.THINKING if thinking else _Progress.ACKNOWLEDGED

    async def ask(self, form: Form) -> bool:
        """Open a form. Only a first answer can do that, so this returns False after a deferral."""
        modal = discord.ui.Modal(title=form.title, custom_id=form.custom_id)
        field: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id="text", placeholder=form.example, max_length=60
        )
        modal.add_item(discord.ui.Label(text=form.label, component=field)).stop()
        async with self._lock:
            if not self.unanswered:
                return False
            await _first_answer(lambda: self._interaction.response.send_modal(modal))
            self._progress = _Progress.ANSWERED
        return True

    async def send(self, screen: Screen) -> Sent:
        in_place = self.replaces_clicked(screen)
        async with self._lock:
            if self.unanswered:
                sent = Sent(await _first_answer(lambda: self._reply(screen, in_place)), True)
            elif self._progress is _Progress.THINKING and (
                screen.for_channel if self._thinking_in_private else screen.private
            ):
                sent = await self._replace_placeholder(screen)
            elif self._progress is _Progress.THINKING or (self._progress is _Progress.ACKNOWLEDGED and in_place):
                sent = await self._edit_original(screen)
            else:
                sent = await self._follow_up(screen)
            self._progress, self.latest = _Progress.ANSWERED, sent
        return sent

    async def edit_latest(self, screen: Screen) -> None:
        if self.latest.is_original or self.latest.message_id is None:
            await self._interaction.edit_original_response(**message_of(screen, "attachments"))
        else:
            await self._interaction.followup.edit_message(self.latest.message_id, **message_of(screen, "attachments"))

    async def _reply(self, screen: Screen, in_place: bool) -> int | None:
        response = self._interaction.response
        if in_place:
            reply = await response.edit_message(**message_of(screen, "attachments"))
        else:
            reply = await response.send_message(ephemeral=screen.private, **message_of(screen, "files"))
        return reply.message_id if reply else None

    async def _edit_original(self, screen: Screen) -> Sent:
        try:
            edited = await self._interaction.edit_original_response(**message_of(screen, "attachments"))
        except discord.HTTPException as error:
            if not _route_refused(screen, error):
                raise
            # The first follow-up fills a placeholder. After a plain acknowledgement it is a new message.
            private = screen.private or self.clicked_in_private
            return Sent(await self._post(screen, private), self._progress is _Progress.THINKING)
        return Sent(edited.id, True)

    async def _replace_placeholder(self, screen: Screen) -> Sent:
        """Send a screen whose privacy differs from the placeholder's.

        A follow-up would fill the placeholder and take on its privacy, so that is filled first, and deleted after.
        """
        await self._interaction.edit_original_response(**message_of(_WAIT, "attachments"))
        self._progress = _Progress.ANSWERED
        try:
            return await self._follow_up(screen)
        finally:
            await _try_to_delete(self._interaction.delete_original_response())

    async def _post(self, screen: Screen, private: bool) -> int:
        arguments = message_of(screen, "files")
        if not screen.files:
            del arguments["files"]
        return int((await self._interaction.followup.send(ephemeral=private, wait=True, **arguments)).id)

    async def _follow_up(self, screen: Screen) -> Sent:
        """Send a further message. Its picture goes by an edit of a placeholder, or if that is refused, directly."""
        if not screen.files:
            return Sent(await self._post(screen, screen.private), False)
        followup, placeholder = self._interaction.followup, await self._post(_WAIT, screen.private)
        try:
            await followup.edit_message(placeholder, **message_of(screen, "attachments"))
        except BaseException as error:
            await _try_to_delete(followup.delete_message(placeholder))
            if isinstance(error, discord.HTTPException) and _route_refused(screen, error):
                return Sent(await self._post(screen, screen.private), False)
            raise
        return Sent(placeholder, False)


async def _try_to_delete(removal: Awaitable[None]) -> None:
    with suppress(*UNDELIVERED):
        async with asyncio.timeout(_DELETE_SECONDS):
            await removal
