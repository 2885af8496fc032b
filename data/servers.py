"""Each server's settings."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Boolean, Column, Integer, Table, Text, bindparam, false, select, true, update

from data.backends.session import Session
from data.backends.statement import Statement, insertion, values_of
from data.columns import EPOCH, ID, Items, Moment, metadata

NOWHERE = (0,)
"""The public channels of a server that has deleted all those that it chose."""


@dataclass(frozen=True, slots=True)
class Server:
    id: int
    zone: str = "UTC"
    language: str | None = None
    """The language that an admin chose, if any."""
    locale: str | None = None
    """The server's language on Discord, as last seen."""
    public_channels: tuple[int, ...] = ()
    """The channels in which boards may be public. If empty, every channel is allowed."""
    post_channel_id: int | None = None
    post_minute: int = 9 * 60
    """The time of the daily post, in minutes after midnight on the server's wall clock."""
    post_due_at: datetime | None = None
    """When the daily post is due. It is None while the post is off or paused, and `RESUMED` just after a pause ends."""
    season: int = 1
    least_day: int = 0
    """The lowest day that the server can be on, so that its date does not go back when its zone changes."""
    shows_table: bool = True
    ping_role_id: int | None = None
    gives_role: bool = False
    """Whether the admins want a champion role."""
    champion_role_id: int | None = None
    """The ID of the champion role that the bot has made."""
    role_refused: bool = False
    """Whether Discord refused the bot's last try to make the role or to pass it on."""


RESUMED = EPOCH


servers = Table(
    "servers",
    metadata,
    Column("id", ID, primary_key=True, autoincrement=False),
    Column("zone", Text, nullable=False),
    Column("language", Text),
    Column("locale", Text),
    Column("public_channels", Items(int), nullable=False),
    Column("post_channel_id", ID),
    Column("post_minute", Integer, nullable=False),
    Column("post_due_at", Moment),
    Column("season", Integer, nullable=False),
    Column("least_day", Integer, nullable=False, server_default="0"),
    Column("shows_table", Boolean, nullable=False, server_default=true()),
    Column("ping_role_id", ID),
    Column("champion_role_id", ID),
    Column("gives_role", Boolean, nullable=False, server_default=false()),
    Column("role_refused", Boolean, nullable=False, server_default=false()),
)

_s = servers.c
_GET = Statement(select(servers).where(_s.id == bindparam("id")), into=Server)
_PUT = insertion(servers, update=servers.columns.keys()[1:])
_RESUME_POST = Statement(
    update(servers)
    .where(_s.id == bindparam("server"), _s.post_due_at.is_(None), _s.post_channel_id.is_not(None), _s.shows_table)
    .values(post_due_at=RESUMED)
    .returning(_s.id)
)
_POSTS_DUE = Statement(select(servers).where(_s.post_due_at <= bindparam("at")), into=Server)


async def get(session: Session, server_id: int | None) -> Server:
    """A server's settings. A DM, or a server that has set nothing, gets the defaults."""
    found = await session.first(_GET, id=server_id) if server_id else None
    return found or Server(server_id or 0)


async def put(session: Session, server: Server) -> None:
    await session.run(_PUT, **values_of(server))


async def with_post_due(session: Session, at: datetime) -> list[Server]:
    """The servers whose daily post has fallen due by a time. The query goes through every server."""
    return list(await session.run(_POSTS_DUE, at=at))


async def resume_post(session: Session, server_id: int) -> bool:
    """Resume a paused daily post, and return whether it was paused. This is one statement, so it needs no lock."""
    return bool(await session.run(_RESUME_POST, server=server_id))
