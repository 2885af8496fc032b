"""What an admin's powers, a hide or an outage could do to a player's own figures. The clock starts at 15:00 UTC."""

import asyncio

import pytest

from bot.chat.roster import Roster
from bot.core.venues import Venues
from bot.features.account.service.accounts import Accounts
from bot.features.admin.service.admin import Admin
from bot.features.admin.service.doubts import Doubts
from bot.features.champions.service import Champions
from bot.features.daily.mode import DailyMode
from bot.features.daily.service import Dailies
from bot.features.rankings.service.rankings import Rankings
from bot.features.rankings.service.upkeep import StreakUpkeep
from bot.features.stats.service import Profiles
from data import champions
from data.games import Reach
from data.periods import Period, Span
from data.rankings import participants, streaks
from tests.bot.conftest import DAY, stock_dailies
from tests.bot.features.daily.figures import DM, board, march, streak
from tests.bot.features.rankings.histories import store_dailies
from tests.bot.playing import actor, admin, win_daily
from tests.bot.posting import store
from tests.bot.reading import text


@pytest.fixture(autouse=True)
async def stocked(database):
    await stock_dailies(database)


async def test_a_servers_moves_excuse_a_player_once_in_a_month_and_only_a_missed_day_uses_that_up(services, clock):
    """Player 1 plays on the day of the first move, and player 2 does not."""
    for user in (1, 2):
        await store_dailies(services.database, actor(user), DAY - 2, [1, 1, 1][: 4 - user])
    for lengths in ([3, 2], [3, 0], [0, 0]):
        for zone in ("Europe/Paris", "UTC"):
            await services[Admin].set_zone(admin(), zone)
        clock.advance(days=1)
        assert [await streak(services, actor(user)) for user in (1, 2)] == lengths


@pytest.mark.parametrize("how", ["never played here", "left", "deleted"])
async def test_hiding_someone_does_not_show_a_server_their_figures_from_elsewhere(services, clock, how):
    if how != "never played here":
        await win_daily(services, actor())
    if how == "left":
        await services[Rankings].leave(DM, 100)
    await services[Admin].set_hidden(admin(), 1, "Player 1", True)
    if how == "deleted":
        await services[Accounts].delete(DM)
    clock.advance(days=1)
    await win_daily(services, DM)
    for hidden in (True, False):
        await services[Admin].set_hidden(admin(), 1, "Player 1", hidden)
        stats = await services[Profiles].stats(admin(), 1)
        assert (stats.profile, stats.hidden) == (None, hidden)


async def test_looking_at_someones_stats_finds_out_that_they_have_left_the_server(world, monkeypatch):
    async def has(_roster, _user_id):
        return False

    monkeypatch.setattr(Roster, "has", has)
    await store(world, DAY, [(world.two, 3)])
    shown = [text(await world.one.slash("stats", player=world.two.actor)) for _ in range(2)]
    assert ["Streak" in each for each in shown] == [True, False]


async def test_a_server_that_hides_a_stranger_does_not_set_their_day(services):
    await store_dailies(services.database, DM, DAY - 2, [1, 1])
    await services[Admin].set_zone(admin(), "Pacific/Auckland")
    await services[Admin].set_hidden(admin(), 1, "Player 1", True)
    assert (await services[Venues].today(DM), await streak(services, DM)) == (DAY, 2)
    assert await services[Rankings].venues(DM) == []


async def test_a_hidden_player_is_not_told_that_their_daily_counts_there(services, clock):
    for server in (100, 200):
        await store_dailies(services.database, actor(server=server), DAY - server // 100, [1])
    await services[Admin].set_hidden(admin(100), 1, "Player 1", True)
    for at in (DM, actor(server=100)):
        assert (await services[Dailies].open(at)).record.subject.reach == Reach(None, 1)
    record = (await win_daily(services, DM)).record
    result = await services[DailyMode].aftermath(DM, record, clock.now)
    assert [venue.id for venue in result.elsewhere] == [200]


@pytest.mark.parametrize(("second", "length"), [(2.5, 0), (3, 1)])
async def test_the_outages_of_one_day_add_up(services, clock, second, length):
    await store_dailies(services.database, DM, DAY - 1, [1])
    clock.now = march(10, 1)
    for hours in (0, 3, 1, 1, 1, 1, second, 1):
        clock.advance(hours=hours)
        await services[StreakUpkeep].note_alive()
    clock.now = march(11, 1)
    assert await streak(services, DM) == length


async def test_a_strike_leaves_alone_the_titles_of_other_weeks(services, clock):
    """Player 2 shared the title, and has since left."""

    async def is_member(_):
        return True

    week = Span.around(Period.WEEK, DAY).before
    for user in (1, 2):
        await store_dailies(services.database, actor(user), week.days[0], [20])
    title = await services[Champions].crown(100, week, is_member)
    await services[Rankings].leave(actor(2), 100)
    await services[Doubts].strike(admin(), (await win_daily(services, actor(1))).record.id, True)
    await services[Champions].pass_on(100, 1, is_member)
    assert len(title.winners) == 2
    assert await champions.title(services.database.reads, 100, week) == title


async def test_a_streak_that_is_being_copied_does_not_hide_a_change_of_zone(services, clock, monkeypatch):
    """The copy has read the streak when a change comes that excuses today."""
    await store_dailies(services.database, actor(), DAY - 1, [1])
    async with services.database.transaction() as session:
        await participants.recheck(session, clock.now)
    reckon = streaks.of_player
    has_read, may_go_on = asyncio.Event(), asyncio.Event()

    async def slowly(*arguments):
        found = await reckon(*arguments)
        has_read.set()
        await may_go_on.wait()
        return found

    monkeypatch.setattr(streaks, "of_player", slowly)
    copying = asyncio.create_task(services[StreakUpkeep].recheck())
    await has_read.wait()
    changing = asyncio.create_task(services[Admin].set_zone(admin(), "Europe/Paris"))
    await asyncio.wait([changing], timeout=0.3)
    may_go_on.set()
    await asyncio.gather(copying, changing)
    clock.now = march(11, 12)
    assert await board(services, "streak") == {1: 1}
