"""Every ranking, past ones too, against a plain reckoning of random histories."""

import random
from datetime import UTC, datetime, timedelta
from itertools import product

import pytest
from sqlalchemy import delete, update

from bot.core import calendar, lifecycle
from bot.core.refusals import Refusal
from bot.features.account.service.accounts import Accounts
from bot.features.admin.service import calendar_changes
from bot.features.daily.service import Dailies
from bot.features.play.service.dealing import Dealing
from bot.features.play.service.playing import Playing
from bot.features.rankings.service.rankings import Leaderboard, Rankings
from data import dailies, games, servers
from data.backends.statement import Statement
from data.games import Kind, Result
from data.periods import Period, Span
from data.rankings import boards, day_results, membership, strikes
from data.rankings import tables as tables
from data.upkeep.recount import miscounted, recount
from tests.bot.features.rankings.reckoning import DAY, Counted, Ledger
from tests.bot.playing import actor, admin

ZONES = ["UTC", "Australia/Sydney", "America/Los_Angeles", "Asia/Kathmandu", "Pacific/Kiritimati", "Pacific/Pago_Pago"]
PLAYERS = range(1, 6)
GIVEN_UP = [Result.RESIGNED, Result.FORFEITED]
START = datetime(2026, 2, 20, tzinfo=UTC)


