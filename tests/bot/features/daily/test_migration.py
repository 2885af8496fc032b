"""What the upgrade to one streak for each player keeps."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from data import champions, open_database, periods
from data.champions import Champion, Honour
from data.periods import Period, Span
from data.rankings import membership, streaks

DUMP = Path(__file__).parents[3] / "data" / "formats" / "0013.sql"


async def upgraded(tmp_path, script):
    with closing(sqlite3.connect(path := tmp_path / "old.db")) as raw:
        raw.executescript(DUMP.read_text() + script)
    return await open_database(str(path))


def daily(user, day):
    return f"""
        INSERT INTO games (id, user_id, place_id, kind, code, deck, moves, revision, private, started_at, ended_at,
                result, score, day)
            SELECT {1000 * user + day}, {user}, 1, kind, code, deck, moves, 1, 1, 0, 0, 'won', 5, {day} FROM games
            WHERE day = 68;
    """


@pytest.mark.parametrize("hour", [3, 11, 15])
async def test_no_streak_gets_shorter(tmp_path, monkeypatch, hour):
    """Player 5's day was still open in a server, and is over in their own zone. Player 6 passed over a short day."""
    now = datetime(2026, 6, 10, hour, tzinfo=UTC)
    day = periods.today(now, "Etc/GMT+12")

    class Stopped(datetime):
        """A migration reads the machine's clock, and is imported anew each time that it runs."""

        @classmethod
        def now(cls, tz=None):
            return now

    script = f"""
        INSERT INTO servers (id, zone, public_channels, post_minute, season)
            VALUES (1, 'Etc/GMT+12', '', 540, 1), (2, 'Etc/GMT+12', '', 540, 1);
        INSERT INTO members (user_id, server_id, name, hidden) VALUES (5, 1, 'Five', 0), (6, 2, 'Six', 0);
        INSERT INTO reminders (user_id, zone, language, ignored) VALUES (5, 'Etc/GMT-14', 'en', 0);
        INSERT INTO short_days VALUES (2, {day - 1});
    """
    played = daily(5, day - 2), daily(5, day - 1), daily(6, day - 2), daily(6, day)
    with monkeypatch.context() as patch:
        patch.setattr("datetime.datetime", Stopped)
        database = await upgraded(tmp_path, script + "".join(played))
    found = [await streaks.of_player(database.reads, user, now) for user in (5, 6)]
    await database.close()
    assert [each.current.length for each in found] == [2, 2]


async def test_a_player_who_won_both_of_a_weeks_titles_keeps_both(tmp_path):
    server, user = 1456074443980800020, 1456074443980800024
    script = f"""
        INSERT INTO titles VALUES ({server}, 'week', 10, 75);
        INSERT INTO champions VALUES
            ({server}, 'week', 10, {user}, 'champion', 12), ({server}, 'week', 10, {user}, 'improved', 31);
    """
    database = await upgraded(tmp_path, script)
    title = await champions.title(database.reads, server, Span(Period.WEEK, 10))
    await database.close()
    assert set(title.winners) == {Champion(user, "One", 12, 2), Champion(user, "One", 31, 2, Honour.IMPROVED)}


async def test_a_stranger_whom_an_admin_once_hid_is_no_member_of_that_server(tmp_path):
    server, player = 1456074443980800020, 1456074443980800024
    script = f"""
        INSERT INTO members (user_id, server_id, name, hidden) VALUES (5, {server}, 'Five', 1), (6, {server}, 'Six', 0);
        UPDATE members SET hidden = 1 WHERE user_id = {player};
    """
    database = await upgraded(tmp_path, script)
    gone, hidden = await membership.gone(database.reads, server), await membership.hidden(database.reads, server)
    await database.close()
    assert (gone, hidden.keys()) == ({5, 6}, {5, player})
