"""The real process looks champions up and passes their role on, also in a server that it has to ask Discord for."""

from datetime import UTC, datetime
from types import SimpleNamespace

from bot.core import calendar
from bot.core.actor import Actor
from data import champions, open_database, servers, timers
from data.champions import ROLE_TIMER, Holder
from data.periods import Period, Span
from data.servers import RoleFault, Server
from tests.bot.posting import store
from tests.loopback import Place, eventually

MANAGE_MESSAGES = 1 << 13


async def test_the_role_passes_to_the_best_who_is_still_a_member_unless_it_moderates(discord, host, database_target):
    """Only the first server is on the process's gateway. In the third, the role manages one channel's messages."""
    places, members = [Place.server(number) for number in (0, 5, 6)], discord.members
    roles = {place.server_id: place.server_id + 1000 for place in places}
    discord.gateway.server_size["roles"] = 2
    members.left.add(1)
    members.overwrites[roles[places[2].server_id]] = MANAGE_MESSAGES
    month = Span.around(Period.MONTH, calendar.today(datetime.now(UTC), "UTC"))
    database = await open_database(database_target)
    for day, (server_id, role_id) in enumerate(roles.items()):
        scores = [(Actor(user, f"Player {user}", 1, server_id), score) for user, score in [(1, 24), (2, 20), (3, 5)]]
        # Until 0:30 on a first of the month, the month before last still reigns.
        for span in (month.before, month.before.before):
            await store(SimpleNamespace(database=database), span.days[day], scores)
        await servers.put(database.writes, Server(server_id, champion_role_id=role_id))
        await champions.hold(database.writes, Holder(server_id, 3, role_id))
        async with database.transaction() as session:
            timers.wake(session, ROLE_TIMER.of(server_id))
        members.roles[server_id, 3].add(role_id)

    def holders():
        return [[user for user in (1, 2, 3) if members.roles[server_id, user]] for server_id in roles]

    async def refused():
        return (await servers.get(database.reads, places[2].server_id)).role_fault is RoleFault.POWERFUL

    try:
        bot = await host(FOURSQUARE_DATABASE=database_target).start()
        await eventually(lambda: holders() == [[2], [2], []])
        await eventually(refused)
    finally:
        await database.close()
    assert sorted(members.looked_up) == [1, 1, 2, 2]
    assert "ERROR" not in bot.log