class History:
    """Does things at random, to the bot and to a ledger for each server."""

    def __init__(self, services, clock, seed):
        self.services, self.database, self.clock = services, services.database, clock
        self.chance = random.Random(seed)
        self.ledgers = {100: Ledger(), 200: Ledger()}
        self.going, self.ended = {}, {}

    def note_end(self, record):
        self.going.pop(record.id, None)
        self.ended[record.id] = record
        for ledger in self.ledgers.values():
            if (game := ledger.games.get(record.id)) and not game.ended:
                game.ended, game.score = record.ended_at, record.score
                game.played_out = record.result not in (*GIVEN_UP, Result.EXPIRED)
                if game.played_out and game.closes and game.closes < game.ended:
                    game.score, game.played_out = None, False

    async def wait(self, minutes):
        self.clock.advance(minutes=minutes)
        for game_id in list(self.going):
            record = await lifecycle.on_time(
                self.services, await games.get(self.database.reads, game_id), self.clock.now
            )
            if record.result:
                self.note_end(record)

    async def finish(self, game_id):
        result = self.chance.choice([Result.WON] * 24 + [Result.STUCK] * 8 + GIVEN_UP)
        score = self.chance.choice([0, 0, 1, 9, 20]) if result is Result.WON else None
        async with self.database.transaction() as session:
            record = lifecycle.ended(await games.get(session, game_id), result, self.clock.now, score)
            await lifecycle.finish(self.services, session, record)
        if begun := self.going[game_id]:
            ledger = self.ledgers[record.server_id]
            begun.date = min(begun.date, ledger.today(self.clock.now))
            ledger.games[game_id] = begun
        self.note_end(record)

    async def daily(self, user, server):
        ledger = self.ledgers[server]
        try:
            record = (await self.services[Dailies].open(actor(user, server))).record
        except Refusal:
            return
        today = ledger.today(self.clock.now)
        assert calendar.date_of(record.day) == today
        ledger.gone.discard(user)
        if record.id not in ledger.struck:
            ledger.games.setdefault(record.id, Counted(user, "daily", today, closes=ledger.close(today)))
        if record.result:
            self.note_end(record)
        else:
            assert record.mark == ledger.average(user, today)
            self.going[record.id] = None
            if self.chance.random() < 0.8:
                await self.finish(record.id)

    async def free(self, user, server):
        ledger, record = self.ledgers[server], (await self.services[Dealing].play(actor(user, server))).record
        self.going.setdefault(record.id, Counted(user, "free", ledger.today(self.clock.now), len(ledger.season_dates)))
        if self.chance.random() < 0.8:
            await self.finish(record.id)

    async def practice(self, user, server):
        at = actor(user, server)
        await self.services[Playing].resign(at, await self.services[Dealing].practise(at, "code", None), sure=True)

    async def come_back(self, *_):
        if self.going:
            await self.finish(self.chance.choice(list(self.going)))

    async def change_zone(self, _, server):
        zone = self.chance.choice(ZONES)
        async with self.database.transaction(server) as session:
            before = await servers.get(session, server)
            await servers.put(session, await calendar_changes.change_zone(session, before, zone, self.clock.now))
        self.ledgers[server].change_zone(zone, self.clock.now)

    async def end_season(self, _, server):
        async with self.database.transaction(server) as session:
            before = await servers.get(session, server)
            await servers.put(session, await calendar_changes.end_season(session, before, self.clock.now))
        self.ledgers[server].end_season(self.clock.now)

    async def hide_or_show(self, user, server):
        self.ledgers[server].hidden ^= {user}
        await membership.set_hidden(self.database.writes, server, user, "Hidden", user in self.ledgers[server].hidden)

    async def strike_or_put_back(self, user, server):
        ledger = self.ledgers[server]
        put_back = bool(ledger.struck) and self.chance.random() < 0.5
        source, target = (ledger.struck, ledger.games) if put_back else (ledger.games, ledger.struck)
        if ended := [game_id for game_id, game in source.items() if game.ended]:
            game_id = self.chance.choice(ended[-12:])
            target[game_id] = source.pop(game_id)
            async with self.database.transaction(server) as session:
                assert await (strikes.put_back if put_back else strikes.strike)(session, server, game_id)

    async def delete(self, user, _):
        await self.services[Accounts].delete(actor(user))
        for game_id in list(self.going):
            if await games.get(self.database.reads, game_id) is None:
                del self.going[game_id]
        self.ended = {game_id: record for game_id, record in self.ended.items() if record.user_id != user}
        for ledger in self.ledgers.values():
            ledger.games = {game_id: game for game_id, game in ledger.games.items() if game.user != user}
            ledger.struck = {game_id: game for game_id, game in ledger.struck.items() if game.user != user}

    async def live(self, steps):
        """Player 1 plays many free games, and the rare deeds each happen at least once."""
        rare = [self.change_zone] * 4 + [self.end_season, self.hide_or_show, self.delete, self.practice]
        rare += [self.strike_or_put_back] * 3
        deeds = rare + self.chance.choices([self.daily, self.free, self.come_back], [12, 3, 2], k=steps)
        self.chance.shuffle(deeds)
        for deed in deeds:
            await self.wait(self.chance.randrange(1, 150))
            user = self.chance.choice([1, 1, *PLAYERS] if deed == self.free else PLAYERS)
            await deed(user, self.chance.choice([100, 100, 100, 200]))

    async def live_regularly(self, day_count):
        """Three players miss few dailies, so that they come by averages and rest days. Some finish after midnight."""
        ledger = self.ledgers[100]
        for _ in range(day_count):
            for user in (1, 2, 3):
                if self.chance.random() < 1 - user / 25:
                    await self.daily(user, 100)
            while self.going and self.chance.random() < 0.9:
                await self.come_back()
            if self.chance.random() < 0.25:
                await self.chance.choice([self.strike_or_put_back] * 4 + [self.change_zone])(None, 100)
            await self.check(100, Leaderboard.STREAK, Period.ALL, None)
            just_after_midnight = ledger.close(ledger.today(self.clock.now)) - timedelta(minutes=20)
            await self.wait((just_after_midnight - self.clock.now) / timedelta(minutes=1))
            await self.check(100, Leaderboard.STREAK, Period.ALL, None)

    async def check(self, server, board, period, which):
        standings = self.services[Rankings]
        if period in (Period.ALL, Period.SEASON):
            ranking = await standings.ranking(actor(2, server), board, period, which=which)
        else:
            ranking = await standings.on_date(actor(2, server), board, period, calendar.day_of(which))
        listed = [(s.place, s.user_id, s.points, s.wins, s.games) for s in ranking.page.standings]
        assert listed == self.ledgers[server].ranking(board, period, which, self.clock.now), (board, period, which)
        return ranking.page.standings

    async def check_marks(self, server, dates):
        ledger, reports, now = self.ledgers[server], self.database.reports, self.clock.now
        for row in await self.check(server, Leaderboard.AVERAGE, Period.ALL, None):
            assert row.mark == ledger.average(row.user_id, ledger.today(now) - 6 * DAY)
        streaks = {user: ledger.streaks(user, now) for user in ledger.shown()}
        for date in dates:
            day = calendar.day_of(date)
            results = await day_results.get(reports, server, day, now)
            assert {row.user_id for row in results.beat_their_marks} == ledger.beat_their_marks(date)
            reached = {player.user_id: player.streak for player in results.at_milestones}
            assert reached == {user: own[date] for user, own in streaks.items() if own.get(date) in (7, 30)}
            if date.weekday() == 0:
                page = await boards.gains(reports, server, Span.around(Period.WEEK, day), boards.EVERYONE)
                assert {row.user_id: row.points for row in page.standings} == ledger.gains(date)

    async def check_boards(self, server, dates):
        ledger, now = self.ledgers[server], self.clock.now
        today, seasons = ledger.today(now), range(1, len(ledger.season_dates) + 1)
        asked = [(board, Period.ALL, None) for board in Leaderboard]
        for board in (Leaderboard.DAILY, Leaderboard.BEST):
            asked += [(board, Period.SEASON, number) for number in seasons]
            asked += [(board, Period.TODAY, date) for date in dates]
            asked += [(board, *span) for span in product((Period.WEEK, Period.MONTH), {*dates[::7], today})]
        for board, period, which in asked:
            await self.check(server, board, period, which)
        await self.check_marks(server, dates)
        for date in dates:
            streak = await day_results.server_streak(self.database.reports, server, calendar.day_of(date))
            assert streak == ledger.server_streak(date)

    async def check_stats(self, server):
        ledger = self.ledgers[server]
        for user in PLAYERS:
            everywhere = [record for record in self.ended.values() if record.user_id == user]
            for asker, own in [(actor(user, server), everywhere), (admin(server), ledger.finished(user))]:
                stats = await self.services[Rankings].stats(asker, user)
                wins = [game.score for game in own if game.score is not None]
                figures = stats.figures
                assert (figures.games, figures.wins) == (len(own), len(wins))
                assert stats.average == ledger.average(user, ledger.today(self.clock.now) + DAY)
                assert figures.best == max(wins, default=None)
            assert (stats.hidden, stats.streak.length) == (
                user in ledger.hidden,
                ledger.streaks(user, self.clock.now)[None],
            )


