"""Two facts by which the bot notices that another tool has restored its database. `bot.hosting.progress` uses them."""

from sqlalchemy import bindparam, delete, literal_column, select

from data import facts
from data.backends.session import Session
from data.backends.statement import Statement

_COUNT = "progress"
SERVED_AT = "served at"
"""The name of a fact that is there from the bot's start until its orderly stop. It holds what `location` gave."""

# pg_restore makes every table anew, under another number. SQLite has nothing of the kind.
_LOCATION = Statement(
    lambda dialect: select(literal_column("'facts'::regclass::oid::text" if dialect.name == "postgresql" else "'file'"))
)
_REMOVE = Statement(delete(facts.facts).where(facts.facts.c.name == bindparam("name")))


async def count(session: Session) -> int:
    """A number that only grows for as long as the database is not replaced by an older copy."""
    return int(await facts.get(session, _COUNT) or 0)


async def location(session: Session) -> str:
    return str(await session.value(_LOCATION))


async def put(session: Session, count: int, *, serving: bool) -> None:
    await facts.put(session, _COUNT, str(count))
    if serving:
        await facts.put(session, SERVED_AT, await location(session))
    else:
        await session.run(_REMOVE, name=SERVED_AT)
