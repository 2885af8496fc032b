"""Sends reminders of the daily."""

from datetime import datetime

from bot.chat.screens.parts import Screen
from bot.core.services import Services
from bot.features.reminders.screens import reminder_message
from bot.features.reminders.service import Reminders, note_delivery
from bot.locales import words
from data.backends.session import Session
from data.outbox import Message
from data.reminders import REMINDER_NOTE
from data.timers import Key


async def send_if_due(services: Services, key: Key) -> datetime | None:
    return await services[Reminders].send_if_due(key.subject_id)


async def reminder_note(services: Services, key: Key) -> Screen | None:
    nudge = await services[Reminders].nudge(key.subject_id, key.part)
    return reminder_message(words(nudge.language), nudge) if nudge else None


async def store_delivery(session: Session, message: Message, arrived: bool) -> None:
    if message.topic == REMINDER_NOTE.kind:
        await note_delivery(session, message.subject_id, message.channel_id if arrived else None)
