"""A race's public messages, its deadlines, its secret deals, and racers who are hidden or leave."""

from collections.abc import Collection
from datetime import datetime

from bot.chat.context import drawn
from bot.chat.outbox.topics import renders, server_words
from bot.chat.screens.parts import Screen
from bot.core.events import PLAYER_ERASED, PLAYER_HIDDEN, PLAYER_LOCKS, SEALED_DEALS
from bot.core.scheduler import on_timer
from bot.core.services import Services
from bot.features.races.screens.race import race_screen
from bot.features.races.service import rounds
from bot.features.races.service.races import Races
from bot.features.races.service.sheet import stored_race
from data import outbox, races
from data.backends.session import Session
from data.races import DEADLINE, RACE_MESSAGE, RaceStage
from data.timers import Key

_REWRITTEN = 5
"""A hide takes a name out of this many of the player's latest races."""


@renders(RACE_MESSAGE)
async def race_message(services: Services, key: Key) -> Screen:
    sheet = await services[Races].sheet(key.subject_id)
    t = await server_words(services, sheet.race.server_id, sheet.race.language)
    if sheet.race.stage is RaceStage.OVER:
        return await drawn(lambda: race_screen(t, sheet, key.part))
    return race_screen(t, sheet, key.part)


@on_timer(DEADLINE)
async def deadline(services: Services, key: Key) -> datetime | None:
    return (await services[Races].current(key.subject_id)).due_at


@SEALED_DEALS.listen
async def sealed(session: Session, codes: Collection[str], _now: datetime) -> set[str]:
    return await races.open_codes(session, codes)


@PLAYER_LOCKS.listen
async def open_races(session: Session, user_id: int) -> Collection[int]:
    return [race.id for race in await races.open_with(session, user_id)]


@PLAYER_HIDDEN.listen
async def follow_a_hide(session: Session, server_id: int, user_id: int) -> None:
    for race_id in sorted(await races.latest_with(session, server_id, user_id, _REWRITTEN)):
        race = await stored_race(session, race_id)
        await rounds.outdate_earlier(session, race)
        await outbox.outdate(session, race.key)


@PLAYER_ERASED.listen
async def leave_races(session: Session, user_id: int, now: datetime) -> None:
    for race in await races.open_with(session, user_id):
        await rounds.remove_erased(session, race, user_id, now)
