"""Every ranking against a plain reckoning of random histories."""

import random
from collections import defaultdict
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import product
from zoneinfo import ZoneInfo

import pytest

from bot.services import calendar, lifecycle
from bot.services.standings import Leaderboard, Period
from data import entries, games, rankings
from data.games import Kind, Result
from tests.bot.services.playing import actor, admin

ZONE = "America/Los_Angeles"
PLAYERS = range(1, 15)
HIDDEN = 3
GIVEN_UP = {Result.RESIGNED, Result.EXPIRED, Result.FORFEITED}


async def invent(database, chance, now):
    """Finished games, each with the servers in which it was played."""
    history, today = [], calendar.today(now, ZONE)
    async with database.transaction() as session:
        for user in PLAYERS:
            keen = chance.choice([0.2, 0.9])
            plans = [(Kind.DAILY, day) for day in range(today - 14, today + 2) if chance.random() < keen]
            plans += [
                (chance.choice([Kind.FREE] * 3 + [Kind.PRACTICE]), None) for _ in range(chance.choice([0, 3, 30]))
            ]
            for kind, day in plans:
                server = chance.choice([100, 100, 100, 100, 200])
                ended_at = now - timedelta(seconds=chance.randrange(3600 * 24 * chance.choice([1, 9, 45])))
                if day:
                    ended_at = min(now, calendar.at(day, ZONE) + timedelta(minutes=chance.randrange(24 * 60 + 30)))
                record = replace(lifecycle.new_game(actor(user, server), kind, "code", ended_at), day=day)
                await games.add(session, record)
                servers = {server, *chance.sample([100, 100, 200], 1)} if day else {server}
                for opened_in in servers if day else []:
                    await entries.enter(session, record.id, opened_in)
                result = chance.choice([Result.WON] * 9 + list(Result))
                record = lifecycle.ended(
                    record, result, ended_at, chance.choice([0, 0, 1, 20]) if result == "won" else None
                )
                await lifecycle.finish(session, record)
                history.append((record, servers))
    return history


def reckon(records, board, period, now, season_start):
    """Each player's points and wins."""
    today = now.astimezone(ZoneInfo(ZONE)).date()

    def in_period(record):
        if period in ("all", "season"):
            return period == "all" or record.ended_at >= season_start
        when = calendar.date_of(record.day) if record.day else record.ended_at.astimezone(ZoneInfo(ZONE)).date()
        key = {"today": lambda d: d, "week": lambda d: d.isocalendar()[:2], "month": lambda d: (d.year, d.month)}[
            period
        ]
        return key(when) == key(today) and when <= today

    by_player = defaultdict(list)
    for record in sorted(records, key=lambda record: record.ended_at):
        by_player[record.user_id].append(record)
    merits = {}
    for user, own in by_player.items():
        if board == "streak":
            results = {calendar.date_of(record.day): record.result for record in own if record.day}
            day, length = today if today in results else today - timedelta(1), 0
            while day in results and results[day] not in GIVEN_UP:
                day, length = day - timedelta(1), length + 1
            if length:
                merits[user] = (length, 0)
            continue
        if board == "form":
            own = [r for r in own if r.kind == "free" and now - r.ended_at <= timedelta(30)][-10:]
        else:
            own = [r for r in own if in_period(r) and (board == "best" or r.kind == "daily")]
        wins = [record.score for record in own if record.result == "won"]
        if own:
            merits[user] = (max(wins, default=0), bool(wins)) if board == "best" else (sum(wins), len(wins))
    return merits


@pytest.mark.parametrize("seed", range(4))
async def test_every_board_matches_a_plain_reckoning(services, clock, seed):
    chance = random.Random(seed)
    season_start = clock.now = datetime(2026, 3, 5, tzinfo=UTC) + timedelta(hours=chance.randrange(24 * 7))
    await services.admin.set_zone(admin(), ZONE)
    await services.admin.end_season(admin(), 1)
    await services.admin.set_hidden(admin(), HIDDEN, "Hidden", True)
    clock.advance(days=4)
    history = await invent(services.database, chance, clock.now)
    here = [record for record, servers in history if 100 in servers and record.kind != "practice"]
    counted = [record for record in here if record.user_id != HIDDEN]

    for board, period in product(Leaderboard, Period):
        merits = reckon(counted, board, period, clock.now, season_start)
        expected = [(1 + sum(m > merit for m in merits.values()), user, *merit) for user, merit in merits.items()]
        pages = [await services.standings.ranking(actor(7), board, period, number) for number in (0, 1)]
        listed = [s for page in pages[: pages[0].pages] for s in page.page.standings]
        assert [(s.place, s.user_id, s.points, s.wins) for s in listed] == sorted(expected), (board, period)
        assert pages[0].page.own == pages[1].page.own == next((s for s in listed if s.user_id == 7), None)

    for user in PLAYERS:
        everywhere = [record for record, _ in history if record.kind != "practice"]
        for asker, records in [(user, everywhere), (99, counted)]:
            own = [record for record in records if record.user_id == user]
            scores = [record.score for record in own if record.score is not None]
            stats = await services.standings.stats(actor(asker), user)
            figures = stats.figures
            assert (figures.games, figures.wins, figures.points) == (len(own), len(scores), sum(scores))
            assert figures.best == max(scores, default=None)
            assert stats.streak == reckon(own, "streak", None, clock.now, None).get(user, (0,))[0]
            days = {record.day for record in own if record.day and record.result not in GIVEN_UP}
            runs = "".join("x" if day in days else " " for day in range(120)).split()
            assert stats.longest_streak == max(map(len, runs), default=0)

    days = {record.day for record in here if record.day and record.result not in GIVEN_UP}
    last = calendar.today(clock.now, ZONE) - 1
    assert await rankings.server_streak(services.database.reports, 100, last) == next(
        n for n in range(99) if last - n not in days
    )
