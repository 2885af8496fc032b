"""Which copy of the bot answers a shard's interactions, while a rolling deployment runs two.

A lease is a range of interaction IDs. Discord's IDs grow with time and are the same for both copies, so the copies
agree on who answers each one, whatever their clocks say and however late either hears of it.
"""

from typing import NamedTuple

from sqlalchemy import BigInteger, Column, Integer, Table, and_, bindparam, case, func, select, update

from data.backends.session import Session
from data.backends.statement import Statement, insertion
from data.columns import ID, metadata


class Lease(NamedTuple):
    holder: int
    """The random number of a running copy."""
    since: int
    until: int


shard_leases = Table(
    "shard_leases",
    metadata,
    Column("shard", Integer, primary_key=True),
    Column("shard_count", Integer, primary_key=True),
    Column("holder", ID, nullable=False),
    Column("since", ID, nullable=False),
    Column("until", ID, nullable=False),
)

_l = shard_leases.c
_COPY, _FIRST, _UNTIL = (bindparam(name, type_=BigInteger) for name in ("copy", "first", "new_until"))
_LAPSED = _l.until <= _FIRST
_ADD = insertion(shard_leases, update=[])
_ASK = Statement(
    update(shard_leases)
    .where(_l.shard == bindparam("of_shard"), _l.shard_count == bindparam("of_count"))
    .values(
        holder=case((_LAPSED, _COPY), else_=_l.holder),
        since=case((and_(_LAPSED, _l.holder != _COPY), _l.until), else_=_l.since),
        until=case((_LAPSED, _UNTIL), else_=_l.until),
    )
    .returning(_l.holder, _l.since, _l.until),
    into=Lease,
)
_LAST_END = Statement(select(func.max(_l.until)))


async def ask_for(session: Session, shard: int, shard_count: int, wanted: Lease) -> Lease:
    """Take the lease if the last one has ended before the wanted one begins. Returns the lease that stands."""
    values = {"copy": wanted.holder, "first": wanted.since, "new_until": wanted.until}
    while (lease := await session.first(_ASK, of_shard=shard, of_count=shard_count, **values)) is None:
        await session.run(_ADD, shard=shard, shard_count=shard_count, holder=0, since=0, until=0)
    return Lease(*lease)


async def last_end(session: Session) -> int:
    return int(await session.value(_LAST_END) or 0)
