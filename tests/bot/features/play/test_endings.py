import asyncio

from bot.core import lifecycle
from bot.core.turn import Turn
from bot.features.play.service import sharing
from bot.features.play.service.endings import Endings
from data import games, shares
from data.games import Kind, Result
from data.shares import Share, Shared
from tests.bot.playing import actor


async def won(services, score, kind=Kind.FREE):
    services.clock.advance(minutes=1)
    record = lifecycle.new_game(actor(), kind, "any", services.clock())
    record = lifecycle.ended(record, Result.WON, services.clock(), score)
    await games.add(services.database.writes, record)
    return record


async def honours(services, record):
    ending = await services[Endings].of(actor(), Turn(record, record.replay()))
    return ending.personal_best, ending.first_win


async def test_a_personal_best_beats_every_earlier_ranked_score_and_has_not_been_beaten_since(services):
    assert await honours(services, await won(services, 24, Kind.PRACTICE)) == (False, False)
    first = await won(services, 0)
    assert await honours(services, first) == (True, True)
    best = await won(services, 12)
    assert await honours(services, best) == (True, False)
    assert await honours(services, first) == (False, False)
    for score in (11, 12):
        assert await honours(services, await won(services, score)) == (False, False)
    assert await honours(services, best) == (True, False)


async def test_of_taps_that_overlap_one_posts_and_a_post_lost_in_a_crash_can_be_made_later(services, clock):
    database, share = services.database, Share((await won(services, 1)).id, Shared.RESULT, 7)

    def claim(share):
        return sharing.claim(database, 1, share, clock())

    assert (await asyncio.gather(*(claim(share) for _ in range(3)))).count(None) == 1
    assert await claim(share._replace(channel_id=8)) is await claim(share._replace(what=Shared.REPLAY)) is None
    clock.advance(minutes=1)
    assert await claim(share) is None
    await shares.confirm(database.writes, share)
    posted_at = clock()
    clock.advance(days=400)
    assert await claim(share) == posted_at
