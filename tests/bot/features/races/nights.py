"""Plays the nights of a repeating race through the services. The clock starts five hours before `EIGHT`."""

from datetime import UTC, datetime, timedelta

from bot.features.races.service.making import Making
from bot.features.races.service.races import Races
from bot.features.races.service.racing import Racing
from bot.features.races.service.rules import Channel
from data import outbox
from data.races import Repeat
from tests.bot.features.races.test_service import ADA, WON, finish
from tests.bot.playing import admin
from tests.bot.reading import text

POSTS = Channel("en", can_post=True)
EIGHT = datetime(2026, 3, 10, 20, tzinfo=UTC)
DAY = timedelta(days=1)


async def daily_race(services):
    race, _ = await services[Making].make(admin(), POSTS, 1, 10, EIGHT, Repeat.DAILY)
    return race


async def open_races(services):
    return await services[Races].open_here(ADA)


async def night(services, deals, winners, losers):
    """The next night, joined and played by these racers. Its post is dropped, so that its clock does not wait."""
    [race] = await open_races(services)
    for racer in (*winners, *losers):
        await services[Racing].join(racer, race.id)
    deals[:] = [WON["code"]]
    services.clock.now = race.starts_at
    if (race := await services[Races].current(race.id)).is_open:
        await outbox.remove(services.database.writes, race.key)
        for racer in (*winners, *losers):
            await finish(services, racer, race.id, WON if racer in winners else None)
        services.clock.advance(minutes=race.minutes)
    return await services[Races].current(race.id)


async def table(services):
    [race] = await open_races(services)
    found = (await services[Races].sheet(race.id)).table
    return found.nights, [(row.rank, row.user_id, row.points // WON["score"]) for row in found.rows]


async def entered(services):
    [race] = await open_races(services)
    return {racer.user_id for racer in (await services[Races].sheet(race.id)).racers}


def starts(shown, *moment):
    return f"<t:{datetime(2026, *moment, tzinfo=UTC).timestamp():.0f}:F>" in text(shown)
