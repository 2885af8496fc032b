"""Who has played the tutorial to its end."""

from sqlalchemy import Column, Table

from data.backends.session import Session
from data.backends.statement import insertion
from data.columns import ID, metadata

tutorials = Table("tutorials", metadata, Column("user_id", ID, primary_key=True, autoincrement=False))

_ADD = insertion(tutorials, update=[])


async def finish(session: Session, user_id: int) -> None:
    await session.run(_ADD, user_id=user_id)