@pytest.fixture
async def history(request, services, clock):
    clock.now = START
    for day in range(49, 110):
        await dailies.add(services.database.writes, dailies.Daily(day, f"deal {day}", 20))
    return History(services, clock, getattr(request, "param", 0))


@pytest.mark.parametrize("history", range(2), indirect=True)
async def test_every_board_matches_a_plain_reckoning(history, database_target):
    for _ in range(3):
        await history.live(70)
        for server, ledger in history.ledgers.items():
            await history.check_boards(server, [ledger.today(history.clock.now)])
            await history.check_stats(server)
    assert await miscounted(database_target) == []

    # Long enough for the oldest free games to leave Form.
    await history.wait(24 * 24 * 60)
    await history.check_boards(100, [START.date() + n * DAY for n in range(-1, 15)])


@pytest.mark.parametrize("history", range(2), indirect=True)
async def test_averages_and_rest_days_match_a_plain_reckoning(history, database_target):
    ledger, dates = history.ledgers[100], [START.date() + n * DAY for n in range(40)]
    await history.live_regularly(40)
    kept = [ledger.streaks(user, history.clock.now) for user in (1, 2, 3)]
    assert any(
        length > 1 and day - DAY not in {*own, *ledger.short} for own in kept for day, length in own.items() if day
    )
    assert any(ledger.gains(date) for date in dates if date.weekday() == 0)
    assert len(ledger.dailies(1)) > 20
    await history.check_marks(100, dates)
    await history.check_stats(100)
    assert await miscounted(database_target) == []

    ledger.gone.add(1)
    await membership.set_checked(history.database.writes, 100, {1: False}, history.clock.now)
    await history.check_boards(100, dates[-8:])
    await history.daily(1, 100)
    await history.wait(26 * 24 * 60)
    for _ in range(5):
        await history.wait(24 * 60)
        await history.check(100, Leaderboard.AVERAGE, Period.ALL, None)


async def test_totals_are_rebuilt_from_the_games(history, database_target):
    await history.live(50)
    entered, totals = tables.entries, tables.totals
    for damage in (
        update(entered).where(entered.c.server_id == 100, entered.c.kind == Kind.FREE.value).values(score=24),
        update(entered).where(entered.c.server_id == 100, entered.c.streak > 0).values(streak=9),
        update(entered).where(entered.c.server_id == 100, entered.c.streak > 0).values(run=9),
        update(entered).where(entered.c.server_id == 100).values(rests=2),
        update(totals).where(totals.c.server_id == 100).values(points=totals.c.points + 1),
        delete(totals).where(totals.c.server_id == 100, totals.c.period == Period.WEEK.value),
    ):
        await history.database.writes.run(Statement(damage))
        assert await miscounted(database_target) == [100]
        await recount(database_target, [100])
    assert await miscounted(database_target) == []
    await history.check_boards(100, [history.ledgers[100].today(history.clock.now) - timedelta(days=1)])
