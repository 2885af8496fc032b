"""The one rule for whether a deal is secret: it is while anyone can still play it for a result."""

from collections.abc import Collection
from datetime import datetime

from bot.services.modes import MODES
from data import Session, votes


async def sealed_among(session: Session, codes: Collection[str], now: datetime) -> set[str]:
    by_modes = {code for mode in MODES.values() for code in await mode.sealed(session, codes, now)}
    return by_modes | await votes.codes_in_play(session, codes)


async def is_sealed(session: Session, code: str, now: datetime) -> bool:
    return bool(await sealed_among(session, [code], now))
