"""One of each of this feature's screens, for `foursquare doctor`."""

from datetime import timedelta

from bot.chat.rehearsal import Rehearsal, Samples
from bot.core.venues import Venues
from data import day_tables
from data.day_tables import TABLE_MESSAGE, DayTable


async def screens(run: Rehearsal) -> Samples:
    day = await run.services[Venues].today(run.actor)
    yield "The day's table", await run.public(TABLE_MESSAGE.of(run.server_id, day))
    run.now += timedelta(days=1)
    day += 1
    await day_tables.put(run.services.database.writes, DayTable(run.server_id, day, run.channel_id, looks_back=True))
    yield "A table with its recap", await run.public(TABLE_MESSAGE.of(run.server_id, day))
