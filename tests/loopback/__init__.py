"""A small Discord on 127.0.0.1, for tests and benchmarks of the real process.

SimCord cannot overlap clicks, send a stale custom ID, set a locale or fail on purpose. This can.
"""

from tests.loopback.crowd import Crowd
from tests.loopback.exchanges import Exchange, Message
from tests.loopback.payloads import Place
from tests.loopback.players import Player
from tests.loopback.process import BotProcess
from tests.loopback.server import CALLBACK, EDIT, HANG_UP, POST, TOKEN, Discord, Fault
from tests.loopback.waiting import eventually

__all__ = [
    "CALLBACK",
    "EDIT",
    "HANG_UP",
    "POST",
    "TOKEN",
    "BotProcess",
    "Crowd",
    "Discord",
    "Exchange",
    "Fault",
    "Message",
    "Place",
    "Player",
    "eventually",
]
