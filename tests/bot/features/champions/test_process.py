"""The real process looks champions up and passes their role on, also in a server on another process's shard."""

from datetime import UTC, datetime
from types import SimpleNamespace

from bot.core import calendar
from bot.core.actor import Actor
from data import champions, open_database, servers, timers
from data.champions import ROLE_TIMER, Holder
from data.periods import Period, Span
from data.servers import Server
from tests.bot.posting import store
from tests.loopback import Place, eventually

OLD_ROLE = 77


async def test_the_role_passes_to_the_best_who_is_still_a_member(discord, host, database_target):
    """Only the first server is on the process's gateway."""
    server_ids, members = [Place.server(number).server_id for number in (0, 5)], discord.members
    members.left.add(1)
    month = Span.around(Period.MONTH, calendar.today(datetime.now(UTC), "UTC"))
    database = await open_database(database_target)
    for day, server_id in enumerate(server_ids):
        scores = [(Actor(user, f"Player {user}", 1, server_id), score) for user, score in [(1, 24), (2, 20), (3, 5)]]
        # Until 0:30 on a first of the month, the month before last still reigns.
        for span in (month.before, month.before.before):
            await store(SimpleNamespace(database=database), span.days[day], scores)
        await servers.put(database.writes, Server(server_id, gives_role=True))
        await champions.hold(database.writes, Holder(server_id, 3, OLD_ROLE))
        async with database.transaction() as session:
            timers.wake(session, ROLE_TIMER.of(server_id))
        members.roles[server_id, 3].add(OLD_ROLE)

    def holders():
        return [[user for user in (1, 2, 3) if members.roles[server_id, user]] for server_id in server_ids]

    try:
        bot = await host(FOURSQUARE_DATABASE=database_target).start()
        await eventually(lambda: holders() == [[2], [2]])
    finally:
        await database.close()
    assert sorted(members.looked_up) == [1, 1, 2, 2]
    assert [list(members.made[server_id].values()) for server_id in server_ids] == [["Foursquare champion"]] * 2
    assert "ERROR" not in bot.log
