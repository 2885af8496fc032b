"""Whether the players in a server's rankings are still its members. One who has left is back with their next game."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import bindparam, or_, select, true, update

from data.backends.session import Session
from data.backends.statement import Statement
from data.rankings.tables import members

_m = members.c
_HERE = _m.server_id == bindparam("server")
_LISTED = _HERE, _m.user_id.in_(bindparam("user_ids", expanding=True))
_UNCHECKED = Statement(
    select(_m.user_id).where(*_LISTED, or_(_m.checked_at.is_(None), _m.checked_at < bindparam("at")))
)
_CHECK = Statement(update(members).where(*_LISTED).values(checked_at=bindparam("at")).returning(_m.user_id))
_LEAVE = Statement(update(members).where(_HERE, _m.user_id == bindparam("user")).values(gone=true()))


async def unchecked(session: Session, server_id: int, user_ids: Collection[int], since: datetime) -> list[int]:
    """Those of some players about whom Discord has not been asked since a time."""
    return [row.user_id for row in await session.run(_UNCHECKED, server=server_id, user_ids=user_ids, at=since)]


async def set_checked(session: Session, server_id: int, user_ids: Collection[int], now: datetime) -> list[int]:
    """Returns the IDs of those who have not deleted their data meanwhile."""
    return [row.user_id for row in await session.run(_CHECK, server=server_id, user_ids=user_ids, at=now)]


async def set_gone(session: Session, server_id: int, user_id: int) -> None:
    await session.run(_LEAVE, server=server_id, user=user_id)
