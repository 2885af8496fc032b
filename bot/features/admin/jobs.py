"""Posts the welcome."""

from bot.chat.outbox.topics import server_words
from bot.chat.screens.parts import Screen
from bot.core.services import Services
from bot.features.admin.screens.welcome import welcome_screen
from data.timers import Key


async def welcome_message(services: Services, key: Key) -> Screen:
    return welcome_screen(await server_words(services, key.subject_id))
