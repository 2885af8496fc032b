"""Passes the champion role on."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.chat.outbox.requests import Refused
from bot.core.events import PLAYER_ERASED, PLAYER_HIDDEN
from bot.core.scheduler import on_timer
from bot.core.services import Services
from bot.features.champions.jobs.roster import Roster
from bot.features.champions.service import Champions, reigning_month
from data import champions, servers, timers
from data.backends.session import Session
from data.champions import ROLE_TIMER, Holder
from data.periods import Span
from data.servers import RoleFault, Server
from data.timers import Key

_AFTER_REFUSAL = timedelta(hours=6)
_UNKNOWN_SERVER, _NO_ACCESS = 10004, 50001


async def _take_back(services: Services, roster: Roster, holder: Holder) -> bool:
    try:
        await roster.set_role(holder, held=False)
    except Refused as refusal:
        if refusal.code in (_UNKNOWN_SERVER, _NO_ACCESS):
            raise
        # Someone who deleted their data is forgotten even so.
        if not holder.erased:
            return False
    await champions.release(services.database.writes, holder)
    return True


async def _give(services: Services, roster: Roster, holder: Holder, recorded: bool) -> bool:
    roles = await roster.roles_of(holder.user_id)
    if roles is None or holder.role_id in roles:
        return True
    # Recorded first, so that a crash cannot leave a role that is never taken back.
    await champions.hold(services.database.writes, holder)
    try:
        await roster.set_role(holder, held=True)
    except Refused:
        if not recorded:
            await champions.release(services.database.writes, holder)
        return False
    return True


async def _pass(services: Services, roster: Roster, server: Server, month: Span) -> RoleFault | None:
    fault, wanted = None, set[Holder]()
    if (role_id := server.champion_role_id) and not (fault := await roster.unfit(role_id)):
        title = await services[Champions].crown(server.id, month, roster.has)
        wanted = {Holder(server.id, champion.user_id, role_id) for champion in (title.champions if title else ())}
    held = set(await champions.holders(services.database.reads, server.id))
    done = [await _take_back(services, roster, holder) for holder in held - wanted]
    done += [await _give(services, roster, holder, holder in held) for holder in wanted]
    return fault or (None if all(done) else RoleFault.FORBIDDEN)


@on_timer(ROLE_TIMER)
async def pass_role(services: Services, key: Key) -> datetime | None:
    """Leave the champion role with last month's winners, and take it from everyone else to whom the bot gave it."""
    server = await servers.get(services.database.reads, key.subject_id)
    month, next_month = await reigning_month(services.database.reads, server, services.clock())
    try:
        fault = await _pass(services, Roster(services, server.id), server, month)
    except Refused:
        # The bot is no longer in the server. Joining it again starts this anew.
        for holder in await champions.holders(services.database.reads, server.id):
            if holder.erased:
                await champions.release(services.database.writes, holder)
        return None
    if fault is not server.role_fault:
        await services[Champions].report_role(server, fault)
    if fault in (RoleFault.FORBIDDEN, RoleFault.POWERFUL):
        return min(next_month, services.clock() + _AFTER_REFUSAL)
    return next_month if server.champion_role_id and fault is None else None


@PLAYER_HIDDEN.listen
async def follow_a_hide(session: Session, server_id: int, _user_id: int) -> None:
    timers.wake(session, ROLE_TIMER.of(server_id))


@PLAYER_ERASED.listen
async def take_back_from_erased(session: Session, user_id: int, _now: datetime) -> None:
    for holder in await champions.held_by(session, user_id):
        await champions.hold(session, replace(holder, erased=True))
        timers.wake(session, ROLE_TIMER.of(holder.server_id))
