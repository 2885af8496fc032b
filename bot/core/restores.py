"""Repairs the games after a restore. The database has lost the time since the backup, but players remember it."""

import secrets
from collections.abc import Set
from dataclasses import dataclass, field, replace
from datetime import datetime

from bot.core import lifecycle
from bot.core.events import Event
from bot.core.services import Services
from data import Session, facts, games, lost_time, outbox
from data.games import GameRecord, Kind, Result


@dataclass(frozen=True, slots=True)
class LostTime:
    since: datetime
    """The time of the last thing that the backup holds."""
    until: datetime
    """The time of the restore."""
    played: Set[str] | None = field(default=None, repr=False)
    """The codes of the deals that were played in the lost time, or None if nothing is left to tell which they were."""

    def may_have_shown(self, code: str) -> bool:
        """Whether a player may have seen more of this deal than the backup records."""
        return self.played is None or code in self.played


RESTORED: Event[[Session, LostTime], None] = Event()
"""A backup has taken the database's place. The bot may be offline, so Discord cannot be asked.

A listener sees to three things in its feature: the lost days break no streak, no deal that may have been shown is
played for a result, and nothing that fell due in the lost time is sent. After the last listener, each unfinished
ranked game on such a deal is removed and goes on as practice, and every message that waits in the outbox is dropped.
"""


async def _go_on_as_practice(session: Session, record: GameRecord, now: datetime) -> None:
    """Turn a ranked game into practice under the same ID, and end any other practice game of its player there."""
    if older := (await games.casual(session, record.user_id, record.venue_id)).get(Kind.PRACTICE):
        await games.save(session, lifecycle.ended(older, Result.RESIGNED, now))
    practice = replace(record, kind=Kind.PRACTICE, day=None, duel_id=None, expires_at=None, mark=None)
    await games.remove(session, record.id)
    await games.add(session, practice)
    await games.seat(session, practice, record.venue_id, casual=True)


async def make_up_for(services: Services, session: Session, lost: LostTime) -> int:
    """Apply a restore's rules, in a transaction that locks `EVERYTHING`. Returns how many games became practice."""
    await services.announce(RESTORED, session, lost)
    going = await lost_time.unfinished_games(session)
    shown = [record for record in going if record.kind.ranked and lost.may_have_shown(record.code)]
    for record in shown:
        await _go_on_as_practice(session, record, lost.until)
    await outbox.drop_unsent(session)
    # This tells a later restore that the database no longer holds every game that was played.
    await facts.put(session, f"restore-{secrets.token_hex(8)}", "")
    return len(shown)
