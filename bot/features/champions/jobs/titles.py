"""Names a season's winners, and passes titles on."""

from datetime import datetime
from functools import partial

from bot.chat.context import drawn
from bot.chat.outbox.topics import server_words
from bot.chat.roster import Roster
from bot.chat.screens.parts import Screen
from bot.core.services import Services
from bot.features.champions.screens import season_screen
from bot.features.champions.service import Champions
from data import champions, outbox, servers, timers
from data.backends.session import Session
from data.champions import PASS_ON_TIMER, ROLE_TIMER, SEASON_MESSAGE
from data.periods import Period
from data.timers import Key


async def name_winners(services: Services, key: Key) -> datetime | None:
    return await services[Champions].name_season(key.subject_id, key.part, Roster(services, key.subject_id).has)


async def season_message(services: Services, key: Key) -> Screen | None:
    if (found := await services[Champions].season_title(key.subject_id, key.part)) is None:
        return None
    return await drawn(partial(season_screen, await server_words(services, key.subject_id), *found))


async def queue_award_again(session: Session, server_id: int, user_id: int) -> None:
    timers.wake(session, PASS_ON_TIMER.of(server_id, user_id), user_id)
    # If only this player won a daily in a month, that month has no title yet. It gets one when they are shown again.
    if (await servers.get(session, server_id)).gives_role:
        timers.wake(session, ROLE_TIMER.of(server_id))


async def award_again(services: Services, key: Key) -> None:
    await services[Champions].pass_on(key.subject_id, key.part, Roster(services, key.subject_id).has)


async def edit_season_messages(session: Session, user_id: int, _now: datetime) -> None:
    for server_id, span, _ in await champions.won_by(session, user_id):
        if span.period is Period.SEASON:
            await outbox.outdate(session, SEASON_MESSAGE.of(server_id, span.number))
