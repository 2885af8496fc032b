"""The one rule for whether a deal is secret: it is while anyone can still play it for a result."""

from collections.abc import Collection
from datetime import datetime

from bot.core.events import SEALED_DEALS
from data import Session, games


async def sealed_among(session: Session, codes: Collection[str], now: datetime) -> set[str]:
    return (await games.codes_in_play(session, codes)).union(*await SEALED_DEALS.announce(session, codes, now))


async def is_sealed(session: Session, code: str, now: datetime) -> bool:
    return bool(await sealed_among(session, [code], now))
