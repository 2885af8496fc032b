import asyncio
import contextvars
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.core.refusals import Refusal
from bot.core.restores import RESTORED, LostTime
from bot.features.account.service.accounts import Accounts
from bot.features.duels.service.duelling import MAX_OPEN, MAX_PINGED_IN_AN_HOUR, Announce, Duelling
from bot.features.play.service.dealing import Dealing
from bot.features.play.service.playing import Playing
from bot.features.rankings.service.rankings import Leaderboard, Rankings
from bot.features.stats.service import Profiles
from data import duel_pings, duels, outbox
from data.duels import DUEL_NOTICE, DuelStage
from data.games import Result
from data.outbox import NO_CHANNEL
from data.periods import Period
from tests.bot.playing import actor, exported, play, run_timers, seen
from tests.samples import WINS, played

WIN_WITH_0 = next(record for record in WINS if record["score"] == 0)


async def challenged(services, opponent=None):
    match, _ = await services[Duelling].challenge(actor(1), opponent and (opponent, "Rival"), "en")
    return match.duel.id


async def finish(services, user, duel_id, cells=()):
    turn = await services[Duelling].board(actor(user), await services[Duelling].match(duel_id))
    await (
        play(services, actor(user), turn, cells) if cells else services[Playing].resign(actor(user), turn, sure=True)
    )


async def best(services):
    return [s.user_id for s in (await services[Rankings].ranking(actor(), Leaderboard.BEST, Period.ALL)).page.standings]


async def test_simultaneous_acceptances_start_one_duel(services):
    duel_id = await challenged(services)
    matches = await asyncio.gather(*(services[Duelling].accept(actor(user), duel_id) for user in (2, 3, 4, 2)))
    assert len({(match.duel.opponent_id, match.challenger.id, match.opponent.id) for match in matches}) == 1
    assert matches[0].challenger.deck == matches[0].opponent.deck


async def test_a_win_with_0_beats_a_loss_and_counts_only_when_both_have_finished(services, deals):
    deals.append(WIN_WITH_0["code"])
    duel_id = await challenged(services, 2)
    await services[Duelling].accept(actor(2), duel_id)
    await finish(services, 2, duel_id, played(WIN_WITH_0).moves)
    assert await best(services) == []
    assert (await services[Profiles].stats(actor(1), 1)).rivalries == []
    with pytest.raises(Refusal, match="SEALED"):
        await services[Dealing].practise(actor(2), WIN_WITH_0["code"], None)
    await finish(services, 1, duel_id)
    assert (await services[Duelling].match(duel_id)).winner_id == 2
    assert await best(services) == [2, 1]
    for whose in (1, 2):
        [record] = (await services[Profiles].stats(actor(1), whose)).rivalries
        assert (record.user_id, record.name, record.wins, record.draws, record.losses) == (2, "Player 2", 0, 0, 1)
    assert (await services[Profiles].stats(actor(1, 200), 2)).rivalries == []


async def test_both_finishing_at_once_is_counted_and_two_losses_draw(services):
    duel_id = await challenged(services)
    await services[Duelling].accept(actor(2), duel_id)
    await asyncio.gather(finish(services, 1, duel_id), finish(services, 2, duel_id))
    match = await services[Duelling].match(duel_id)
    assert (match.over, match.winner_id) == (True, None)
    assert await best(services) == [1, 2]


async def test_a_challenge_and_a_duel_each_last_a_day(services, clock):
    ignored, accepted = await challenged(services, 2), await challenged(services)
    clock.advance(hours=23)
    match = await services[Duelling].accept(actor(2), accepted)
    for user in (1, 2):
        seen(services, actor(user), await services[Duelling].board(actor(user), match))
    await services.sightings.save()
    clock.advance(hours=1)
    assert (await services[Duelling].accept(actor(2), ignored)).duel.stage is DuelStage.LAPSED
    assert not (await services[Duelling].match(accepted)).over
    clock.advance(hours=23)
    match = await services[Duelling].match(accepted)
    assert (match.challenger.result, match.opponent.result) == (Result.EXPIRED, Result.EXPIRED)


