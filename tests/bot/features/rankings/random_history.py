"""Plays a random history on the bot and on the plain reckoning, and compares the two."""

import random
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import product

from sqlalchemy import delete

from bot.core import calendar, lifecycle
from bot.core.preferences import PlayerSettings
from bot.core.refusals import Refusal
from bot.features.account.service.accounts import Accounts
from bot.features.admin.service import calendar_changes
from bot.features.daily.service import Dailies
from bot.features.play.service.dealing import Dealing
from bot.features.rankings.service.rankings import Leaderboard, Rankings
from bot.features.rankings.service.upkeep import StreakUpkeep
from data import games, servers
from data.backends.statement import Statement
from data.facts import facts
from data.games import Result
from data.periods import Period, Span
from data.rankings import averages, boards, day_results, membership, streaks, strikes
from data.rankings import tables as tables
from data.rankings.boards import Viewpoint
from tests.bot.features.rankings.reckoning import DAY, GRACE, Ledger, Person, Played, midnight_after
from tests.bot.playing import actor, admin

ZONES = ["UTC", "Australia/Sydney", "America/Los_Angeles", "Asia/Kathmandu", "Pacific/Kiritimati", "Pacific/Pago_Pago"]
PLAYERS = range(1, 6)
GROUP, DM = 300, None
GIVEN_UP = [Result.RESIGNED, Result.FORFEITED]
START = datetime(2026, 2, 20, tzinfo=UTC)
NEVER = START - 99 * DAY


def at(user, venue):
    return replace(actor(user, None), channel_id=GROUP, in_group=True) if venue == GROUP else actor(user, venue)


