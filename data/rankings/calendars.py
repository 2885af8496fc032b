"""Where and until when a player can play each daily: in their own time zone, and in the venues where they take part."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, and_, bindparam, case, func, select

from data import periods
from data.backends.session import Session
from data.backends.statement import Statement
from data.columns import EPOCH
from data.players import players
from data.rankings.tables import members, participants
from data.servers import servers


@dataclass(frozen=True, slots=True)
class Window:
    """A window is one of a player's venues, with what decides which of their dailies count there."""

    venue_id: int
    zone: str | None
    """The server's time zone, or None for a group, where each player goes by their own."""
    least_day: int
    """The first daily that can count there, since a server's date never goes back."""
    last_day: int
    """The last daily whose result counts in the venue without being opened there."""

    def closes(self, day: int) -> datetime | None:
        """The time by which a daily must end to count in the venue, or None in a group, which has no close.

        For a daily that cannot count there at all, the time is long past.
        """
        if not self.least_day <= day <= self.last_day:
            return EPOCH
        return periods.closes(day, self.zone) if self.zone else None


@dataclass(frozen=True, slots=True)
class Calendar:
    """A player's calendar says which day it is for them, and when each daily closes."""

    own_zone: str | None
    """The zone that the player chose, if any."""
    windows: Sequence[Window]
    """The player's venues. The one where they last opened a daily comes first."""

    @property
    def zone(self) -> str:
        """The zone of the player's day outside a server."""
        return self.own_zone or next((window.zone for window in self.windows if window.zone), "UTC")

    def today(self, now: datetime) -> int:
        return periods.today(now, self.zone)

    def deadline(self, day: int) -> datetime:
        """The time by which a daily has closed wherever the player can play it."""
        closes = filter(None, (window.closes(day) for window in self.windows))
        return max([periods.closes(day, self.zone), *closes])

    def last_start(self, day: int) -> datetime:
        """The time from which the player can no longer begin a daily anywhere."""
        return self.deadline(day) - periods.GRACE

    def venues(self, day: int, at: datetime) -> dict[int, datetime | None]:
        """The venues in which a daily counts if it ends at the time `at`, each with the time when it closes there."""
        closes = {window.venue_id: window.closes(day) for window in self.windows}
        return {venue_id: until for venue_id, until in closes.items() if until is None or at <= until}


_m, _p, _s = members.c, participants.c, servers.c
_ZONE: ColumnElement[str] = case((~_m.is_group, func.coalesce(_s.zone, "UTC")))
_WINDOWS = Statement(
    select(
        _m.server_id.label("venue_id"),
        _ZONE.label("zone"),
        func.coalesce(_s.least_day, 0).label("least_day"),
        func.coalesce(_p.last_day, 0).label("last_day"),
    )
    .outerjoin(participants, and_(_p.server_id == _m.server_id, _p.user_id == _m.user_id))
    .outerjoin(servers, _s.id == _m.server_id)
    .where(_m.user_id == bindparam("user"), _m.name != "", ~_m.gone)
    .order_by(_p.opened_at.desc().nulls_last(), _m.server_id),
    into=Window,
)
_OWN_ZONE = Statement(select(players.c.zone).where(players.c.user_id == bindparam("user")))


async def of_player(session: Session, user_id: int) -> Calendar:
    return Calendar(await session.value(_OWN_ZONE, user=user_id), await session.run(_WINDOWS, user=user_id))
