import asyncio
from dataclasses import replace

import pytest

from bot.core.offloaded import searches
from bot.core.scheduler import Scheduler
from bot.features.account.service.accounts import Accounts
from bot.features.coaching.service.accuracy import Accuracies
from bot.features.coaching.service.reviewing import Reviewing
from bot.features.play.service.dealing import Dealing
from bot.features.play.service.playing import Playing
from coach import Review
from coach.account import TurnReview
from data import reviews
from data.reviews import BACKLOG
from engine import Game
from tests.bot.playing import actor, exported, play
from tests.bot.wired import WIRING
from tests.loopback import eventually
from tests.samples import played, shortest

WON = shortest("won")


class Coach:
    """Stands in for the workers' processes, and gives every move one cost."""

    def __init__(self):
        self.cost, self.weights, self.asked, self.before_answering = 0.25, "first", [], None

    async def run(self, job):
        game, _ = job.arguments
        self.asked.append(game)
        if self.before_answering:
            await self.before_answering()
        turns = tuple(TurnReview(cell, cell, 20, 20 - self.cost) for cell in game.moves)
        return Review(22, turns, game.score or 20, self.weights).to_json()


async def reviewed(services, record):
    return await services[Reviewing].review(actor(), await services[Reviewing].own(actor(), record.id))


@pytest.fixture
def coach(services, monkeypatch):
    made = Coach()
    for worker in (services.workers.slow, services.workers.background):
        monkeypatch.setattr(worker, "run", made.run)
    return made


@pytest.fixture
def finish(services, deals, clock):
    """Ends a free game after so many moves, a minute after the last."""

    async def finished(moves, at=actor()):  # noqa: B008
        deals.append(WON["code"])
        turn = await play(services, at, await services[Dealing].play(at, None), played(WON, moves).moves)
        clock.advance(minutes=1)
        return (await services[Playing].resign(at, turn, sure=True)).record

    return finished


async def work_off(services):
    while (due := await services[Accuracies].review_next()) and due <= services.clock():
        pass


async def test_ranked_games_are_reviewed_newest_first_and_then_open_without_the_coach(services, coach, finish):
    records = [await finish(moves) for moves in (1, 0, 2, 3)]
    practice = await services[Dealing].practise(actor(), WON["code"])
    await services[Playing].resign(actor(), await play(services, actor(), practice, played(WON, 4).moves), sure=True)
    await work_off(services)
    assert [len(game.moves) for game in coach.asked] == [3, 2, 1]
    assert (await reviewed(services, records[0])).accuracy == 75
    assert len(coach.asked) == 3


async def test_the_end_of_a_game_wakes_the_timer(services, coach, finish):
    scheduler = Scheduler(services, [WIRING.jobs[BACKLOG.kind]])
    await scheduler.start()
    await finish(2)
    await eventually(lambda: coach.asked)
    await scheduler.stop()
    assert [len(game.moves) for game in coach.asked] == [2]


async def test_a_player_does_not_wait_for_the_background_review_of_their_game(services, coach, finish):
    record = await finish(2)
    coach.before_answering = asyncio.Event().wait
    background = asyncio.create_task(work_off(services))
    await eventually(lambda: coach.asked)
    coach.before_answering = None
    await reviewed(services, record)
    assert coach.asked[0] == coach.asked[1]
    assert await reviews.newest_waiting(services.database.reads) is None
    background.cancel()


async def test_a_game_whose_review_was_cut_short_stays_in_the_backlog(services, coach, finish):
    record = await finish(1)
    coach.before_answering = asyncio.Event().wait
    killed = asyncio.create_task(work_off(services))
    await eventually(lambda: coach.asked)
    killed.cancel()
    assert await reviews.newest_waiting(services.database.reads) == record.id


async def test_old_games_are_left_out_and_one_that_fails_is_not_tried_for_ever(services, coach, finish, clock):
    await finish(1)
    clock.advance(days=8)
    await finish(2)

    async def fail():
        raise RuntimeError("no weights")

    coach.before_answering = fail
    with pytest.raises(RuntimeError):
        await work_off(services)
    assert await services[Accuracies].review_next() is None
    assert [len(game.moves) for game in coach.asked] == [2]


async def test_accuracy_is_exported_and_a_deletion_during_a_review_leaves_nothing(services, coach, finish):
    await finish(1)
    await work_off(services)
    await finish(2)
    data = await exported(services, actor())
    assert [(row["accuracy"], row["weights"]) for row in data["accuracies"]] == [(75, "first")]
    assert len(data["review_backlog"]) == 1
    coach.before_answering = lambda: services[Accounts].delete(actor())
    await work_off(services)
    data = await exported(services, actor())
    assert data["accuracies"] == data["reviews"] == data["review_backlog"] == []


async def test_the_trend_leaves_out_short_games_and_other_weights(services, coach, finish):
    for coach.weights, coach.cost, moves in (("first", 0, 15), ("new", 0.5, 15), ("new", 0, 14), ("new", 0.25, 15)):
        await finish(moves)
        await work_off(services)
    assert await services[Accuracies].trend(1) == [50, 75]
    assert await services[Accuracies].trend(2) == []


async def test_a_review_stored_without_reasons_gets_them_and_keeps_its_figures(services, finish, monkeypatch):
    record = await finish(1)
    old = '{"format":1,"start":20,"turns":[["%s","D4",20,18.5]],"end":18.5}' % (record.moves[0],)  # noqa: UP031
    await reviews.add(services.database.writes, record.id, old)

    async def at_once(job):
        return searches.review(*job.arguments)

    monkeypatch.setattr(services.workers.quick, "run", at_once)
    [turn] = (await reviewed(services, record)).turns
    assert turn.reasons
    assert replace(turn, reasons=()) == Review.from_json(old).turns[0]
    assert Review.from_json(await reviews.get(services.database.reads, record.id)).turns == (turn,)


async def test_a_game_without_an_owner_is_reviewed_once(services, coach):
    for _ in range(2):
        await services[Reviewing].review_any(actor(), Game.replay(played(WON).deck, played(WON, 3).moves))
    assert len(coach.asked) == 1
