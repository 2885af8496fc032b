"""Who has finished the tutorial's lessons in the rules."""

from sqlalchemy import Column, Table, bindparam, select

from data.backends.session import Session
from data.backends.statement import Statement, insertion
from data.columns import ID, metadata

tutorials = Table("tutorials", metadata, Column("user_id", ID, primary_key=True, autoincrement=False))

_ADD = insertion(tutorials, update=[])
_GET = Statement(select(tutorials).where(tutorials.c.user_id == bindparam("user_id")))


async def finish(session: Session, user_id: int) -> None:
    await session.run(_ADD, user_id=user_id)


async def finished(session: Session, user_id: int) -> bool:
    return await session.first(_GET, user_id=user_id) is not None
