import asyncio

import pytest

from bot.services.duelling import MAX_OPEN
from bot.services.refusals import Refusal
from bot.services.standings import Leaderboard, Period
from data.duels import Stage
from data.games import Result
from tests.bot.services.playing import actor, play
from tests.samples import WINS, played

WIN_WITH_0 = next(record for record in WINS if record["score"] == 0)


async def challenged(services, opponent=None):
    match, _ = await services.duelling.challenge(actor(1), opponent and (opponent, "Rival"), "en")
    return match.duel.id


async def finish(services, user, duel_id, cells=()):
    turn = await services.duelling.board(actor(user), await services.duelling.match(duel_id))
    await (play(services, actor(user), turn, cells) if cells else services.playing.resign(actor(user), turn, sure=True))


async def best(services):
    return [s.user_id for s in (await services.standings.ranking(actor(), Leaderboard.BEST, Period.ALL)).page.standings]


async def test_simultaneous_acceptances_start_one_duel(services):
    duel_id = await challenged(services)
    matches = await asyncio.gather(*(services.duelling.accept(actor(user), duel_id) for user in (2, 3, 4, 2)))
    assert len({(match.duel.opponent_id, match.challenger.id, match.opponent.id) for match in matches}) == 1
    assert matches[0].challenger.deck == matches[0].opponent.deck


async def test_a_win_with_0_beats_a_loss_and_counts_only_when_both_have_finished(services, deals):
    deals.append(WIN_WITH_0["code"])
    duel_id = await challenged(services, 2)
    await services.duelling.accept(actor(2), duel_id)
    await finish(services, 2, duel_id, played(WIN_WITH_0).moves)
    assert await best(services) == []
    assert (await services.standings.stats(actor(1), 2)).figures.games == 0
    assert (await services.standings.stats(actor(1), 1)).rivalries == []
    with pytest.raises(Refusal, match="SEALED"):
        await services.dealing.practise(actor(2), WIN_WITH_0["code"], None)
    await finish(services, 1, duel_id)
    assert (await services.duelling.match(duel_id)).winner_id == 2
    assert await best(services) == [2, 1]
    for whose in (1, 2):
        [record] = (await services.standings.stats(actor(1), whose)).rivalries
        assert (record.user_id, record.name, record.wins, record.draws, record.losses) == (2, "Player 2", 0, 0, 1)
    assert (await services.standings.stats(actor(1, 200), 2)).rivalries == []


async def test_both_finishing_at_once_is_counted_and_two_losses_draw(services):
    duel_id = await challenged(services)
    await services.duelling.accept(actor(2), duel_id)
    await asyncio.gather(finish(services, 1, duel_id), finish(services, 2, duel_id))
    match = await services.duelling.match(duel_id)
    assert (match.over, match.winner_id) == (True, None)
    assert await best(services) == [1, 2]


async def test_a_challenge_and_a_duel_each_last_a_day(services, clock):
    ignored, accepted = await challenged(services), await challenged(services)
    clock.advance(hours=23)
    await services.duelling.accept(actor(2), accepted)
    clock.advance(hours=1)
    assert (await services.duelling.accept(actor(2), ignored)).duel.stage is Stage.LAPSED
    assert not (await services.duelling.match(accepted)).over
    clock.advance(hours=23)
    match = await services.duelling.match(accepted)
    assert (match.challenger.result, match.opponent.result) == (Result.EXPIRED, Result.EXPIRED)


async def test_only_so_many_may_be_open(services):
    duel_ids = [await challenged(services) for _ in range(MAX_OPEN)]
    await services.duelling.accept(actor(2), duel_ids[0])
    with pytest.raises(Refusal, match="TOO_MANY_DUELS"):
        await challenged(services)
    await services.duelling.call_off(actor(1), duel_ids[1])
    assert await challenged(services)


async def test_a_second_challenge_between_two_players_is_the_first_one(services):
    duel_id = await challenged(services, 2)
    match, new = await services.duelling.challenge(actor(2), (1, "Player 1"), "en")
    assert (match.duel.id, new) == (duel_id, False)
