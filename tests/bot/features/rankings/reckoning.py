"""The rankings' rules in plain Python, on dates and lists. It shares no code with the queries."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from fractions import Fraction
from math import floor
from zoneinfo import ZoneInfo

DAY = timedelta(days=1)


@dataclass
class Counted:
    """A game as one server sees it."""

    user: int
    kind: str
    date: date
    season: int | None = None
    """None for a daily, whose date decides."""
    closes: datetime | None = None
    ended: datetime | None = None
    score: int | None = None
    played_out: bool = False


@dataclass
class Ledger:
    """One server."""

    zone: str = "UTC"
    least: date = date.min
    first_rest_day: date = date.min
    short: set = field(default_factory=set)
    hidden: set = field(default_factory=set)
    season_dates: list = field(default_factory=lambda: [date.min])
    games: dict = field(default_factory=dict)
    struck: dict = field(default_factory=dict)
    gone: set = field(default_factory=set)

    def today(self, now):
        return max(self.least, now.astimezone(ZoneInfo(self.zone)).date())

    def close(self, day):
        return datetime.combine(day + DAY, time(), ZoneInfo(self.zone)).astimezone(UTC) + timedelta(minutes=30)

    def change_zone(self, zone, now):
        if zone == self.zone:
            return
        today, close = self.today(now), self.close(self.today(now))
        self.zone = zone
        self.least = min(today, max([game.date for game in self.games.values()] + self.season_dates))
        if self.close(today) < close and self.games:
            self.short |= {today + n * DAY for n in range((self.today(now) - today).days + 1)}
        for game in self.games.values():
            if game.closes and not game.ended and now < game.closes:
                game.closes = max(game.closes, self.close(game.date))

    def end_season(self, now):
        after_opened = [game.date + DAY for game in self.games.values() if game.kind == "daily"]
        self.season_dates.append(max(self.today(now), *after_opened, *self.season_dates))

    def finished(self, user=None):
        chosen = [game for game in self.games.values() if game.ended and user in (None, game.user)]
        return sorted(chosen, key=lambda game: game.ended)

    def dailies(self, user):
        return sorted((game for game in self.finished(user) if game.kind == "daily"), key=lambda game: game.date)

    def shown(self):
        return sorted({game.user for game in self.finished()} - self.hidden - self.gone)

    def average(self, user, before):
        """In tenths."""
        scores = [game.score or 0 for game in self.dailies(user) if game.date < before][-20:]
        return floor(Fraction(sum(scores), len(scores)) * 10 + Fraction(1, 2)) if len(scores) >= 5 else None

    def beat_their_marks(self, day):
        wins = [
            (user, g.score)
            for user in self.shown()
            for g in self.dailies(user)
            if g.date == day and g.score is not None
        ]
        return {user for user, score in wins if (mark := self.average(user, day)) is None or score > mark / 10}

    def gains(self, monday):
        found = {}
        for user in self.shown():
            scores = [game.score or 0 for game in self.dailies(user) if self.holds("week", monday, game)]
            if len(scores) >= 3 and (average := self.average(user, monday)) is not None:
                found[user] = sum(10 * score - average for score in scores)
        return {user: gain for user, gain in found.items() if gain > 0}

    def streaks(self, user, now):
        """A player's streak at the end of each day on which they played one out, and now under None."""
        own = {game.date: game for game in self.games.values() if game.kind == "daily" and game.user == user}
        last = max((day for day, game in own.items() if game.played_out), default=date.max)
        day, found, length, in_a_row, rests = min(own, default=date.max), {}, 0, 0, 0
        while day <= self.today(now):
            game = own.get(day)
            can_finish = day > last and (not game.ended and now < game.closes if game else day == self.today(now))
            if game and game.played_out:
                length, in_a_row = length + 1, in_a_row + 1
                rests, found[day] = min(2, rests + (in_a_row % 7 == 0)), length
            elif day not in self.short and not can_finish:
                covered = rests > 0 and day >= self.first_rest_day
                length, in_a_row, rests = (length, 0, rests - 1) if covered else (0, 0, 0)
            day += DAY
        return found | {None: length}

    def server_streak(self, day):
        shown = self.shown()
        played = {g.date for g in self.finished() if g.kind == "daily" and g.played_out and g.user in shown}
        length = 0
        while day in played or day in self.short:
            day, length = day - DAY, length + (day in played)
        return length

    def holds(self, period, which, game):
        """`which` is a season's number, or a date in the period."""
        if period == "season":
            return which == (game.season or sum(first <= game.date for first in self.season_dates))
        key = {
            "today": lambda d: d,
            "week": lambda d: d.isocalendar()[:2],
            "month": lambda d: (d.year, d.month),
            "all": lambda _: None,
        }[period]
        return key(game.date) == key(which)

    def ranking(self, board, period, which, now):
        """Rows of place, player, points, wins and games."""
        by_player, merits = defaultdict(list), {}
        for game in self.finished():
            if game.user not in self.hidden | self.gone:
                by_player[game.user].append(game)
        for user, own in by_player.items():
            if board == "average":
                average = self.average(user, date.max)
                if average is not None and self.today(now) - self.dailies(user)[-1].date < 30 * DAY:
                    merits[user] = (average, 0), 0
                continue
            if board == "streak":
                if length := self.streaks(user, now)[None]:
                    merits[user] = (length, 0), 0
                continue
            if board == "form":
                own = [game for game in own if game.kind == "free" and self.today(now) - game.date < 30 * DAY][-10:]
            else:
                own = [game for game in own if self.holds(period, which, game) and board in ("best", game.kind)]
            wins = [game.score for game in own if game.score is not None]
            if own and board == "best":
                merits[user] = (max(wins, default=0), int(bool(wins))), len(own)
            elif own:
                merits[user] = (sum(wins), len(wins)), len(own)
        return sorted(
            (1 + sum(other > merit for other, _ in merits.values()), user, *merit, games)
            for user, (merit, games) in merits.items()
        )