class History:
    """Does things at random, to the bot and to the plain reckoning."""

    def __init__(self, services, clock, seed):
        self.services, self.database, self.clock = services, services.database, clock
        self.chance, self.people = random.Random(seed), {user: Person() for user in PLAYERS}
        self.ledgers = {
            number: Ledger(number, self.people, "UTC" if number < GROUP else None) for number in (100, 200, GROUP)
        }
        self.excused_for_all = set()
        self.games = {}
        """By the IDs that the bot gave them."""

    def going(self):
        return [game_id for game_id, game in self.games.items() if not game.ended]

    def note_end(self, game, when):
        game.ended = when
        for ledger in self.ledgers.values() if game.kind == "daily" else ():
            if (until := ledger.games.get(game)) and until < when:
                del ledger.games[game]
            ledger.offer(game, when)

    async def wait(self, minutes):
        self.clock.advance(minutes=minutes)
        for game_id in self.going():
            game = self.games[game_id]
            record = await lifecycle.on_time(
                self.services, await games.get(self.database.reads, game_id), self.clock.now
            )
            if game.deadline and game.deadline <= self.clock.now:
                game.deadline = max(game.deadline, self.people[game.user].last_midnight(game.date) + GRACE)
                if game.deadline <= self.clock.now:
                    self.note_end(game, game.deadline)
            assert record.ended_at == game.ended

    async def finish(self, game_id):
        game, result = self.games[game_id], self.chance.choice([Result.WON] * 32 + [Result.STUCK] * 12 + GIVEN_UP)
        game.score = self.chance.choice([0, 0, 1, 9, 20]) if result is Result.WON else None
        game.played_out = result not in GIVEN_UP
        async with self.database.transaction() as session:
            record = lifecycle.ended(await games.get(session, game_id), result, self.clock.now, game.score)
            await lifecycle.finish(self.services, session, record)
        if game.kind == "free":
            ledger = self.ledgers[record.server_id]
            game.date, ledger.games[game] = min(game.date, ledger.today(self.clock.now)), None
        self.note_end(game, self.clock.now)

    async def daily(self, user, venue):
        person, ledger, now = self.people[user], self.ledgers.get(venue), self.clock.now
        today = ledger.today(now, user) if ledger else person.today(now)
        try:
            record = (await self.services[Dailies].open(at(user, venue))).record
        except Refusal:
            return
        assert calendar.date_of(record.day) == today
        if ledger:
            with self.moving(person):
                person.venues[ledger] = now, max(today, person.venues.get(ledger, (now, today))[1])
        first_close = midnight_after(today, (ledger and ledger.zone) or person.own_zone()) + GRACE
        game = person.dailies.setdefault(today, Played(user, "daily", today, started=now, deadline=first_close))
        self.games[record.id] = game
        for each, other in product(self.ledgers.values(), person.dailies.values()):
            if now <= person.last_midnight(other.date) + GRACE:
                each.offer(other, now)
        if not game.ended:
            game.deadline = max(game.deadline, person.last_midnight(today) + GRACE)
            assert (record.mark, record.expires_at) == (person.average(today), game.deadline)
            if self.chance.random() < 0.8:
                await self.finish(record.id)

    async def free(self, user, venue):
        ledger = self.ledgers[200 if venue == 200 else 100]
        record = (await self.services[Dealing].play(actor(user, ledger.id))).record
        with self.moving(self.people[user]):
            self.people[user].venues.setdefault(ledger, (NEVER, NEVER.date()))
        self.games.setdefault(record.id, Played(user, "free", ledger.today(self.clock.now), len(ledger.season_dates)))
        if self.chance.random() < 0.8:
            await self.finish(record.id)

    async def come_back(self, *_):
        if going := self.going():
            await self.finish(self.chance.choice(going))

    async def change_zone(self, *_):
        zone, server = self.chance.choice(ZONES), self.chance.choice([100, 200])
        async with self.database.transaction(server) as session:
            before = await servers.get(session, server)
            after = await calendar_changes.change_zone(session, before, zone, self.clock.now)
            await servers.put(session, after)
        self.ledgers[server].change_zone(zone, self.clock.now)

    @contextmanager
    def moving(self, person):
        """Excuses the days that a player skips if their zone changes meanwhile."""
        now, zone = self.clock.now, person.own_zone()
        days = [day for day in (now.date() + n * DAY for n in (-1, 0, 1)) if day not in person.dailies]
        was_open = {day for day in days if not person.is_missed(day, now)}
        yield
        if person.own_zone() != zone:
            person.excuse_move({day for day in was_open if person.is_missed(day, now)})

    async def move(self, user, _):
        zone = self.chance.choice([None, *ZONES])
        await self.services[PlayerSettings].change(actor(user), zone=zone)
        with self.moving(self.people[user]):
            self.people[user].zone = zone

    async def go_down(self, *_):
        await self.services[StreakUpkeep].note_alive()
        since = self.clock.now
        await self.wait(self.chance.randrange(4 * 60, 40 * 60))
        await self.services[StreakUpkeep].note_alive()

        def down(zone, day):
            ends = midnight_after(day - DAY, zone), midnight_after(day, zone)
            return min(self.clock.now, ends[1]) - max(since, ends[0]) >= timedelta(hours=6)

        for day in (since.date() + n * DAY for n in range(-1, 4)):
            if any(down(f"Etc/GMT{hours:+d}", day) for hours in range(-14, 13)):
                self.excused_for_all.add(day)
                for each in (*self.ledgers.values(), *self.people.values()):
                    each.excused.add(day)
        # Until the next outage the bot is up, and would have said so every hour.
        await self.database.writes.run(Statement(delete(facts).where(facts.c.name == "last heartbeat")))

    async def end_season(self, *_):
        async with self.database.transaction(100) as session:
            before = await servers.get(session, 100)
            await servers.put(session, await calendar_changes.end_season(session, before, self.clock.now))
        self.ledgers[100].end_season(self.clock.now)

    async def hide_or_show(self, user, _):
        if (ledger := self.ledgers[100]) in self.people[user].venues:
            ledger.hidden ^= {user}
            await membership.set_hidden(self.database.writes, 100, user, "Hidden", user in ledger.hidden)

    async def leave(self, user, venue):
        if (ledger := self.ledgers.get(venue)) and ledger in self.people[user].venues:
            with self.moving(self.people[user]):
                del self.people[user].venues[ledger]
            await self.services[Rankings].leave(actor(user), venue)
            ledger.games = {game: until for game, until in ledger.games.items() if game.ended or game.user != user}

    async def strike_or_put_back(self, *_):
        ledger = self.ledgers[100]
        put_back = bool(ledger.struck) and self.chance.random() < 0.4
        source, target = (ledger.struck, ledger.games) if put_back else (ledger.games, ledger.struck)
        if ended := [game_id for game_id, game in self.games.items() if game.ended and game in source]:
            game_id = self.chance.choice(ended[-12:])
            target[self.games[game_id]] = source.pop(self.games[game_id])
            async with self.database.transaction(100) as session:
                assert await (strikes.put_back if put_back else strikes.strike)(session, 100, game_id)

    async def delete(self, user, _):
        await self.services[Accounts].delete(actor(user))
        self.people[user] = Person(excused=set(self.excused_for_all))
        self.games = {game_id: game for game_id, game in self.games.items() if game.user != user}
        for ledger in self.ledgers.values():
            ledger.games = {game: until for game, until in ledger.games.items() if game.user != user}
            ledger.struck = {game: until for game, until in ledger.struck.items() if game.user != user}

    async def live(self, steps):
        """Player 1 plays many free games, and the rare deeds each happen at least once."""
        rare = [self.change_zone, self.move, self.strike_or_put_back, self.leave] * 3
        rare += [self.end_season, self.hide_or_show, self.delete, self.go_down]
        deeds = rare + self.chance.choices([self.daily, self.free, self.come_back], [12, 3, 2], k=steps)
        self.chance.shuffle(deeds)
        for deed in deeds:
            await self.wait(self.chance.randrange(1, 150))
            user = self.chance.choice([1, 1, *PLAYERS] if deed == self.free else PLAYERS)
            await deed(user, self.chance.choice([100, 100, 200, GROUP, DM]))
            await self.check(self.chance.choice(list(self.ledgers)), Leaderboard.STREAK)

    async def live_regularly(self, day_count):
        """Three players miss few dailies, so that they come by averages and rest days. Player 1 stays in the DM."""
        await self.daily(1, 100)
        for _ in range(day_count):
            for user in (1, 2, 3):
                await self.wait(1)
                if self.chance.random() < 1 - user / 30:
                    await self.daily(user, DM if user == 1 else self.chance.choice([100, 100, 200, GROUP, DM]))
            while self.going() and self.chance.random() < 0.9:
                await self.come_back()
            if self.chance.random() < 0.25:
                await self.chance.choice([self.strike_or_put_back] * 4 + [self.change_zone])()
            just_after_midnight = midnight_after(self.clock.now.date(), "UTC") + timedelta(minutes=10)
            await self.wait((just_after_midnight - self.clock.now) / timedelta(minutes=1))
            for board in (Leaderboard.STREAK, Leaderboard.AVERAGE):
                await self.check(100, board)

    async def check(self, venue, board, period=Period.ALL, which=None):
        rankings, viewer = self.services[Rankings], at(2, venue)
        if period in (Period.ALL, Period.SEASON):
            ranking = await rankings.ranking(viewer, board, period, which=which)
        else:
            ranking = await rankings.on_date(viewer, board, period, calendar.day_of(which))
        rows = ranking.page.standings
        listed = [(row.rank, row.user_id, row.points, row.wins, row.games) for row in rows]
        assert listed == self.ledgers[venue].ranking(board, period, which, self.clock.now), (
            venue,
            board,
            period,
            which,
        )
        if venue != GROUP and period is not Period.MONTH:
            exported = await rankings.whole(admin(venue), board, period, ranking.span.number)
            assert exported.page.standings == [row._replace(mark=None) for row in rows]
        assert (ranking.page.players, ranking.page.own) == (len(rows), next((r for r in rows if r.user_id == 2), None))
        return rows

    async def check_marks(self, venue, dates):
        ledger, reports = self.ledgers[venue], self.database.reports
        for row in await self.check(venue, Leaderboard.AVERAGE):
            assert row.mark == ledger.average(row.user_id, ledger.today(self.clock.now) - 6 * DAY)
        for when in dates:
            day, rows = calendar.day_of(when), await self.check(venue, Leaderboard.DAILY, Period.TODAY, when)
            assert [row.mark for row in rows] == [self.people[row.user_id].average(when) for row in rows]
            assert (await day_results.page(reports, venue, day, Viewpoint(skip=1, count=2))).standings == rows[1:3]
            assert await day_results.venue_streak(reports, venue, day) == ledger.streak(when)
            if when.weekday() == 0 and ledger.zone:
                week = {"period": Period.WEEK, "number": Span.around(Period.WEEK, day).number, "first_day": day}
                rows = await boards.GAINS.leaders(reports, venue, 0, 9, now=ledger.close(when + 6 * DAY), **week)
                assert {row.user_id: row.points for row in rows} == ledger.gains(when)

    async def check_boards(self, venue, dates):
        ledger, asked = self.ledgers[venue], [(board, Period.ALL, None) for board in Leaderboard]
        for board in (Leaderboard.DAILY, Leaderboard.BEST):
            asked += [(board, Period.SEASON, number + 1) for number in range(len(ledger.season_dates))]
            asked += [(board, *span) for span in product((Period.TODAY, Period.WEEK, Period.MONTH), dates[::-4])]
        for board, period, which in asked:
            await self.check(venue, board, period, which)
        ever = {"period": Period.ALL, "number": Span(Period.ALL).number}
        whole = (await boards.DAILY.page(self.database.reports, venue, boards.EVERYONE, **ever)).standings
        part = await boards.DAILY.page(self.database.reports, venue, Viewpoint(skip=1, count=2), **ever)
        assert part.standings == whole[1:3]
        await self.check_marks(venue, dates)

    async def check_players(self):
        for user, person in self.people.items():
            streak = (await streaks.of_player(self.database.reads, user, self.clock.now)).current
            assert (streak.length, streak.rests) == person.streak(self.clock.now)
            assert await averages.of_player(self.database.reads, user) == person.average()
