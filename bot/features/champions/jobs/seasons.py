"""The message that names a season's winners."""

from datetime import datetime
from functools import partial

from bot.chat.context import drawn
from bot.chat.outbox.topics import renders, server_words
from bot.chat.screens.parts import Screen
from bot.core.events import PLAYER_ERASED, PLAYER_HIDDEN
from bot.core.scheduler import on_timer
from bot.core.services import Services
from bot.features.champions.jobs.roster import Roster
from bot.features.champions.screens import season_screen
from bot.features.champions.service import Champions
from data import champions, outbox
from data.backends.session import Session
from data.champions import SEASON_MESSAGE, SEASON_TIMER
from data.timers import Key


@on_timer(SEASON_TIMER)
async def name_winners(services: Services, key: Key) -> datetime | None:
    return await services[Champions].name_season(key.subject_id, key.part, Roster(services, key.subject_id).has)


@renders(SEASON_MESSAGE)
async def season_message(services: Services, key: Key) -> Screen | None:
    if (title := await services[Champions].season_title(key.subject_id, key.part)) is None:
        return None
    return await drawn(partial(season_screen, await server_words(services, key.subject_id), title))


async def _outdate_seasons(session: Session, user_id: int) -> None:
    for server_id, number in await champions.seasons_won(session, user_id):
        await outbox.outdate(session, SEASON_MESSAGE.of(server_id, number))


@PLAYER_HIDDEN.listen
async def follow_a_hide(session: Session, _server_id: int, user_id: int) -> None:
    await _outdate_seasons(session, user_id)


@PLAYER_ERASED.listen
async def follow_a_deletion(session: Session, user_id: int, _now: datetime) -> None:
    await _outdate_seasons(session, user_id)
