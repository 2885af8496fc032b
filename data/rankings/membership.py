"""The players of a venue: the name that each last played under, and who is hidden or has left."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import BigInteger, ColumnElement, bindparam, delete, or_, select, text, update

from data.backends.session import Session
from data.backends.statement import Statement, insertion
from data.rankings import day_scores
from data.rankings.tables import UNLISTED, entries, members, participants, totals


@dataclass(frozen=True, slots=True)
class Venue:
    """A server or a group DM in which a player has played."""

    id: int
    name: str | None = None
    is_group: bool = False
    hidden: bool = False
    """Whether an admin has hidden the player there."""


_m, _e, _p = members.c, entries.c, participants.c
_HERE, _OWN = _m.server_id == bindparam("server_id", type_=BigInteger), _m.user_id == bindparam("user")
UNLISTED_MEMBERS = select(_m.user_id).where(_HERE, text(UNLISTED))
MEMBERS = select(_m.user_id).where(_m.server_id == bindparam("venue", type_=BigInteger), _m.name != "", ~_m.gone)
"""This query gives all of a venue's players, in its dailies or not. No index serves it, so it is for rare work."""

_NAMED = "name", "gone", "is_group", "venue_name"
_NAME = insertion(members, "user_id", "server_id", "hidden", *_NAMED, update=_NAMED)
_HIDE = insertion(members, "user_id", "server_id", "name", "hidden", "gone", update=["hidden"])
_HIDDEN = Statement(UNLISTED_MEMBERS.add_columns(_m.name).where(_m.hidden).order_by(_m.name))
_GONE = Statement(UNLISTED_MEMBERS.where(_m.gone))
_IS_HIDDEN = Statement(select(_m.hidden).where(_HERE, _OWN))
_SERVERS = Statement(select(_m.server_id).where(_OWN, _m.name != ""))
_VENUES = Statement(
    select(_m.server_id.label("id"), _m.venue_name.label("name"), _m.is_group, _m.hidden)
    .where(_OWN, _m.name != "", ~_m.gone)
    .order_by(_m.server_id),
    into=Venue,
)
_FINISHED_DAILIES = Statement(
    select(_e.server_id, _e.day, _e.score).where(
        _e.server_id == bindparam("server_id"),
        _e.user_id == bindparam("user"),
        _e.day.is_not(None),
        _e.ended_at.is_not(None),
    )
)
_ENTERED_IN = Statement(select(totals.c.server_id).where(totals.c.user_id == bindparam("user")).distinct())
_LEAVING = (
    Statement(update(members).where(_m.server_id == bindparam("server"), _OWN).values(gone=True)),
    Statement(delete(participants).where(_p.server_id == bindparam("server"), _p.user_id == bindparam("user"))),
    Statement(
        delete(entries).where(
            _e.server_id == bindparam("server"), _e.user_id == bindparam("user"), _e.ended_at.is_(None)
        )
    ),
)
_DROP_NAMELESS = Statement(delete(members).where(_OWN, _m.name == "", ~_m.hidden))
_FORGET_NAME = Statement(update(members).where(_OWN).values(name="", venue_name=None, gone=False, checked_at=None))
_UNCHECKED = Statement(
    select(_m.user_id)
    .where(_HERE, _m.name != "", _m.user_id.in_(bindparam("user_ids", expanding=True)))
    .where(or_(_m.checked_at.is_(None), _m.checked_at < bindparam("since")))
)
_CHECK = Statement(
    update(members).where(_m.server_id == bindparam("server"), _OWN, _m.name != "").values(checked_at=bindparam("now"))
)


def is_listed(user_id: ColumnElement[int]) -> ColumnElement[bool]:
    """A condition that holds if a player belongs in the rankings of the venue whose ID is bound as `server_id`."""
    return user_id.not_in(UNLISTED_MEMBERS)


def name_of(user_id: ColumnElement[int]) -> ColumnElement[str]:
    """A column with a player's name in the venue whose ID is bound as `server_id`."""
    return select(_m.name).where(_HERE, _m.user_id == user_id).scalar_subquery().label("name")


async def name_member(
    session: Session, server_id: int, user_id: int, name: str, venue_name: str | None = None, *, is_group: bool = False
) -> None:
    """Store the name that a player plays under. A player who had left the venue is back in its rankings."""
    venue = {"server_id": server_id, "venue_name": venue_name, "is_group": is_group}
    await session.run(_NAME, **venue, user_id=user_id, name=name, hidden=False, gone=False)


async def is_hidden(session: Session, venue_id: int, user_id: int) -> bool:
    return bool(await session.value(_IS_HIDDEN, server_id=venue_id, user=user_id))


async def venues_of(session: Session, user_id: int) -> list[Venue]:
    """The venues in which a player has played, except those that they have left."""
    return list(await session.run(_VENUES, user=user_id))


async def leave(session: Session, venue_id: int, user_id: int) -> None:
    """Take a player out of a venue's rankings until they play there again. Their results no longer reach the venue."""
    for statement in _LEAVING:
        await session.run(statement, server=venue_id, user=user_id)


async def servers_of(session: Session, user_id: int) -> list[int]:
    """The IDs of the venues that store a player's name, including those that the player has left."""
    return [row.server_id for row in await session.run(_SERVERS, user=user_id)]


async def set_hidden(session: Session, server_id: int, user_id: int, name: str, hidden: bool) -> None:
    """An admin can hide anyone by ID. Someone who has never played in the server is stored as having left it."""
    is_stranger = server_id not in [row.server_id for row in await session.run(_ENTERED_IN, user=user_id)]
    await session.run(_HIDE, server_id=server_id, user_id=user_id, name=name, hidden=hidden, gone=is_stranger)
    if not hidden:
        await session.run(_DROP_NAMELESS, user=user_id)


async def hidden(session: Session, server_id: int) -> dict[int, str]:
    """The names of the players whom an admin has hidden, by their IDs. A name may be empty."""
    return {row.user_id: row.name for row in await session.run(_HIDDEN, server_id=server_id)}


async def gone(session: Session, server_id: int) -> set[int]:
    """The IDs of the players who are known to have left a server."""
    return {row.user_id for row in await session.run(_GONE, server_id=server_id)}


async def unchecked(session: Session, server_id: int, user_ids: Collection[int], since: datetime) -> list[int]:
    """Of the given players, the IDs of those about whom Discord has not been asked since a time."""
    return [row.user_id for row in await session.run(_UNCHECKED, server_id=server_id, user_ids=user_ids, since=since)]


async def set_checked(session: Session, server_id: int, user_id: int, now: datetime) -> None:
    """Note that Discord has been asked whether a player is still in a server."""
    await session.run(_CHECK, server=server_id, user=user_id, now=now)


async def forget_member(session: Session, user_id: int) -> None:
    """Before a player's rows are erased, take their results out of each day's counts and remove their names.

    A server that has hidden the player keeps their ID, or a deletion would undo the hide.
    """
    for (server_id,) in sorted(await session.run(_ENTERED_IN, user=user_id)):
        await day_scores.remove(session, await session.run(_FINISHED_DAILIES, server_id=server_id, user=user_id))
    await session.run(_FORGET_NAME, user=user_id)
    await session.run(_DROP_NAMELESS, user=user_id)
