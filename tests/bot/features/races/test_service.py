import asyncio
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.core.refusals import Reason, Refusal
from bot.core.restores import RESTORED, LostTime
from bot.core.sealing import is_sealed
from bot.features.account.service.accounts import Accounts
from bot.features.admin.service.admin import Admin
from bot.features.play.service.dealing import Dealing
from bot.features.play.service.playing import Playing
from bot.features.races.service.best_games import BestGames
from bot.features.races.service.making import Making
from bot.features.races.service.races import Races
from bot.features.races.service.racing import Racing
from bot.features.races.service.rules import Channel
from bot.features.races.service.sheet import RaceReason
from bot.features.rankings.service.rankings import Leaderboard, Rankings
from data import games, race_rounds, race_wins, races
from data.games import Result
from data.periods import Period
from data.races import RaceStage
from tests.bot.playing import actor, admin, exported, play, run_timers
from tests.samples import WINS, played, shortest

# With no post to wait for, a round's clock starts at once.
CHANNEL = Channel("en", can_post=False)
WON, LAST_CARD = shortest("won"), next(win for win in WINS if win["score"] == 0)
ADA, BO, CY, DI = (actor(n) for n in range(1, 5))


async def started(services, *racers, rounds=1):
    race, _ = await services[Making].make(racers[0], CHANNEL, rounds, 10)
    for racer in racers[1:]:
        services.clock.advance(milliseconds=1)
        await services[Racing].join(racer, race.id)
    await services[Racing].start(racers[0], race.id)
    return race.id


async def finish(services, at, race_id, record=None, seconds=0):
    """Play the recorded game, or resign."""
    turn = await services[Racing].play(at, race_id)
    services.clock.advance(seconds=seconds)
    if record is None:
        return await services[Playing].resign(at, turn, sure=True)
    return await play(services, at, turn, played(record).moves)


async def ranks(services, race_id):
    sheet = await services[Races].sheet(race_id)
    return [(s.rank, s.racer.user_id, s.points) for s in sheet.standings(1, sheet.race.round)]


async def refused(work):
    with pytest.raises(Refusal) as refusal:
        await work
    return refusal.value.reason


async def test_points_decide_then_wins_then_time_and_equals_share_a_rank(services, deals):
    deals += [WON["code"], LAST_CARD["code"]]
    idle = actor(5)
    race_id = await started(services, ADA, BO, CY, DI, idle, rounds=2)
    for at, seconds in ((ADA, 30), (BO, 90), (CY, 30), (DI, 20)):
        await finish(services, at, race_id, WON, seconds)
    services.clock.advance(minutes=10)
    await finish(services, BO, race_id, LAST_CARD)
    for at in (ADA, CY, DI):
        await finish(services, at, race_id)
    score = WON["score"]
    assert await ranks(services, race_id) == [(1, 2, score), (2, 4, score), (3, 1, score), (3, 3, score), (5, 5, 0)]
    sheet = await services[Races].sheet(race_id)
    assert sheet.race.stage is RaceStage.OVER, "nobody waits for who sat out a round"
    assert sheet.best(1)[0].user_id == DI.user_id
    ranked = (await services[Rankings].ranking(BO, Leaderboard.BEST, Period.ALL)).page.standings
    assert {row.user_id for row in ranked} == {1, 2, 3, 4}


async def test_a_latecomer_is_waited_for_and_so_is_anyone_who_has_a_game_going(services):
    race_id = await started(services, ADA, BO, rounds=3)
    await services[Racing].join(CY, race_id)
    await finish(services, ADA, race_id)
    services.clock.advance(minutes=10)
    assert [racer.user_id for racer in (await services[Races].sheet(race_id)).awaited] == [1, 3]
    await services[Racing].play(BO, race_id)
    for at in (ADA, CY):
        await finish(services, at, race_id)
    assert (await services[Races].current(race_id)).round == 2
    await finish(services, BO, race_id)
    assert (await services[Races].current(race_id)).round == 3


async def test_overlapping_taps_make_one_lobby_one_round_and_one_game(services):
    made = await asyncio.gather(*(services[Making].make(at, CHANNEL, 2, 10) for at in (ADA, BO)))
    [race_id] = {race.id for race, _ in made}
    await asyncio.gather(*(services[Racing].start(admin(), race_id) for _ in range(3)))
    turns = await asyncio.gather(*(services[Racing].play(at, race_id) for at in (ADA, ADA, BO)))
    assert turns[0].record.id == turns[1].record.id
    assert turns[0].record.deck == turns[2].record.deck
    await asyncio.gather(
        *(services[Playing].resign(at, turn, sure=True) for at, turn in zip((ADA, BO), turns[1:], strict=True))
    )
    rounds = await race_rounds.of_race(services.database.reads, race_id)
    assert [bool(round_.closed_at) for round_ in rounds] == [True, False]
    assert rounds[0].code != rounds[1].code


