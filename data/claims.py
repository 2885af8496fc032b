"""The interactions that a copy of the bot has claimed, so that no other copy answers them too."""

from sqlalchemy import ClauseElement, Column, Table, bindparam, column, delete, select, table
from sqlalchemy.engine import Dialect

from data.backends.session import Session
from data.backends.statement import Statement, for_dialect
from data.columns import ID, metadata
from data.timers import unlocked

claims = Table("claims", metadata, Column("id", ID, primary_key=True, autoincrement=False))


def _take(dialect: Dialect) -> ClauseElement:
    stored_format = table("alembic_version", column("version_num")).c.version_num
    wanted = select(bindparam("id", type_=ID)).where(stored_format == bindparam("own_format"))
    return for_dialect(dialect, claims).from_select(["id"], wanted).on_conflict_do_nothing().returning(claims.c.id)


_TAKE = Statement(_take)
_FORGET = Statement(delete(claims).where(unlocked(claims, claims.c.id < bindparam("before"))))


async def take(session: Session, interaction_id: int, own_format: str) -> bool:
    """Claim an interaction. Returns False if it is taken, or if a newer version has migrated the database."""
    return bool(await session.run(_TAKE, id=interaction_id, own_format=own_format))


async def forget_before(session: Session, interaction_id: int) -> None:
    await session.run(_FORGET, before=interaction_id)
