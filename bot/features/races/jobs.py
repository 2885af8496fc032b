"""A race's public messages, its deadlines, its secret deals, and racers who are hidden or leave."""

from collections.abc import Collection
from datetime import datetime, timedelta

from bot.chat.context import drawn
from bot.chat.outbox.rewrites import rewrites_of
from bot.chat.outbox.topics import server_words
from bot.chat.roster import Roster
from bot.chat.screens.parts import Screen
from bot.core.preferences import PlayerSettings
from bot.core.services import Services
from bot.features.races.screens.race import race_screen, round_note
from bot.features.races.service import rounds
from bot.features.races.service.races import Races
from bot.features.rankings.service.roll_call import RollCall
from bot.locales import words
from data import outbox, race_rounds, races, timers
from data.backends.session import Session
from data.races import RACE_MESSAGE, RaceStage
from data.timers import Key

REWRITE = rewrites_of(RACE_MESSAGE)


async def race_message(services: Services, key: Key) -> Screen:
    announces = await services[Races].announce(key)
    sheet = await services[Races].sheet(key.subject_id)
    t = await server_words(services, sheet.race.server_id, sheet.race.language)
    if sheet.race.stage is RaceStage.OVER:
        return await drawn(lambda: race_screen(t, sheet, key.part))
    return race_screen(t, sheet, key.part, sheet.to_ping(services.clock()) if announces else ())


async def race_note(services: Services, key: Key) -> Screen | None:
    user_id, sheet = key.subject_id, await services[Races].sheet(key.part)
    if not sheet.race.is_open or all(racer.user_id != user_id for racer in sheet.to_ping(services.clock())):
        return None
    return round_note(words((await services[PlayerSettings].of(user_id)).language, sheet.race.language), sheet.race)


async def deadline(services: Services, key: Key) -> datetime | None:
    return (await services[Races].current(key.subject_id)).due_at


async def check_table(services: Services, key: Key) -> datetime | None:
    sheet = await services[Races].sheet(key.subject_id)
    race, rows = sheet.race, sheet.table.rows if sheet.table else []
    if not (rows and race.server_id and race.is_open):
        return None
    is_member = Roster(services, race.server_id).has
    if await services[RollCall].ask(race.server_id, [row.user_id for row in rows], is_member):
        async with services.database.transaction() as session:
            await outbox.outdate(session, race.key)
    return services.clock() + timedelta(days=1)


async def sealed(session: Session, codes: Collection[str], _now: datetime) -> set[str]:
    return await race_rounds.open_codes(session, codes)


async def _rewrite(session: Session, user_id: int, server_id: int | None = None) -> None:
    """Edit every message that may list a player, in one server or anywhere. Only that of an open race is urgent."""
    found = {*await races.all_with(session, user_id), *await races.next_nights(session, user_id)}
    for race in (race for race in found if server_id in (None, race.server_id)):
        if race.is_open:
            await outbox.outdate(session, race.key)
        elif race.stage is RaceStage.OVER:
            timers.wake(session, REWRITE.timer.of(race.id, race.part))
        # The result of a race's only round is in its last message alone.
        for round_ in await race_rounds.of_race(session, race.id) if race.rounds > 1 else ():
            if round_.part is not None:
                timers.wake(session, REWRITE.timer.of(race.id, round_.part))


async def follow_a_hide(session: Session, server_id: int, user_id: int) -> None:
    await _rewrite(session, user_id, server_id)


async def leave_races(session: Session, user_id: int, now: datetime) -> None:
    await _rewrite(session, user_id)
    for race in {*await races.open_with(session, user_id), *await races.open_by(session, user_id)}:
        await rounds.remove_erased(session, race, user_id, now)