@pytest.mark.parametrize(("early", "result"), [(1, Result.WON), (0, Result.EXPIRED)])
async def test_a_last_move_counts_until_the_deadline(services, clock, deals, early, result):
    deals.append(WON["code"])
    race_id, (*moves, last) = await started(services, ADA, BO), played(WON).moves
    record = (await play(services, ADA, await services[Racing].play(ADA, race_id), moves)).record
    clock.advance(minutes=10, milliseconds=-early)
    turn = await services[Playing].clicked(ADA, record.id, record.revision)
    assert (await services[Playing].place(ADA, turn, last)).record.result is result
    clock.advance(milliseconds=early)
    assert (await ranks(services, race_id))[0] == (1, 1, WON["score"] if early else 0)


async def test_a_last_move_that_comes_after_the_closing_counts_for_nothing(services, clock, deals):
    deals.append(WON["code"])
    race_id, (*moves, last) = await started(services, ADA, BO, rounds=2), played(WON).moves
    turn = await play(services, ADA, await services[Racing].play(ADA, race_id), moves)
    clock.advance(minutes=10)
    closed = await asyncio.gather(services[Races].current(race_id), services[Races].current(race_id))
    assert [race.round for race in closed] == [2, 2]
    assert (await services[Playing].place(ADA, turn, last)).record.result is Result.EXPIRED
    assert (await ranks(services, race_id))[0] == (1, 1, 0)


async def test_a_last_move_that_was_tapped_in_time_and_is_stored_before_the_closing_counts(services, clock, deals):
    deals.append(WON["code"])
    race_id, (*moves, last) = await started(services, ADA, BO, rounds=2), played(WON).moves
    turn = await play(services, ADA, await services[Racing].play(ADA, race_id), moves)
    clock.advance(minutes=10)
    assert (await services[Playing].place(ADA, turn, last)).record.result is Result.WON
    assert (await ranks(services, race_id))[0] == (1, 1, WON["score"])


async def test_time_separates_winners_only(services, deals):
    deals.append(WON["code"])
    race_id = await started(services, ADA, BO, CY, DI)
    for at, record, seconds in ((ADA, None, 0), (BO, None, 90), (CY, WON, 60), (DI, WON, 30)):
        await finish(services, at, race_id, record, seconds)
    assert await ranks(services, race_id) == [(1, 4, WON["score"]), (2, 3, WON["score"]), (3, 1, 0), (3, 2, 0)]


async def test_downtime_closes_one_round_and_gives_the_next_its_full_time(services, clock):
    race_id = await started(services, ADA, BO, rounds=3)
    record = (await services[Racing].play(ADA, race_id)).record
    clock.advance(days=2)
    assert (await services[Playing].owned(ADA, record.id)).result is Result.EXPIRED
    race = await services[Races].current(race_id)
    assert (race.round, race.due_at) == (2, clock() + timedelta(minutes=10))
    clock.advance(minutes=10)
    await finish(services, ADA, race_id)
    assert (await services[Races].current(race_id)).is_open, "after a round that all sat out, all are waited for"


async def test_the_deal_is_sealed_until_the_round_closes_whoever_has_finished(services, clock, deals):
    deals.append(WON["code"])
    race_id = await started(services, ADA, BO, CY)
    assert await is_sealed(services, services.database.reads, WON["code"], clock())
    other = (await finish(services, CY, race_id)).record
    record = (await finish(services, ADA, race_id, WON)).record
    assert await refused(services[BestGames].of_round(ADA, race_id, 1)) is Reason.SEALED
    assert await refused(services[Dealing].retry(ADA, record, 0)) is Reason.SEALED
    export = await exported(services, ADA)
    assert [len(export[table]) for table in ("races", "racers", "race_games")] == [1, 1, 1]
    assert WON["code"] not in str(export) + repr(await services[Races].sheet(race_id))
    assert WON["deck"] not in str(export)
    clock.advance(minutes=10)
    assert (await services[BestGames].by_id(ADA, record.id)).record == record
    assert await refused(services[BestGames].by_id(ADA, other.id)) is Reason.GAME_GONE
    assert WON["code"] in str(await exported(services, ADA))


async def test_a_deletion_leaves_the_rest_playing_and_gives_no_second_go(services):
    race_id = await started(services, ADA, BO, CY, rounds=2)
    await services[Racing].play(ADA, race_id)
    await services[Accounts].delete(ADA)
    assert (await services[Races].current(race_id)).maker_id == BO.user_id
    assert await refused(services[Racing].play(ADA, race_id)) is RaceReason.ROUND_SPENT
    assert not any(rows for rows in (await exported(services, ADA)).values() if isinstance(rows, list))

    await finish(services, BO, race_id)
    await services[Accounts].delete(CY)
    sheet = await services[Races].sheet(race_id)
    assert (sheet.race.round, [round_.spent for round_ in sheet.rounds]) == (2, ["", ""])
    await services[Accounts].delete(BO)
    race = await services[Races].current(race_id)
    assert (race.stage, race.maker_id) == (RaceStage.CALLED_OFF, None)


