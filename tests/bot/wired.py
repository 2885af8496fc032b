"""The whole bot's wiring, for tests that need no database."""

from bot.chat.wiring import Wiring
from bot.core.services import Services
from bot.features import FEATURES

WIRING = Services(None, None, FEATURES)[Wiring]
