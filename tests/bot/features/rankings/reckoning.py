"""The rules of dailies and rankings in plain Python, on dates and lists. It shares no code with the bot."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from fractions import Fraction
from math import floor
from zoneinfo import ZoneInfo

DAY, GRACE = timedelta(days=1), timedelta(minutes=30)


def midnight_after(day, zone):
    return datetime.combine(day + DAY, time(), ZoneInfo(zone)).astimezone(UTC)


@dataclass(eq=False)
class Played:
    user: int
    kind: str
    date: date
    season: int | None = None
    """None for a daily, whose date decides."""
    started: datetime | None = None
    deadline: datetime | None = None
    ended: datetime | None = None
    score: int | None = None
    played_out: bool = False


@dataclass
class Person:
    zone: str | None = None
    dailies: dict = field(default_factory=dict)
    """By date."""
    venues: dict = field(default_factory=dict)
    """Each venue where they have played and not left, with when and for which date they last opened a daily there."""
    excused: set = field(default_factory=set)
    moved_past: set = field(default_factory=set)
    first_rest_day: date = date.min

    def own_zone(self):
        servers = sorted((venue for venue in self.venues if venue.zone), key=lambda venue: venue.id)
        return self.zone or (max(servers, key=lambda venue: self.venues[venue][0]).zone if servers else "UTC")

    def today(self, now):
        return now.astimezone(ZoneInfo(self.own_zone())).date()

    def takes_part(self, venue, day):
        return venue in self.venues and day - self.venues[venue][1] < 30 * DAY

    def last_midnight(self, day):
        servers = [venue for venue in self.venues if venue.zone and self.takes_part(venue, day) and day >= venue.least]
        return max(midnight_after(day, zone) for zone in [self.own_zone(), *(venue.zone for venue in servers)])

    def average(self, before=date.max, without=()):
        """In tenths."""
        games = [game for day, game in sorted(self.dailies.items()) if day < before and game.ended]
        scores = [game.score or 0 for game in games if game not in without][-20:]
        return floor(Fraction(sum(scores), len(scores)) * 10 + Fraction(1, 2)) if len(scores) >= 5 else None

    def is_missed(self, day, now):
        if game := self.dailies.get(day):
            return bool(game.ended) or max(game.deadline, self.last_midnight(day) + GRACE) <= now
        return self.last_midnight(day) <= now

    def excuse_move(self, days):
        """Anyone's change of zone excuses days, unless another has excused an unplayed day of the 30 before."""
        unplayed = {day for day in self.moved_past if not (day in self.dailies and self.dailies[day].played_out)}
        if days and not any(min(days) - 30 * DAY <= day < min(days) for day in unplayed):
            self.moved_past |= days
            self.excused |= days

    def streak(self, now):
        """The streak's length, and the rest days saved."""
        day, length, in_a_row, rests = min(self.dailies, default=date.max), 0, 0, 0
        while day <= now.date() + DAY:
            if day in self.dailies and self.dailies[day].played_out:
                length, in_a_row = length + 1, in_a_row + 1
                rests = min(2, rests + (in_a_row % 7 == 0))
            elif day not in self.excused and self.is_missed(day, now):
                covered = rests > 0 and day >= self.first_rest_day
                length, in_a_row, rests = (length, 0, rests - 1) if covered else (0, 0, 0)
            day += DAY
        return length, rests


@dataclass(eq=False)
class Ledger:
    """One server or, with no zone, one group."""

    id: int
    people: dict
    zone: str | None = "UTC"
    least: date = date.min
    excused: set = field(default_factory=set)
    hidden: set = field(default_factory=set)
    season_dates: list = field(default_factory=lambda: [date.min])
    games: dict = field(default_factory=dict)
    """The games that count here, each with the time by which it must end."""
    struck: dict = field(default_factory=dict)

    def today(self, now, user=2):
        if self.zone is None:
            return self.people[user].today(now)
        return max(self.least, now.astimezone(ZoneInfo(self.zone)).date())

    def close(self, day):
        return midnight_after(day, self.zone) + GRACE if self.zone else None

    def offer(self, game, at):
        """Count a daily here, if its player takes part and its day is open."""
        close = self.close(game.date)
        is_open = close is None or (game.date >= self.least and at <= close)
        if is_open and self.people[game.user].takes_part(self, game.date) and game not in self.struck:
            self.games.setdefault(game, close)

    def change_zone(self, zone, now):
        if zone == self.zone:
            return
        today, close = self.today(now), self.close(self.today(now))
        open_days = [today, today - DAY] if now < self.close(today - DAY) else [today]
        self.zone = zone
        self.least = min(today, max([game.date for game in self.games] + self.season_dates))
        if self.close(today) < close:
            days = {today + n * DAY for n in range((self.today(now) - today).days + 1)}
            self.excused |= days
            for person in (person for person in self.people.values() if self in person.venues):
                person.excuse_move(days)
        for game, until in self.games.items():
            if until and not game.ended and now < until and game.date in open_days:
                self.games[game] = max(until, self.close(game.date))

    def end_season(self, now):
        after_opened = [game.date + DAY for game in self.games if game.kind == "daily"]
        self.season_dates.append(max(self.today(now), *after_opened, *self.season_dates))

    def is_shown(self, user):
        return user not in self.hidden and self in self.people[user].venues

    def finished(self):
        return sorted((game for game in self.games if game.ended and self.is_shown(game.user)), key=lambda g: g.ended)

    def average(self, user, before=date.max):
        return self.people[user].average(before, self.struck)

    def gains(self, monday):
        found, close = {}, self.close(monday + 6 * DAY)
        for user in {
            game.user for game in self.finished() if game.kind == "daily" and self.holds("week", monday, game)
        }:
            week = [game for game in self.people[user].dailies.values() if self.holds("week", monday, game)]
            week = [game for game in week if game.started <= close and game not in self.struck]
            in_time = [game for game in week if game.ended and (game.ended <= close or game in self.games)]
            if len(week) >= 3 and (average := self.average(user, monday)) is not None:
                found[user] = 10 * sum(game.score or 0 for game in in_time) - len(week) * average
        return {user: gain for user, gain in found.items() if gain > 0}

    def streak(self, day):
        played, length = {game.date for game in self.finished() if game.kind == "daily" and game.played_out}, 0
        while day in played or day in self.excused:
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
        """Rows of rank, player, points, wins and games."""
        by_player, merits = defaultdict(list), {}
        for user, person in self.people.items():
            if board in ("average", "streak") and self.is_shown(user) and person.takes_part(self, self.today(now)):
                figure = self.average(user) if board == "average" else person.streak(now)[0] or None
                merits |= {} if figure is None else {user: ((figure, 0), 0)}
        for game in self.finished() if board not in ("average", "streak") else ():
            by_player[game.user].append(game)
        for user, own in by_player.items():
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
