"""Every figure and ranking, past ones too, against a plain reckoning of random histories."""

import os
from datetime import date
from itertools import product

import pytest

from bot.core import calendar, lifecycle
from bot.features.daily.service import Dailies
from bot.features.rankings.service.rankings import Leaderboard, Rankings
from data.games import Result
from data.periods import Period, Span
from data.rankings import boards, excused, streaks
from data.rankings import tables as tables
from data.upkeep.recount import miscounted
from tests.bot.features.rankings.random_history import DM, GROUP, START, at
from tests.bot.features.rankings.reckoning import DAY
from tests.bot.playing import actor

SEEDS = range(int(os.environ.get("FOURSQUARE_TEST_WALKS", "1")))


@pytest.mark.parametrize("history", SEEDS, indirect=True)
async def test_every_board_matches_a_plain_reckoning(history, database_target):
    for _ in range(3):
        await history.live(60)
        await history.check_players()
        for venue, ledger in history.ledgers.items():
            await history.check_boards(venue, [ledger.today(history.clock.now) - n * DAY for n in (2, 1, 0)])
    assert await miscounted(database_target) == []

    # Long enough for the oldest free games to leave Form.
    await history.wait(22 * 24 * 60)
    await history.check_boards(100, [START.date() + n * DAY for n in range(-1, 15)])


@pytest.mark.parametrize("history", SEEDS, indirect=True)
async def test_averages_and_rest_days_match_a_plain_reckoning(history, database_target):
    ledger, dates = history.ledgers[100], [START.date() + n * DAY for n in range(39)]
    await history.live_regularly(40)
    found = [await streaks.of_player(history.database.reads, user, history.clock.now) for user in (1, 2, 3)]
    assert any(each.rest_days for each in found)
    assert any(ledger.gains(when) for when in dates if when.weekday() == 0)
    assert max(game.date for game in [*ledger.games, *ledger.struck] if game.user == 1) <= START.date() + 29 * DAY
    await history.check_marks(100, dates)
    await history.check_players()
    assert await miscounted(database_target) == []


async def test_no_choice_of_where_to_play_improves_a_figure(history):
    """All play alike. Player 1 is honest, 2 shows the server only wins, 3 leaves after each loss, and 4 wanders."""
    services, chance = history.services, history.chance
    for score in [4, None, 18, None, 4, 4, None, 18, None, 4, 18, None, 18, 20]:
        for user, venue in {1: 100, 2: DM, 3: 100, 4: 100 if score == 20 else chance.choice([200, GROUP, DM])}.items():
            record = (await services[Dailies].open(at(user, venue))).record
            if user == 3 and score is None:
                await services[Rankings].leave(actor(user), 100)
            async with history.database.transaction() as session:
                ended = lifecycle.ended(record, Result.WON if score else Result.STUCK, history.clock.now, score)
                await lifecycle.finish(services, session, ended)
            if user == 2:
                await (services[Dailies].open(actor(2)) if score else services[Rankings].leave(actor(2), 100))
        history.clock.advance(days=1)
    for board in (Leaderboard.AVERAGE, Leaderboard.STREAK, Leaderboard.DAILY):
        rows = (await services[Rankings].ranking(actor(1), board, Period.ALL)).page.standings
        assert (len(rows), rows[0].user_id) == (4, 1)
        assert board is Leaderboard.DAILY or {row.rank for row in rows} == {1}
    week = Span.around(Period.WEEK, calendar.day_of(date(2026, 3, 2)))
    terms = {"period": week.period, "number": week.number, "first_day": week.days[0], "now": history.clock.now}
    gains = await boards.GAINS.leaders(history.database.reports, 100, 0, 9, **terms)
    assert (len(gains), len({row.points for row in gains})) == (4, 1)


@pytest.mark.parametrize("history", SEEDS, indirect=True)
async def test_no_run_of_moves_excuses_more_than_one_change_in_a_month(history):
    """Players 1 and 2 stop playing. Every day both their servers are moved back and forth, and so is 2's own zone."""
    for user, server in product((1, 2), (100, 200)):
        await history.daily(user, server)
    while history.going():
        await history.come_back()
    for _ in range(8):
        for deed in history.chance.choices([history.change_zone] * 2 + [history.move], k=6):
            await history.wait(4 * 60)
            await deed(2, DM)
        await history.check_players()
    for user in (1, 2):
        days = await excused.of_player(history.database.reads, user)
        unplayed = days - {
            calendar.day_of(day) for day, game in history.people[user].dailies.items() if game.played_out
        }
        assert unplayed
        assert max(unplayed) - min(unplayed) <= 2, "One change cuts three days short at most."
        assert (await streaks.of_player(history.database.reads, user, history.clock.now)).current.length == 0
