import asyncio
import gzip
import re
from contextvars import Context
from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import select, text

from bot.core import calendar, lifecycle
from bot.core.preferences import PlayerSettings
from bot.core.refusals import Refusal
from bot.features.account.service.accounts import Accounts
from bot.features.account.service.export import Exports
from bot.features.admin.service.admin import Admin
from bot.features.champions.service import Champions
from bot.features.daily.service import Dailies
from bot.features.duels.service.duelling import Duelling
from bot.features.play.service import sharing
from bot.features.play.service.dealing import Dealing
from bot.features.play.service.playing import Playing
from bot.features.races.service.making import Making
from bot.features.races.service.racing import Racing
from bot.features.races.service.rules import Channel
from bot.features.rankings.service.rankings import Leaderboard, Rankings
from bot.features.reminders.service import Reminders
from bot.features.together.service import Voting
from data import champions, outbox, privacy, puzzles, race_wins, replacements, reviews, tallies, tutorials
from data.backends.statement import Statement, insertion
from data.champions import PASS_ON_TIMER
from data.columns import ID
from data.periods import Period, Span
from data.races import Repeat
from data.rankings import membership, strikes, tables
from data.schema import metadata
from data.shares import Share, Shared
from engine import Cell, deal
from tests.bot.conftest import DAY, stock_dailies
from tests.bot.playing import actor, admin, exported, run_timers, seen, win_daily
from tests.loopback import eventually
from tests.process.marks import postgres_only

USER = 987654321987
ME = actor(USER)
E4 = Cell.parse("E4")


@pytest.fixture
async def duel_id(services):
    """With games of the player's, and duels at each stage."""
    await stock_dailies(services.database)
    daily = await win_daily(services, ME)
    await reviews.add(services.database.writes, daily.record.id, "{}")
    await services[Playing].resign(ME, await services[Dealing].play(ME), sure=True)
    await services[Dealing].play(ME)
    await services[PlayerSettings].change(ME, theme="town")
    await services[Admin].set_hidden(admin(), USER, ME.name, True)
    await services[Duelling].challenge(ME, None, "en")
    await services[Duelling].challenge(actor(3), (USER, ME.name), "en")
    match, _ = await services[Duelling].challenge(actor(2), None, "en")
    match = await services[Duelling].accept(ME, match.duel.id)
    await services[Playing].resign(actor(2), await services[Duelling].board(actor(2), match), sure=True)
    return match.duel.id


@pytest.fixture
async def everywhere(services, clock, duel_id, monkeypatch):
    """With a row about the player in every table that can hold one."""
    writes, other = services.database.writes, actor(2)
    game = seen(services, ME, await services[Playing].place(ME, await services[Dealing].play(ME), E4))
    await services.sightings.save()
    await reviews.add(writes, game.record.id, "{}", reviews.Accuracy(90, 20, "weights"))
    async with services.database.transaction() as session:
        await reviews.enqueue(session, game.record, clock())
    await replacements.add(writes, replacements.Replacement(game.record.id, "other", (), False))
    await sharing.claim(services.database, USER, Share(game.record.id, Shared.RESULT, 1), clock())
    await services[Duelling].accept(other, (await services[Duelling].challenge(ME, (2, other.name), "en"))[0].duel.id)
    await services[Duelling].challenge(ME, (4, "Player 4"), "en")
    race, _ = await services[Making].make(ME, Channel("en", can_post=True), 1, 10)
    await services[Racing].join(other, race.id)
    await services[Racing].start(ME, race.id)
    raced = await services[Racing].play(ME, race.id)
    await services[Playing].resign(ME, raced, sure=True)
    await strikes.strike(writes, 100, raced.record.id)
    await race_wins.put(writes, race.id, [USER], [])
    await services[Voting].vote(ME, (await services[Voting].open(ME, "en", None)).id, 0, E4)
    puzzle = {"board": game.game.board, "cards": game.record.deck[1:2], "solutions": ((E4,),)}
    await puzzles.put(writes, puzzles.PuzzleRecord(user_id=USER, progress=puzzles.Progress(), id=1, **puzzle))
    await tutorials.finish(writes, USER)
    monkeypatch.setattr(tallies, "_COUNTED_AFRESH", 0)
    await tallies.of_player(services.database, USER)
    await services[Reminders].set_hour(ME, "en", 9)
    await champions.add(writes, 100, Span(Period.MONTH, 2), [champions.Champion(USER, ME.name, 20, 3)])
    await champions.hold(writes, champions.Holder(100, USER, 7))
    await membership.set_checked(writes, 100, USER, clock())
    await writes.run(insertion(tables.excused_days), user_id=USER, server_id=0, day=DAY - 1, cause="upgrade")
    night = (clock() + timedelta(hours=1), Repeat.WEEKLY)
    await services[Making].make(replace(ME, manages_server=True), Channel("en", can_post=True), 2, 10, *night)