async def test_a_race_game_goes_beside_others_and_counts_where_the_race_is(services):
    race_id, elsewhere = await started(services, ADA, BO), actor(1, server=200)
    free = await services[Dealing].play(ADA)
    assert (await services[Racing].play(elsewhere, race_id)).record.server_id == 100
    assert await games.get(services.database.reads, free.record.id) == free.record
    assert await refused(services[Racing].join(actor(3, server=200), race_id)) is RaceReason.NOT_YOUR_RACE
    assert await refused(services[Racing].join(replace(actor(3), channel_id=1), race_id)) is RaceReason.RACE_ELSEWHERE
    assert await refused(services[Racing].call_off(admin(200), race_id)) is RaceReason.NOT_YOUR_RACE


async def test_the_limits_count_only_what_is_open(services, clock):
    for rounds, minutes in ((0, 10), (6, 10), (1, 1), (1, 10081)):
        assert await refused(services[Making].make(ADA, CHANNEL, rounds, minutes)) is RaceReason.RACE_LIMITS
    for channel in range(1, 6):
        await services[Making].make(replace(ADA, channel_id=channel), CHANNEL, 1, 10)
    assert await refused(services[Making].make(ADA, CHANNEL, 1, 10)) is RaceReason.TOO_MANY_RACES
    clock.advance(hours=1)
    league, _ = await services[Making].make(ADA, CHANNEL, 5, 10080)
    assert league.due_at == clock() + timedelta(weeks=1)


async def test_a_round_that_was_timed_by_a_clock_far_ahead_still_closes(services, clock):
    clock.advance(days=365)
    race_id = await started(services, ADA, BO)
    record = (await services[Racing].play(ADA, race_id)).record
    await run_timers(services, "race deadline")
    clock.advance(days=-365)
    for minutes in (0, 10):
        clock.advance(minutes=minutes)
        await run_timers(services, "race deadline")
    assert (await races.get(services.database.reads, race_id)).stage is RaceStage.OVER
    assert (await games.get(services.database.reads, record.id)).result is Result.EXPIRED


async def test_one_member_cannot_fill_a_channel_with_races(services, clock):
    def make(at, days):
        return services[Making].make(at, Channel("en", can_post=True), 1, 10, clock() + timedelta(days=days))

    for at, days in ((ADA, 27), (ADA, 28)):
        await make(at, days)
    assert await refused(make(ADA, 29)) is RaceReason.TOO_MANY_HERE
    for at, days in ((BO, 1), (BO, 2), (CY, 3)):
        await make(at, days)
    assert await refused(make(DI, 4)) is RaceReason.CHANNEL_FULL_OF_RACES


async def test_once_a_rival_has_won_only_an_admin_of_the_server_calls_a_race_off(services, deals):
    deals.append(WON["code"])
    race_id = await started(services, ADA, BO, CY, DI)
    await finish(services, ADA, race_id, WON)
    await finish(services, DI, race_id)
    assert (await services[Racing].call_off(ADA, race_id)).is_open, "the maker is still asked"
    await finish(services, BO, race_id, WON)
    for racer, reason in ((ADA, RaceReason.RIVAL_HAS_WON), (CY, RaceReason.NOT_THE_MAKER)):
        for at in (racer, replace(racer, server_id=200, manages_server=True)):
            assert await refused(services[Racing].call_off(at, race_id, sure=True)) is reason
    assert (await services[Racing].call_off(admin(), race_id, sure=True)).stage is RaceStage.CALLED_OFF


async def test_the_wins_that_are_counted_are_those_of_the_standings(services, deals):
    async def wins():
        await run_timers(services, "race winners")
        return [(await race_wins.of_player(services.database.reads, at.user_id)).races for at in (ADA, BO, CY)]

    for seconds in ((30, 20), (20, 20)):
        deals.append(WON["code"])
        race_id, before = await started(services, ADA, BO, CY), await wins()
        for at, took in zip((ADA, BO), seconds, strict=True):
            await finish(services, at, race_id, WON, took)
        assert await wins() == before, "a race that is going has no winner"
        await finish(services, CY, race_id)
    assert await wins() == [1, 2, 0]
    await services[Admin].set_hidden(admin(), BO.user_id, "Bo", True)
    assert await wins() == [2, 0, 0]


@pytest.mark.parametrize(("minutes", "played", "goes_on"), [(5, set(), True), (5, None, False), (10, set(), False)])
async def test_a_restore_ends_a_round_that_was_seen_or_ran_out(services, clock, minutes, played, goes_on):
    race_id = await started(services, ADA, BO, rounds=2)
    async with services.database.transaction() as session:
        await services.announce(RESTORED, session, LostTime(clock(), clock() + timedelta(minutes=minutes), played))
    assert (await services[Races].current(race_id)).is_open == goes_on


@pytest.mark.parametrize("deed", ["sheet_for", "join", "leave", "start", "call_off", "play"])
async def test_an_admin_of_another_server_can_do_nothing_with_a_race(services, deed):
    race_id = await started(services, ADA, BO)
    service = services[Races if deed == "sheet_for" else Racing]
    assert await refused(getattr(service, deed)(admin(200), race_id)) is RaceReason.NOT_YOUR_RACE
