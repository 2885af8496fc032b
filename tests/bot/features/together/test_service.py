import asyncio
from datetime import timedelta
from functools import partial
from unittest.mock import AsyncMock

import pytest

from bot.chat.outbox.requests import Requests
from bot.core.refusals import Reason, Refusal
from bot.core.scheduler import Scheduler
from bot.features.account.service.accounts import Accounts
from bot.features.play.service.dealing import Dealing
from bot.features.together.service import Cast, Voting
from data import outbox, votes
from data.outbox import Urgency
from data.votes import VOTE_MESSAGE
from engine import Cell
from tests.bot.playing import actor, admin, exported, run_timers
from tests.bot.wired import WIRING

C4, D3, D4, E4 = map(Cell.parse, ("C4", "D3", "D4", "E4"))


@pytest.fixture
async def game_id(services, deals):
    deals.append("foursquare")
    return (await services[Voting].open(actor(1), "en", None)).id


async def moves(services, game_id):
    return (await services[Voting].poll(game_id)).record.moves


@pytest.mark.parametrize(
    ("taps", "winner"),
    [
        ([(1, C4), (2, E4), (3, E4)], E4),
        ([(1, E4), (2, C4)], E4),
        ([(1, E4), (2, C4), (1, E4), (1, E4)], E4),
        ([(1, E4), (2, C4), (1, D3)], C4),
        ([(1, E4), (2, C4), (3, C4), (4, E4)], E4),
    ],
)
async def test_most_votes_wins_and_the_earlier_standing_vote_breaks_a_tie(services, clock, game_id, taps, winner):
    clock.advance(days=3)
    for user, cell in taps:
        assert await services[Voting].vote(actor(user), game_id, 0, cell) is Cast.COUNTED
    clock.advance(seconds=19)
    await run_timers(services)
    assert await moves(services, game_id) == ()
    clock.advance(days=9)
    await run_timers(services)
    assert await moves(services, game_id) == (winner,), "and after downtime only that one turn closes"


async def test_a_turn_closes_at_once_when_last_turns_voters_have_voted(services, clock, game_id):
    vote = services[Voting].vote
    for user in (1, 2):
        await vote(actor(user), game_id, 0, E4)
    clock.advance(seconds=20)
    assert await vote(actor(3), game_id, 0, C4) is Cast.TOO_LATE, "although no timer has run"
    for user in (1, 3):
        await vote(actor(user), game_id, 1, C4)
    assert (await services[Voting].poll(game_id)).awaited == 1
    await vote(actor(2), game_id, 1, D4)
    assert await moves(services, game_id) == (E4, C4)


async def test_votes_and_starts_that_overlap_are_all_counted_once(services, game_id):
    opened = await asyncio.gather(*(services[Voting].open(actor(user, 200), "en", 30) for user in range(1, 6)))
    assert len({record.id for record in opened}) == 1
    await asyncio.gather(*(services[Voting].vote(actor(1 + n % 30), game_id, 0, E4) for n in range(60)))
    assert [vote.number for vote in (await services[Voting].poll(game_id)).votes] == list(range(30))


async def test_a_deletion_takes_the_vote_along_and_the_rest_play_on(services, clock, game_id):
    await services[Voting].vote(actor(1), game_id, 0, E4)
    export = await exported(services, actor(1))
    assert [(game["sealed"], "code" in game) for game in export["vote_games"]] == [(True, False)]
    assert [vote["cell"] for vote in export["votes"]] == ["E4"]
    with pytest.raises(Refusal, match="SEALED"):
        await services[Dealing].practise(actor(2), "foursquare")
    await services[Accounts].delete(actor(1))
    clock.advance(seconds=15)
    await services[Voting].vote(actor(2), game_id, 0, C4)
    clock.advance(seconds=19)
    await run_timers(services)
    assert await moves(services, game_id) == ()
    clock.advance(seconds=1)
    await run_timers(services)
    assert await moves(services, game_id) == (C4,)
    for user in (1, 2):
        with pytest.raises(Refusal, match="NOT_YOURS_TO_MANAGE"):
            await services[Voting].end(actor(user), game_id)
    await services[Voting].end(admin(), game_id)
    assert (await services[Voting].finished(actor(), game_id)).moves == (C4,)


async def test_a_turn_does_not_wait_for_someone_who_has_deleted_their_data(services, clock, game_id):
    for user in (1, 2):
        await services[Voting].vote(actor(user), game_id, 0, E4)
    clock.advance(seconds=20)
    await services[Voting].vote(actor(2), game_id, 1, C4)
    await services[Accounts].delete(actor(1))
    assert await moves(services, game_id) == (E4, C4)