async def rows_of(database, name):
    return await database.reads.run(Statement(select(metadata.tables[name])))


async def tables_that_mention_me(database):
    dumps = {name: await rows_of(database, name) for name in metadata.tables}
    return {name for name, rows in dumps.items() if str(USER) in str([tuple(row) for row in rows])}


def test_every_table_is_either_exported_or_holds_nothing_about_a_player():
    assert set(metadata.tables) - {table.name for table in privacy.ABOUT_A_PLAYER} == {
        "facts",
        "dailies",
        "servers",
        "seasons",
        "day_scores",
        "claims",
        "race_rounds",
        "day_tables",
        "titles",
        "past_zones",
    }


def test_every_column_that_could_name_a_player_is_exported_and_erased():
    """A new ID column is a player's, and belongs in its table's `info`, unless it is added here."""
    places = ("server", "channel", "post_channel", "parent", "direct", "place", "venue", "message", "subject")
    others = ("role", "ping_role", "champion_role", "game", "casual", "duel", "race", "series", "vote_game", "puzzle")
    things = {"id", "part", "lease", *(f"{thing}_id" for thing in places + others)}
    for table in metadata.tables.values():
        shared = table.info.get("players", {})
        ids = {c.name for c in table.c if c.type is ID or c.name.endswith(("_id", "_ids", "_by"))}
        assert ids - things <= {"user_id", *shared}, table.name
        names = {c.name for c in table.c if c.name.endswith("name")} - set(shared.values())
        assert not names or "user_id" in table.c or table.name == "facts", table.name


async def test_every_stored_row_that_mentions_a_player_is_in_the_export(services, everywhere):
    export = await exported(services, ME)
    for name in metadata.tables:
        stored = [row for row in await rows_of(services.database, name) if str(USER) in str(tuple(row))]
        assert len([row for row in export.get(name, ()) if str(USER) in str(row)]) == len(stored), name
    assert {timer["kind"] for timer in export["timers"]} >= {"reminder", PASS_ON_TIMER.kind}


async def test_an_export_has_everything_but_sealed_deals(services, clock, duel_id):
    export = await exported(services, ME)
    counts = {
        name: len(export[name]) for name in ("games", "entries", "reviews", "duels", "players", "members", "seats")
    }
    assert counts == {"games": 4, "entries": 2, "reviews": 1, "duels": 3, "players": 1, "members": 1, "seats": 1}
    assert [(g["kind"], g["result"]) for g in export["games"] if "code" in g or "deck" in g] == [("free", "resigned")]
    [finished_duel] = (await exported(services, actor(2)))["games"]
    assert finished_duel["sealed"]
    clock.advance(days=2)
    await run_timers(services)
    export = await exported(services, ME)
    assert [(g["kind"], g["result"]) for g in export["games"] if "deck" not in g] == [("free", None)]


async def test_an_export_has_every_table_and_no_deal_of_an_open_race_or_vote(services, everywhere):
    export = await exported(services, ME)
    assert [table.name for table in privacy.ABOUT_A_PLAYER if not export[table.name]] == ["spent_attempts"]
    [round_], [vote] = [await rows_of(services.database, name) for name in ("race_rounds", "vote_games")]
    for code in (round_.code, vote.code):
        assert code not in str(export)
        assert " ".join(map(str, deal(code)[:8])) not in str(export)


async def test_an_export_has_no_puzzles_answer_no_token_and_no_other_player(services, everywhere):
    export = await exported(services, ME)
    [puzzle] = export["puzzles"]
    assert puzzle["cards"]
    assert "E4" not in puzzle.values()
    assert not [row for row in export["outbox"] if "token" in row]
    rows = [row for table in privacy.ABOUT_A_PLAYER for row in export[table.name]]
    people = ("user_id", "challenger_id", "opponent_id", "maker_id", "starter_id")
    assert {row[column] for row in rows for column in people if column in row} == {str(USER)}
    assert set(re.findall(r"Player \d+", str(export))) == {ME.name}
    assert all(("challenger_opened" in duel) != ("opponent_opened" in duel) for duel in export["duels"])


