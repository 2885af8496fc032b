"""Single values that belong to the whole bot."""

import secrets
from hashlib import sha256

from sqlalchemy import Column, Table, Text, bindparam, select

from data.backends.database import Database
from data.backends.session import Session
from data.backends.statement import Statement, insertion
from data.columns import metadata

SECRET = "daily secret"

facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

_GET = Statement(select(facts.c.value).where(facts.c.name == bindparam("name")))
_PUT = insertion(facts, update=["value"])
_OFFER = insertion(facts, update=[])


async def get(session: Session, name: str) -> str | None:
    value: str | None = await session.value(_GET, name=name)
    return value


async def put(session: Session, name: str, value: str) -> None:
    await session.run(_PUT, name=name, value=value)


async def secret(database: Database) -> str:
    """The random text behind every daily's deal. It is made at its first use, and no other bot's database has it."""
    while (known := await get(database.reads, SECRET)) is None:
        await database.writes.run(_OFFER, name=SECRET, value=secrets.token_hex(32))
    return known


async def fingerprint(database: Database) -> str:
    """A name that all copies of one database share, wherever they lie, and that gives nothing away."""
    return sha256((await secret(database)).encode()).hexdigest()[:12]