@pytest.mark.parametrize("ahead", [timedelta(hours=1), timedelta(days=365)])
async def test_a_turn_that_was_timed_by_a_clock_far_ahead_still_closes(services, clock, game_id, ahead):
    clock.now += ahead
    await services[Voting].vote(actor(1), game_id, 0, E4)
    clock.now -= ahead
    await run_timers(services)
    clock.advance(seconds=20)
    await run_timers(services)
    assert await moves(services, game_id) == (E4,)


async def test_a_shorter_pace_also_holds_for_the_open_turn(services, clock, game_id):
    await services[Voting].open(actor(1), "en", 86400)
    await services[Voting].vote(actor(1), game_id, 0, E4)
    assert (await services[Voting].open(actor(1), "en", 10)).closes_at == clock() + timedelta(seconds=10)


async def test_a_game_that_is_going_cannot_be_reviewed(services, game_id):
    with pytest.raises(Refusal, match="STILL_GOING"):
        await services[Voting].finished(actor(), game_id)


async def test_an_admin_of_another_server_can_neither_see_a_game_nor_vote_in_it_nor_end_it(services):
    voting, outsider = services[Voting], admin(200)
    game = await voting.open(actor(), "en", None)
    for deed in (voting.poll_for, voting.end, voting.finished, partial(voting.vote, turn=0, cell=Cell.parse("E4"))):
        with pytest.raises(Refusal, match="VOTE_GONE"):
            await deed(outsider, game.id)
    poll = await voting.poll(game.id)
    assert (poll.votes, poll.record.ended_at) == ([], None)


async def test_a_player_who_takes_four_seconds_beside_a_quick_one_is_refused_only_once(services, clock, game_id):
    voting, casts = services[Voting], []
    await voting.vote(actor(1), game_id, 0, E4)
    clock.advance(seconds=20)
    for turn in range(1, 7):
        cell = (await voting.poll(game_id)).record.replay().safe_placements()[0]
        await voting.vote(actor(1), game_id, turn, cell)
        clock.advance(seconds=4)
        casts.append(await voting.vote(actor(2), game_id, turn, cell))
    assert casts == [Cast.TOO_LATE, *[Cast.COUNTED] * 5]
    assert len(await moves(services, game_id)) == 7


async def test_a_late_tap_is_no_vote_and_is_waited_for_in_the_open_turn_and_the_next(services, clock, game_id):
    voting, awaited = services[Voting], []
    await voting.vote(actor(1), game_id, 0, E4)
    clock.advance(seconds=20)
    await voting.vote(actor(2), game_id, 0, D3)
    clock.advance(days=1)
    poll = await voting.poll(game_id)
    assert (poll.votes, poll.record.closes_at, poll.record.turn) == ([], None, 1)
    for turn, cell in enumerate((C4, D3, D4), 1):
        awaited.append((await voting.poll(game_id)).awaited)
        await voting.vote(actor(1), game_id, turn, cell)
        clock.advance(seconds=20)
    assert awaited == [2, 2, 1]
    assert await votes.voters(services.database.reads, game_id) == {1: "Player 1"}


async def test_a_deletion_rewrites_every_game_one_at_a_time_and_behind_all_other_work(services, clock):
    voting, keys, turn = services[Voting], [], AsyncMock()
    services.provide(Requests(services, None, None))
    services[Requests].pace.turn = turn
    for _ in range(7):
        game = await voting.open(actor(1), "en", None)
        await voting.vote(actor(1), game.id, 0, E4)
        clock.advance(seconds=1)
        await voting.end(actor(1), game.id)
        keys.append(VOTE_MESSAGE.of(game.id))

    async def versions():
        return [(await outbox.get(services.database.reads, key)).version for key in keys]

    before, counts = await versions(), []
    await services[Accounts].delete(actor(1))
    scheduler = Scheduler(services, [WIRING.jobs["vote rewrite"]])
    for _ in range(8):
        await scheduler.run_due()
        counts.append(sum(await versions()) - sum(before))
        clock.advance(seconds=3)
    assert counts == [1, 2, 3, 4, 5, 6, 7, 7]
    assert await versions() == [version + 1 for version in before]
    turn.assert_awaited_with(max(Urgency))


async def test_an_ending_that_the_coach_is_too_busy_for_is_written_again(services, game_id, monkeypatch):
    monkeypatch.setattr(services.workers, "run", AsyncMock(side_effect=Refusal(Reason.BUSY)))
    record = (await services[Voting].poll(game_id)).record
    assert not (await outbox.get(services.database.reads, VOTE_MESSAGE.of(game_id))).outdated
    assert (await services[Voting].ending(record)).coachs_game is None
    assert (await outbox.get(services.database.reads, VOTE_MESSAGE.of(game_id))).outdated
