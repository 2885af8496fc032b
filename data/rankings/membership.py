"""The players of a server: the name that each last played under, and who is hidden or has left."""

from collections.abc import Collection, Mapping
from datetime import datetime

from sqlalchemy import BigInteger, ColumnElement, bindparam, delete, or_, select, update

from data.backends.session import Session
from data.backends.statement import Statement, insertion
from data.rankings.tables import members

_m = members.c
_HERE, _OWN = _m.server_id == bindparam("server_id", type_=BigInteger), _m.user_id == bindparam("user")

_NAME = insertion(members, "user_id", "server_id", "name", "hidden", "gone", update=["name", "gone"])
_HIDE = insertion(members, "user_id", "server_id", "name", "hidden", update=["hidden"])
_HIDDEN = Statement(select(_m.user_id, _m.name).where(_HERE, _m.hidden).order_by(_m.name))
_GONE = Statement(select(_m.user_id).where(_HERE, _m.gone))
_SERVERS = Statement(select(_m.server_id).where(_OWN, _m.name != ""))
_DROP_NAMELESS = Statement(delete(members).where(_OWN, _m.name == "", ~_m.hidden))
_FORGET_NAME = Statement(update(members).where(_OWN).values(name="", gone=False, checked_at=None))
_UNCHECKED = Statement(
    select(_m.user_id)
    .where(_HERE, _m.name != "", _m.user_id.in_(bindparam("user_ids", expanding=True)))
    .where(or_(_m.checked_at.is_(None), _m.checked_at < bindparam("since")))
)
_CHECK = Statement(
    update(members)
    .where(_m.server_id == bindparam("server"), _OWN, _m.name != "")
    .values(gone=_m.gone | bindparam("left"), checked_at=bindparam("now"))
)


def is_listed(user_id: ColumnElement[int]) -> ColumnElement[bool]:
    """For a query with a `server_id`: whether a player belongs in that server's rankings."""
    return user_id.not_in(select(_m.user_id).where(_HERE, _m.hidden | _m.gone))


def name_of(user_id: ColumnElement[int]) -> ColumnElement[str]:
    """For a query with a `server_id`: a player's name in that server."""
    return select(_m.name).where(_HERE, _m.user_id == user_id).scalar_subquery().label("name")


async def name_member(session: Session, server_id: int, user_id: int, name: str) -> None:
    """Store the name that a player plays under. One who had left the server is back in its rankings."""
    await session.run(_NAME, server_id=server_id, user_id=user_id, name=name, hidden=False, gone=False)


async def servers_of(session: Session, user_id: int) -> list[int]:
    return [row.server_id for row in await session.run(_SERVERS, user=user_id)]


async def set_hidden(session: Session, server_id: int, user_id: int, name: str, hidden: bool) -> None:
    await session.run(_HIDE, server_id=server_id, user_id=user_id, name=name, hidden=hidden)
    if not hidden:
        await session.run(_DROP_NAMELESS, user=user_id)


async def hidden(session: Session, server_id: int) -> dict[int, str]:
    """The names of the players whom an admin has hidden, by their IDs. A name may be empty."""
    return {row.user_id: row.name for row in await session.run(_HIDDEN, server_id=server_id)}


async def gone(session: Session, server_id: int) -> set[int]:
    """The IDs of the players who are known to have left a server."""
    return {row.user_id for row in await session.run(_GONE, server_id=server_id)}


async def unchecked(session: Session, server_id: int, user_ids: Collection[int], since: datetime) -> list[int]:
    """Those of some players about whom Discord has not been asked since a time."""
    return [row.user_id for row in await session.run(_UNCHECKED, server_id=server_id, user_ids=user_ids, since=since)]


async def set_checked(session: Session, server_id: int, is_member: Mapping[int, bool], now: datetime) -> None:
    """Store what Discord has said of some players, by their IDs."""
    rows = [{"server": server_id, "user": user, "left": not there, "now": now} for user, there in is_member.items()]
    await session.run_many(_CHECK, rows)


async def forget_member(session: Session, user_id: int) -> None:
    """Remove a player's names. A server that has hidden them keeps their ID, or a deletion would undo the hide."""
    await session.run(_FORGET_NAME, user=user_id)
    await session.run(_DROP_NAMELESS, user=user_id)