@pytest.mark.parametrize("hours", [23, 24])
async def test_a_restore_ends_a_duel_that_ran_out_in_the_lost_time_without_a_winner(services, clock, deals, hours):
    deals.append(WIN_WITH_0["code"])
    duel_id = await challenged(services, 2)
    await services[Duelling].accept(actor(2), duel_id)
    await finish(services, 2, duel_id, played(WIN_WITH_0).moves)
    async with services.database.transaction() as session:
        await services.announce(RESTORED, session, LostTime(clock(), clock() + timedelta(hours=hours), set()))
    match = await services[Duelling].match(duel_id)
    assert (match.over, match.winner_id, await best(services)) == (
        (True, None, [2]) if hours == 24 else (False, None, [])
    )


async def test_only_so_many_may_be_open(services):
    duel_ids = [await challenged(services, 2 + n) for n in range(MAX_OPEN)]
    await services[Duelling].accept(actor(2), duel_ids[0])
    with pytest.raises(Refusal, match="TOO_MANY_DUELS"):
        await challenged(services)
    await services[Duelling].call_off(actor(1), duel_ids[1])
    assert await challenged(services)


async def test_someone_with_too_many_duels_open_cannot_accept_another(services):
    for opponent in range(10, 10 + MAX_OPEN):
        await services[Duelling].challenge(actor(2), (opponent, "Rival"), "en")
    with pytest.raises(Refusal, match="TOO_MANY_DUELS"):
        await services[Duelling].accept(actor(2), await challenged(services, 2))


async def test_a_bystander_cannot_decline_a_challenge(services):
    with pytest.raises(Refusal, match="NOT_YOUR_DUEL"):
        await services[Duelling].call_off(actor(3), await challenged(services, 2))


async def test_a_second_challenge_between_two_players_is_the_first_one(services):
    duel_id = await challenged(services, 2)
    match, announce = await services[Duelling].challenge(actor(2), (1, "Player 1"), "en")
    assert (match.duel.id, announce) == (duel_id, Announce.AGAIN)


async def announced(services, server=100, challenger=1):
    match, announce = await services[Duelling].challenge(actor(challenger, server), (2, "Rival"), "en")
    return match.duel.id, announce


async def test_a_game_never_opened_counts_nowhere_and_the_other_still_does(services, clock, deals):
    deals.append(WIN_WITH_0["code"])
    duel_id = await challenged(services, 2)
    await services[Duelling].accept(actor(2), duel_id)
    await finish(services, 2, duel_id, played(WIN_WITH_0).moves)
    clock.advance(hours=24)
    await run_timers(services)
    match = await services[Duelling].match(duel_id)
    assert (match.over, match.challenger, match.winner_id) == (True, None, None)
    assert await best(services) == [2]
    for user, count in ((1, 0), (2, 1)):
        stats = await services[Profiles].stats(actor(user), user)
        assert (stats.tally.games, list(stats.rivalries)) == (count, [])


async def test_a_game_that_was_only_looked_at_is_a_loss_unless_its_board_never_arrived(services, clock):
    match = await services[Duelling].accept(actor(2), await challenged(services, 2))
    seen(services, actor(1), await services[Duelling].board(actor(1), match))
    await services[Duelling].board(actor(2), match)
    await services.sightings.save()
    clock.advance(hours=24)
    await run_timers(services)
    assert [(await services[Profiles].stats(actor(user), user)).tally.games for user in (1, 2)] == [1, 0]


async def test_a_decline_bars_that_challenger_everywhere_for_a_day(services, clock):
    duel_id, _ = await announced(services)
    clock.advance(hours=20)
    await services[Duelling].call_off(actor(2), duel_id)
    clock.advance(hours=23, minutes=59)
    for server in (100, 200):
        with pytest.raises(Refusal, match="DECLINED"):
            await announced(services, server)
    assert (await announced(services, challenger=3))[1] is Announce.WITH_PING
    clock.advance(minutes=1)
    assert (await announced(services))[1] is Announce.WITH_PING


@pytest.mark.parametrize("trick", ["withdraw", "another server", "delete"])
async def test_no_trick_gets_a_second_ping_in_a_day(services, clock, trick):
    duel_id, first = await announced(services)
    if trick == "withdraw":
        await services[Duelling].call_off(actor(1), duel_id)
    if trick == "delete":
        await services[Duelling].call_off(actor(2), duel_id)
        await services[Accounts].delete(actor(1))
        assert not (await exported(services, actor(1)))["duel_pings"]
    _, second = await announced(services, 200 if trick == "another server" else 100)
    clock.advance(hours=24)
    _, next_day = await announced(services)
    assert (first, second, next_day) == (Announce.WITH_PING, Announce.WITHOUT_PING, Announce.WITH_PING)
    await duel_pings.expire(services.database.writes, clock())
    assert len((await exported(services, actor(2)))["duel_pings"]) == 1


