"""Each server's settings."""

from dataclasses import asdict, dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy import bindparam, select, update

from data.backends.session import Row, Session
from data.backends.statement import Statement, insertion
from data.tables.servers import servers
from data.times import moment, stored


class PostFault(StrEnum):
    CHANNEL_GONE = "channel_gone"
    FORBIDDEN = "forbidden"
    UNCONFIRMED = "unconfirmed"


class RoleFault(StrEnum):
    GONE = "gone"
    FORBIDDEN = "forbidden"
    POWERFUL = "powerful"


@dataclass(frozen=True, slots=True)
class Server:
    id: int
    zone: str = "UTC"
    language: str | None = None
    """An admin's choice."""
    locale: str | None = None
    """The server's language on Discord, as last seen."""
    public_channels: tuple[int, ...] = ()
    """Empty allows them all."""
    post_channel_id: int | None = None
    post_minute: int = 9 * 60
    """Minutes after the server's midnight, by its wall clock."""
    post_due_at: datetime | None = None
    """None while the daily post is off or paused, and `RESUMED` until its timer has seen that play went on."""
    posted_day: int | None = None
    """The day of the latest table."""
    post_fault: PostFault | None = None
    season: int = 1
    season_started_at: datetime | None = None
    least_day: int = 0
    """The server's date never goes back past this, whatever its zone becomes."""
    shows_table: bool = True
    ping_role_id: int | None = None
    champion_role_id: int | None = None
    role_fault: RoleFault | None = None


RESUMED = moment(0)

_TIMES = ("post_due_at", "season_started_at")
_s = servers.c
_GET = Statement(select(servers).where(_s.id == bindparam("id")))
_PUT = insertion(servers, update=servers.columns.keys()[1:])
_RESUME_POST = Statement(
    update(servers)
    .where(_s.id == bindparam("server"), _s.post_due_at.is_(None), _s.post_channel_id.is_not(None), _s.shows_table)
    .where(_s.post_fault.is_distinct_from(PostFault.CHANNEL_GONE.value))
    .values(post_due_at=stored(RESUMED))
    .returning(_s.id)
)


def _server(row: Row) -> Server:
    values = row._asdict()
    values["public_channels"] = tuple(map(int, values["public_channels"].split()))
    values["post_fault"] = values["post_fault"] and PostFault(values["post_fault"])
    values["role_fault"] = values["role_fault"] and RoleFault(values["role_fault"])
    values["shows_table"] = bool(values["shows_table"])
    for name in _TIMES:
        values[name] = moment(values[name])
    return Server(**values)


async def get(session: Session, server_id: int | None) -> Server:
    """The defaults, for a DM or a server that has set nothing."""
    row = await session.first(_GET, id=server_id) if server_id else None
    return Server(server_id or 0) if row is None else _server(row)


async def put(session: Session, server: Server) -> None:
    converted = {
        "public_channels": " ".join(map(str, server.public_channels)),
        "post_fault": server.post_fault and server.post_fault.value,
        "role_fault": server.role_fault and server.role_fault.value,
        **{name: stored(getattr(server, name)) for name in _TIMES},
    }
    await session.run(_PUT, **asdict(server) | converted)


async def resume_post(session: Session, server_id: int) -> bool:
    """Whether the daily post was paused. It is one statement, and so needs no lock."""
    return bool(await session.run(_RESUME_POST, server=server_id))
