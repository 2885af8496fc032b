"""What players have posted of their games, so that a second tap posts no second copy."""

from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import and_, bindparam, delete, select, update

from data.backends.session import Session
from data.backends.statement import Statement, insertion
from data.tables.shares import shares
from data.times import moment, stored


class Shared(StrEnum):
    RESULT = "result"
    REPLAY = "replay"


class Share(NamedTuple):
    game_id: int
    what: Shared
    channel_id: int


class Posting(NamedTuple):
    posted_at: datetime
    confirmed: bool
    """Whether Discord has taken the message."""


_IS_SHARE = and_(*(shares.c[name] == bindparam(f"of_{name}") for name in Share._fields))
_GET = Statement(select(shares).where(_IS_SHARE))
_BEGIN = insertion(shares, update=["posted_at"])
_CONFIRM = Statement(update(shares).where(_IS_SHARE).values(confirmed=True))
_REMOVE = Statement(delete(shares).where(_IS_SHARE))


def _row(share: Share, prefix: str = "of_") -> dict[str, object]:
    return {prefix + name: value for name, value in (share._asdict() | {"what": share.what.value}).items()}


async def get(session: Session, share: Share) -> Posting | None:
    row = await session.first(_GET, **_row(share))
    return None if row is None else Posting(moment(row.posted_at), bool(row.confirmed))


async def begin(session: Session, share: Share, now: datetime) -> None:
    await session.run(_BEGIN, **_row(share, ""), posted_at=stored(now), confirmed=False)


async def confirm(session: Session, share: Share) -> None:
    await session.run(_CONFIRM, **_row(share))


async def remove(session: Session, share: Share) -> None:
    await session.run(_REMOVE, **_row(share))