async def test_deletion_keeps_only_the_attempt_and_only_while_the_daily_is_open(services, clock, everywhere):
    await services[Accounts].delete(ME)
    assert await membership.hidden(services.database.reads, 100) == {USER: ""}
    [holder] = await champions.held_by(services.database.reads, USER)
    assert holder.erased, "only so that the role can be taken back"
    await champions.release(services.database.writes, holder)
    assert await tables_that_mention_me(services.database) == {"spent_attempts", "members"}
    for name in ("reviews", "accuracies", "review_backlog", "replacements", "shares"):
        assert await rows_of(services.database, name) == []
    with pytest.raises(Refusal, match="ATTEMPT_SPENT"):
        await services[Dailies].open(actor(USER, 200))
    await services[Accounts].delete(ME)
    clock.now = calendar.unsealed_at(DAY)
    await run_timers(services)
    assert await tables_that_mention_me(services.database) == {"members"}
    await services[Admin].set_hidden(admin(), USER, "", False)
    assert "members" not in await tables_that_mention_me(services.database)


async def test_the_other_side_of_a_duel_keeps_their_game(services, duel_id):
    await services[Accounts].delete(ME)
    match = await services[Duelling].match(duel_id)
    assert (match.over, match.winner_id, match.duel.opponent_name) == (True, None, None)
    assert (await services[Rankings].ranking(actor(2), Leaderboard.BEST, Period.ALL)).page.own.games == 1
    await services[Accounts].delete(actor(2))
    with pytest.raises(Refusal, match="DUEL_GONE"):
        await services[Duelling].match(duel_id)


async def test_an_export_is_packed_when_it_must_be_and_says_when_that_is_not_enough(services, duel_id):
    plain = await services[Exports].export(ME)
    assert await services[Exports].export(ME, limit=len(plain.data)) == plain
    for limit in (len(plain.data) - 1, len(plain.data) // 2):
        packed = await services[Exports].export(ME, limit=limit)
        assert (packed.name, gzip.decompress(packed.data)) == ("foursquare.json.gz", plain.data)
    with pytest.raises(Refusal, match="EXPORT_TOO_LARGE"):
        await services[Exports].export(ME, limit=len(packed.data) - 1)
    first, second = await asyncio.gather(*(services[Exports].export(ME) for _ in range(2)), return_exceptions=True)
    assert (first, second.reason.name) == (plain, "EXPORT_UNDER_WAY")


async def test_an_export_of_many_pages_has_each_game_once_in_the_order_of_their_ends(services, clock, monkeypatch):
    monkeypatch.setattr(privacy, "_PAGE", 2)
    ids = []
    for minutes in (1, 1, 0, 0, 1, 1, 1):
        clock.advance(minutes=minutes)
        ids.append((await services[Playing].resign(ME, await services[Dealing].play(ME), sure=True)).record.id)
    going = await services[Dealing].practise(ME, "unfinished")
    export = await exported(services, ME)
    *ended, last = export["games"]
    assert (sorted(int(game["id"]) for game in ended), int(last["id"])) == (sorted(ids), going.record.id)
    assert [game["ended_at"] for game in ended] == sorted(game["ended_at"] for game in ended)
    assert sorted(int(entry["game_id"]) for entry in export["entries"]) == sorted(ids)


async def test_a_tap_on_an_old_board_during_a_deletion_finds_the_game_gone(services, monkeypatch):
    old = await services[Dealing].play(ME)
    await services[Dealing].practise(ME, "other")
    reopen = lifecycle.reopen

    async def after_a_deletion(*arguments):
        await services[Accounts].delete(ME)
        return await reopen(*arguments)

    monkeypatch.setattr(lifecycle, "reopen", after_a_deletion)
    with pytest.raises(Refusal, match="GAME_GONE"):
        await services[Playing].clicked(ME, old.record.id, 0)
    seen(services, ME, old)
    await services.sightings.save()
    assert await tables_that_mention_me(services.database) == set()


@postgres_only
async def test_a_deletion_does_not_deadlock_with_a_seasons_title_passing_on(services, monkeypatch):
    """The deletion takes the season's message and then the title. Passing a title on takes them in the other order."""
    database, erase, passing = services.database, privacy.erase, []
    await champions.add(database.writes, 100, Span(Period.SEASON, 1), [champions.Champion(USER, ME.name, 20, 3)])
    await outbox.expect(database.writes, champions.SEASON_MESSAGE.of(100, 1), 11)
    waiting = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"

    async def once_the_other_waits(session, user_id):
        passing.append(asyncio.create_task(services[Champions].pass_on(100, USER, None), context=Context()))
        await eventually(lambda: passing[0].done() or database.reads.run(Statement(text(waiting))))
        await erase(session, user_id)

    monkeypatch.setattr(privacy, "erase", once_the_other_waits)
    await services[Accounts].delete(ME)
    await passing[0]
    assert await tables_that_mention_me(database) == set()
