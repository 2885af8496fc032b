"""What players have posted of their games, so that a second tap posts no second copy."""

from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Boolean, Column, ForeignKey, Table, and_, bindparam, delete, select, update

from data.backends.session import Session
from data.backends.statement import Statement, insertion
from data.columns import ID, Choice, Moment, metadata


class Shared(StrEnum):
    RESULT = "result"
    REPLAY = "replay"
    CALENDAR = "calendar"


class Share(NamedTuple):
    game_id: int
    what: Shared
    channel_id: int


class Posting(NamedTuple):
    posted_at: datetime
    confirmed: bool
    """Whether Discord has taken the message."""
    message_id: int | None


shares = Table(
    "shares",
    metadata,
    Column("game_id", ID, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("what", Choice(Shared), primary_key=True),
    Column("channel_id", ID, primary_key=True),
    Column("posted_at", Moment, nullable=False),
    Column("confirmed", Boolean, nullable=False),
    Column("message_id", ID),
)

_IS_SHARE = and_(*(shares.c[name] == bindparam(f"of_{name}") for name in Share._fields))
_GET = Statement(select(shares).where(_IS_SHARE), into=Posting)
_BEGIN = insertion(shares, update=["posted_at", "confirmed", "message_id"])
_CONFIRM = Statement(update(shares).where(_IS_SHARE).values(confirmed=True, message_id=bindparam("message_id")))
_REMOVE = Statement(delete(shares).where(_IS_SHARE))


def _key(share: Share) -> dict[str, object]:
    return {f"of_{name}": value for name, value in share._asdict().items()}


async def get(session: Session, share: Share) -> Posting | None:
    return await session.first(_GET, **_key(share))


async def begin(session: Session, share: Share, now: datetime) -> None:
    await session.run(_BEGIN, **share._asdict(), posted_at=now, confirmed=False, message_id=None)


async def confirm(session: Session, share: Share, message_id: int | None) -> None:
    await session.run(_CONFIRM, **_key(share), message_id=message_id)


async def remove(session: Session, share: Share) -> None:
    await session.run(_REMOVE, **_key(share))