async def withdrawn(services, opponent, challenger=1, server=100):
    at = actor(challenger, server)
    match, announce = await services[Duelling].challenge(at, (opponent, "Rival"), "en")
    await services[Duelling].call_off(at, match.duel.id)
    return announce is Announce.WITH_PING


async def test_one_player_pings_only_a_few_people_in_an_hour(services, clock):
    assert sum([await withdrawn(services, opponent) for opponent in range(10, 25)]) == MAX_PINGED_IN_AN_HOUR
    assert not await withdrawn(services, 30, server=200)
    assert await withdrawn(services, 31, challenger=2)
    await services[Accounts].delete(actor(1))
    clock.advance(minutes=59)
    assert not await withdrawn(services, 32), "deleting one's data lifts no limit"
    assert await withdrawn(services, 33, challenger=2, server=200)
    clock.advance(minutes=1)
    assert await withdrawn(services, 34)


async def test_a_decline_is_forgotten_once_the_two_play_again(services):
    await services[Duelling].call_off(actor(2), await challenged(services, 2))
    match, _ = await services[Duelling].challenge(actor(2), (1, "Player 1"), "en")
    await services[Duelling].accept(actor(1), match.duel.id)
    assert (await announced(services))[1] is Announce.WITH_PING


async def test_an_accepted_or_undelivered_challenge_uses_up_no_ping(services):
    await services[Duelling].take_back((await announced(services))[0])
    duel_id, after_undelivered = await announced(services)
    await services[Duelling].accept(actor(2), duel_id)
    assert after_undelivered is (await announced(services))[1] is Announce.WITH_PING


async def test_a_challenge_is_accepted_and_a_rematch_asked_only_where_it_was_made(services):
    duel_id = await challenged(services, 2)
    assert [duel.id for duel in await services[Duelling].open_challenges(actor(2, 200))] == [duel_id]
    with pytest.raises(Refusal, match="ELSEWHERE"):
        await services[Duelling].accept(actor(2, 200), duel_id)
    with pytest.raises(Refusal, match="ELSEWHERE"):
        await services[Duelling].accept(replace(actor(2), channel_id=1), duel_id)
    await services[Duelling].accept(actor(2), duel_id)
    with pytest.raises(Refusal, match="ELSEWHERE"):
        await services[Duelling].rival(actor(2, 200), duel_id)


@pytest.mark.parametrize("answer", ["call_off", "accept"])
async def test_an_answer_during_the_challengers_deletion_does_not_bring_them_back(services, monkeypatch, answer):
    """The answer has read the duel when the deletion starts, and writes only once that has had time to end."""
    duel_id, deletions = await challenged(services, 2), []
    original = duels.put

    async def late(*arguments):
        deletions.append(asyncio.create_task(services[Accounts].delete(actor(1)), context=contextvars.Context()))
        await asyncio.wait(deletions, timeout=0.2)
        await original(*arguments)

    monkeypatch.setattr(duels, "put", late)
    with suppress(Refusal):
        await getattr(services[Duelling], answer)(actor(2), duel_id)
    await deletions[0]
    duel = await duels.get(services.database.reads, duel_id)
    assert duel is None if answer == "call_off" else (duel.challenger_id, duel.challenger_name) == (None, None)
    assert "Player 1" not in str(await exported(services, actor(2)))


@pytest.mark.parametrize(
    ("ending", "posted"),
    [({}, True), ({"may_write": False}, False), ({"channel_id": 1}, False), ("expiry", True), ("deletion", False)],
)
async def test_the_result_comes_by_dm_if_the_last_player_may_not_write_in_the_channel(services, clock, ending, posted):
    match = await services[Duelling].accept(actor(2), await challenged(services))
    await finish(services, 2, match.duel.id)
    if ending == "expiry":
        clock.advance(days=1)
        await run_timers(services)
    elif ending == "deletion":
        await services[Accounts].delete(actor(1))
    else:
        last = replace(actor(1), **ending)
        await services[Playing].resign(last, await services[Duelling].board(last, match), sure=True)
    note = await outbox.get(services.database.reads, DUEL_NOTICE.of(match.duel.id, 2))
    assert note.channel_id == (actor(1).channel_id if posted else NO_CHANNEL)
