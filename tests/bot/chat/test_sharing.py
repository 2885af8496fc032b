"""A result is posted once in a channel."""

import asyncio

from bot.core.preferences import PlayerSettings
from bot.features.play.service import sharing
from data import shares
from data.rankings import strikes
from data.shares import Share, Shared
from tests.bot.conftest import messages_in, stock_dailies
from tests.bot.playing import actor, win_daily
from tests.bot.posting import actor_of
from tests.bot.reading import buttons, text


async def won_daily(world):
    """The game's ID and its last screen."""
    game_id = (await win_daily(world.services, actor_of(world, world.one))).record.id
    return game_id, await world.one.slash("daily")


def shared(world):
    return [post for post in world.posts() if text(post).startswith("Foursquare #")]


async def test_a_result_is_posted_again_only_if_its_post_is_gone(world):
    _, end = await won_daily(world)
    await world.one.click(end, "Share")
    [post] = shared(world)
    before = text(post), buttons(post)
    [answer] = (await world.one.click(end, "Share")).followups
    assert answer.ephemeral
    assert text(answer).endswith(f"/{world.guild.id}/{world.channel.id}/{post.id}")
    assert [(text(each), buttons(each)) for each in shared(world)] == [before]

    await world.bot.get_channel(world.channel.id).get_partial_message(post.id).delete()
    for _ in range(2):
        await world.one.click(end, "Share")
    assert [each.id > post.id for each in shared(world)] == [True]


async def test_neither_the_result_nor_the_replay_of_a_struck_game_is_shared(world):
    await world.services[PlayerSettings].change(actor_of(world, world.one), text_only=True)
    game_id, _ = await won_daily(world)
    world.clock.advance(days=2)
    end = await world.one.pick(await world.one.slash("history"), "open", str(game_id))
    replay, before = await world.one.click(end, "Watch replay"), len(world.posts())
    async with world.database.transaction() as session:
        await strikes.strike(session, world.guild.id, game_id)
    for shown, label in ((end, "Share"), (replay, "Post in the channel")):
        await world.one.click(shown, label)
        assert "struck" in text(messages_in(world.env, world.channel.id)[-1])
    assert len(world.posts()) == before


async def test_of_taps_that_overlap_one_posts_and_a_post_lost_in_a_crash_can_be_made_later(services, clock):
    await stock_dailies(services.database)
    database, share = services.database, Share((await win_daily(services, actor())).record.id, Shared.RESULT, 7)

    def claim(share, deleted=None):
        return sharing.claim(database, 1, share, clock(), deleted)

    assert (await asyncio.gather(*(claim(share) for _ in range(3)))).count(None) == 1
    assert await claim(share._replace(channel_id=8)) is await claim(share._replace(what=Shared.REPLAY)) is None
    clock.advance(minutes=1)
    assert await claim(share) is None
    await shares.confirm(database.writes, share, 55)
    clock.advance(days=400)
    assert (earlier := await claim(share)).message_id == 55
    assert (await asyncio.gather(*(claim(share, earlier) for _ in range(3)))).count(None) == 1
