"""Makes the champion role, and passes it on."""

from collections.abc import Awaitable
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from bot.chat.outbox.requests import Refused, Requests
from bot.chat.outbox.topics import server_words
from bot.chat.roster import Roster
from bot.core.services import Services
from bot.features.champions.service import Champions, reigning_month
from bot.locales import translatable
from data import champions, servers, timers
from data.backends.session import Session
from data.champions import ROLE_TIMER, Holder, Honour
from data.periods import Span
from data.servers import Server
from data.timers import Key

# Discord does not tell the bot when a champion rejoins, or when it is given a permission.
_LOOK_AGAIN = timedelta(hours=6)
_UNKNOWN_SERVER, _NO_ACCESS = 10004, 50001
_GOLD = 0xF1C40F
_REASON = "Foursquare’s champion of the month"


async def _keep_role(services: Services, roster: Roster, server: Server) -> None:
    """Make or delete the role, as the admins want. If they have deleted it themselves, they want none.

    A role is made under a draft's name, and renamed once its ID is stored. So a role whose making was never confirmed
    is found again, and any that a repeated request made are deleted.
    """
    http, service, role_id = roster.http, services[Champions], server.champion_role_id
    draft = f"Foursquare {services[Requests].client.application_id}"

    async def listed() -> dict[int, str]:
        roles = await roster.ask(partial(http.get_roles, server.id), "look up roles")
        return {int(role["id"]): role["name"] for role in roles or ()}

    names = await listed()
    if server.gives_role and role_id is None:
        if draft not in names.values():
            make = partial(http.create_role, server.id, name=draft, permissions="0", color=_GOLD, reason=_REASON)
            await roster.ask(make, "make a role")
            names = await listed()
        role_id = next((each for each, name in names.items() if name == draft), None)
        await service.note_role(server.id, champion_role_id=role_id)
    for each, name in names.items():
        if each == role_id and server.gives_role:
            if name == draft:
                name = (await server_words(services, server.id))(translatable("Foursquare champion"))
                await roster.ask(partial(http.edit_role, server.id, each, name=name, reason=_REASON), "name a role")
        elif each == role_id or name == draft:
            await roster.ask(partial(http.delete_role, server.id, each, reason=_REASON), "delete a role")
    if role_id and not server.gives_role:
        await service.note_role(server.id, champion_role_id=None)
    elif role_id and role_id not in names:
        await service.note_role(server.id, champion_role_id=None, gives_role=False)


async def _take_back(services: Services, roster: Roster, holder: Holder) -> None:
    # A player who deleted their data is forgotten, even if Discord refuses to take the role from them.
    take = partial(roster.http.remove_role, holder.server_id, holder.user_id, holder.role_id, reason=_REASON)
    try:
        await roster.ask(take, "take back a role")
    except Refused:
        if not holder.erased:
            raise
    await champions.release(services.database.writes, holder)


async def _give(services: Services, roster: Roster, holder: Holder) -> None:
    if (roles := await roster.roles_of(holder.user_id)) is None:
        return
    # The holder is recorded first, so that a crash cannot leave a role that is never taken back.
    await champions.hold(services.database.writes, holder)
    if holder.role_id not in roles:
        give = partial(roster.http.add_role, holder.server_id, holder.user_id, holder.role_id, reason=_REASON)
        await roster.ask(give, "give a role")


async def _due_holders(services: Services, roster: Roster, month: Span) -> set[Holder]:
    server = await servers.get(services.database.reads, roster.server_id)
    if not (server.gives_role and (role_id := server.champion_role_id)):
        return set()
    title = await services[Champions].crown(server.id, month, roster.has)
    return {Holder(server.id, winner.user_id, role_id) for winner in title.of(Honour.CHAMPION)} if title else set()


async def pass_role(services: Services, key: Key) -> datetime | None:
    """Leave the champion role with last month's winners, and take it from everyone else to whom the bot gave it."""
    reads, roster, refusals = services.database.reads, Roster(services, key.subject_id), set[int]()
    server = await servers.get(reads, key.subject_id)
    month, next_month = await reigning_month(reads, server, services.clock())

    async def attempt(step: Awaitable[None]) -> None:
        try:
            await step
        except Refused as refusal:
            refusals.add(refusal.code)

    await attempt(_keep_role(services, roster, server))
    due = await _due_holders(services, roster, month)
    for holder in set(await champions.holders(reads, server.id)) - due:
        await attempt(_take_back(services, roster, holder))
    for holder in due:
        await attempt(_give(services, roster, holder))
    if refusals & {_UNKNOWN_SERVER, _NO_ACCESS}:
        # The bot is no longer in the server. Joining it again wakes this timer.
        return None
    if bool(refusals) != server.role_refused:
        await services[Champions].note_role(server.id, role_refused=bool(refusals))
    return min(next_month, services.clock() + _LOOK_AGAIN) if server.gives_role or refusals else None


async def take_back_from_erased(session: Session, user_id: int, _now: datetime) -> None:
    for holder in await champions.held_by(session, user_id):
        await champions.hold(session, replace(holder, erased=True))
        timers.wake(session, ROLE_TIMER.of(holder.server_id))
