"""The one rule for whether a deal is secret: it is while anyone can still play it for a result."""

from collections.abc import Collection
from datetime import datetime

from bot.core.events import SEALED_DEALS
from bot.core.services import Services
from data import Session, games


async def sealed_among(services: Services, session: Session, codes: Collection[str], now: datetime) -> set[str]:
    return (await games.codes_in_play(session, codes)).union(
        *await services.announce(SEALED_DEALS, session, codes, now)
    )


async def is_sealed(services: Services, session: Session, code: str, now: datetime) -> bool:
    return bool(await sealed_among(services, session, [code], now))
