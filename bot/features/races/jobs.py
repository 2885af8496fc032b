"""A race's public messages, its deadlines, its winners, its secret deals, and racers who are hidden or leave."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime, timedelta

from bot.chat.context import drawn
from bot.chat.outbox.requests import Requests
from bot.chat.outbox.rewrites import rewrites_of
from bot.chat.outbox.topics import server_words
from bot.chat.permissions import players_can_read
from bot.chat.roster import Roster
from bot.chat.screens.parts import Part, Screen
from bot.core import calendar
from bot.core.preferences import PlayerSettings
from bot.core.restores import LostTime
from bot.core.services import Services
from bot.core.trophies import Winnings
from bot.features.races.screens.notes import day_table_line, name_wins, racers_note
from bot.features.races.screens.race import race_screen
from bot.features.races.service import rounds
from bot.features.races.service.nights import next_post
from bot.features.races.service.races import Races
from bot.features.races.service.sheet import sheet_of, stored_race
from bot.features.rankings.service.roll_call import RollCall
from bot.locales import Words, words
from data import outbox, race_rounds, race_wins, races, servers, timers
from data.backends.session import Session
from data.outbox import State
from data.race_wins import WINNERS
from data.races import RACE_MESSAGE, RaceStage
from data.rankings import membership
from data.timers import Key

EDIT_OLD_MESSAGES = rewrites_of(RACE_MESSAGE)


async def race_message(services: Services, key: Key) -> Screen | None:
    announces = await services[Races].announce(key)
    sheet = await services[Races].sheet(key.subject_id)
    race, t = sheet.race, await server_words(services, sheet.race.server_id, sheet.race.language)
    if key.part not in (race.part, *(round_.part for round_ in sheet.rounds)):
        # If the race started before its lobby could be posted, the lobby is no longer needed.
        message = await outbox.get(services.database.reads, key)
        if message and message.state is State.UNSENT and not message.sent_at:
            return None
    if race.stage is RaceStage.OVER:
        return await drawn(lambda: race_screen(t, sheet, key.part))
    tells = announces or (race.fell_through and await rounds.is_unsent(services.database.reads, key))
    return race_screen(t, sheet, key.part, sheet.to_ping(services.clock()) if tells else ())


async def race_note(services: Services, key: Key) -> Screen | None:
    user_id, sheet = key.subject_id, await services[Races].sheet(key.part)
    if all(racer.user_id != user_id for racer in sheet.to_ping(services.clock())):
        return None
    return racers_note(words((await services[PlayerSettings].of(user_id)).language, sheet.race.language), sheet)


async def line_on_day_table(services: Services, t: Words, server_id: int, day: int) -> list[Part]:
    """The day's next race, unless it is in a channel that the server's ordinary members cannot read."""
    reads, client = services.database.reads, services[Requests].client
    zone = (await servers.get(reads, server_id)).zone
    for race in await races.starting(reads, server_id, calendar.at(day, zone), calendar.at(day + 1, zone)):
        channel = client.get_channel(race.channel_id)
        # Any process may edit the table, but only the one with the server's shard knows its channels.
        if (channel and players_can_read(channel)) if client.get_guild(server_id) else race.in_the_open:
            return [day_table_line(t, race)]
    return []


async def advance_race(services: Services, key: Key) -> datetime | None:
    race = await services[Races].current(key.subject_id)
    return race.post_at or race.due_at


async def drop_racers_who_left(services: Services, key: Key) -> datetime | None:
    """Check a lobby's racers and its table once a day. Each change to the lobby, such as its last post, checks too."""
    sheet = await services[Races].sheet(key.subject_id)
    race, rows = sheet.race, sheet.table.rows if sheet.table else []
    if not (race.server_id and race.stage is RaceStage.LOBBY):
        return None
    user_ids = {*(racer.user_id for racer in sheet.racers), *(row.user_id for row in rows)}
    await services[RollCall].ask(race.server_id, user_ids, Roster(services, race.server_id).has)
    async with services.database.transaction(race.id) as session:
        for user_id in user_ids & await membership.gone(session, race.server_id):
            await races.remove_racer(session, race.id, user_id)
            await outbox.outdate(session, race.key)
    return services.clock() + timedelta(days=1)


async def deals_in_play(session: Session, codes: Collection[str], _now: datetime) -> set[str]:
    return await race_rounds.open_codes(session, codes)


async def store_winners(services: Services, key: Key) -> None:
    async with services.database.transaction(key.subject_id) as session:
        if (race := await stored_race(session, key.subject_id)).stage is RaceStage.OVER:
            sheet = await sheet_of(session, race)
            champions = sheet.table.leaders if sheet.table and race.ended_season else []
            await race_wins.put(session, race.id, (r.user_id for r in sheet.winners), (r.user_id for r in champions))


async def winnings(session: Session, user_id: int) -> Winnings:
    wins = await race_wins.of_player(session, user_id)
    return Winnings(wins.seasons, wins.races, name_wins)


async def repair_after_restore(session: Session, lost: LostTime) -> None:
    """End each race whose deal may have been seen, or whose time ran out, in the lost time. Skip that time's posts."""
    for race in await races.all_open(session):
        codes = [round_.code for round_ in await race_rounds.of_race(session, race.id) if round_.closed_at is None]
        if any(map(lost.may_have_shown, codes)) or (race.due_at and race.due_at <= lost.until):
            await rounds.end(session, race, RaceStage.CALLED_OFF, lost.until)
        elif race.post_at and race.post_at <= lost.until:
            await rounds.save(session, replace(race, post_at=next_post(race, lost.until)))


async def renew_races_of(session: Session, server_id: int | None, user_id: int) -> None:
    """Renew the messages and the winners of every race that may list a player, in one server or anywhere."""
    found = {*await races.all_with(session, user_id), *await races.tables_with(session, user_id)}
    for race in (race for race in found if server_id in (None, race.server_id)):
        timers.wake(session, WINNERS.of(race.id))
        if race.is_open:
            await outbox.outdate(session, race.key)
        else:
            timers.wake(session, EDIT_OLD_MESSAGES.timer.of(race.id, race.part))
        # The result of a race's only round is in its last message alone.
        for round_ in await race_rounds.of_race(session, race.id) if race.rounds > 1 else ():
            if round_.part is not None:
                timers.wake(session, EDIT_OLD_MESSAGES.timer.of(race.id, round_.part))


async def leave_races(session: Session, user_id: int, now: datetime) -> None:
    await renew_races_of(session, None, user_id)
    for race in await races.open_for(session, user_id):
        await rounds.remove_erased(session, race, user_id, now)
