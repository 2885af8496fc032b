import json
from unittest.mock import AsyncMock, Mock

import pytest

from bot.chat.screens import viewer
from bot.chat.screens.parts import Style
from bot.core.actor import Actor
from bot.core.preferences import PlayerSettings
from bot.core.refusals import Reason, Refusal
from bot.features.admin.service.admin import Admin
from bot.features.together.service import Voting
from coach import play_blind
from data import outbox, votes
from engine import deal
from tests.bot.conftest import Player
from tests.bot.reading import buttons, text
from tests.samples import played, shortest

LOST = shortest("too_many_down")


async def wait(world, seconds):
    world.clock.advance(seconds=seconds)
    await world.bot.scheduler.run_due()


class TestOnEachDatabase:
    @pytest.fixture
    def world_database(self, database, database_target):
        return database_target

    async def test_a_channel_plays_a_game_to_its_end(self, world, deals):
        deals.append(LOST["code"])
        first, *middle, last = played(LOST).moves
        one, two, admin = world.one, world.two, world.join("Admin", admin=True)
        board = (await one.slash("together", seconds=60)).response
        assert "Voting ends 1 minute after the first vote" in text(board)
        old_button = buttons(board)[str(first)]["custom_id"]
        for player in (one, two):
            await player.click(board, str(first))
        await wait(world, 2)
        assert f"**{first} ×2**\n-# Voting ends <t:1773154860:R>" in text(board)
        assert "On other boards, tap the buttons" in text(await two.slash("place", cell="E4"))
        await wait(world, 58)
        assert "turn 2" in text(board)
        assert old_button not in json.dumps(board.components)

        game_id = (await votes.going_in(world.database.reads, world.channel.id)).id
        for turn, cell in enumerate(middle, 1):
            for player, name in ((one, "One"), (two, "Two")):
                await world.services[Voting].vote(
                    Actor(player.id, name, world.channel.id, world.guild.id), game_id, turn, cell
                )
        await wait(world, 2)
        for player in (one, two):
            [asked] = (await player.click(board, str(last))).followups
            assert asked.ephemeral
            assert f"{last} loses the game" in text(asked)
            if player is two:
                await admin.slash("server", hide=one.actor)
            await player.click(asked, "Vote for it")
        await wait(world, 2)
        coachs = play_blind(deal(LOST["code"])).score
        assert f"Together · Lost · score 0\nOn the same deal, the coach scored **{coachs}**." in text(board)
        assert "Played by Two." in text(board)
        await admin.slash("server", show=one.actor)
        await wait(world, 2)
        assert "One" in text(board).partition("Played by")[2]
        review = await admin.click(board, "Review")
        for shown in (review, await admin.click(review, "Watch replay")):
            assert (shown.ephemeral, "Together · Lost" in text(shown)) == (True, True)
        assert "No ranked games" in text(await two.slash("stats"))
        assert "Voting ends 1 minute after" in text(await two.click(board, "Play again"))


async def test_a_tie_says_how_it_is_broken(world):
    board = await world.one.slash("together", seconds=60)
    for player, cell, tied in ((world.one, "E4", False), (world.two, "C4", True), (world.join("Three"), "C4", False)):
        await player.click(board, cell)
        await wait(world, 2)
        assert ("a tie, so E4 leads: it had the earlier vote" in text(board)) == tied


async def test_a_channel_has_one_game_which_moves_to_its_foot_and_outlasts_its_message(world, deals, monkeypatch):
    deals.append(LOST["code"])
    monkeypatch.setattr(world.services.workers, "run", AsyncMock(return_value=played(LOST)))
    one, two = world.one, world.two
    await one.click(await one.slash("together"), "E4")
    assert "or change its pace" in text(await two.slash("together", seconds=90))
    moved = await two.slash("together")
    assert [post.id for post in world.posts()] == [moved.response.id]
    assert "E4 ×1" in text(moved)
    await world.bot.get_channel(world.channel.id).get_partial_message(moved.response.id).delete()
    await wait(world, 20)
    assert world.posts() == []
    board = (await one.slash("together", seconds=90)).response
    assert "turn 2" in text(board)
    assert "90 seconds" in text(board)

    assert "Only whoever started" in text(await two.click(board, "End"))
    await one.click((await one.click(board, "End")).followups[0], "End")
    await wait(world, 2)
    assert "ended early" in text(board)


async def test_a_reader_of_text_only_votes_from_a_copy_in_their_own_language(world):
    await world.services[PlayerSettings].change(Actor(world.two.id, "Two", 0), text_only=True, language="nl")
    board = (await world.one.slash("together")).response
    [copy] = (await world.two.click(board, "E4")).followups
    assert (copy.ephemeral, copy.attachments) == (True, [])
    assert "Jouw stem: **E4**" in text(copy)
    await wait(world, 20)
    assert "Jouw stem" not in text(await world.two.click(copy, "C4"))
    assert "beurt 2" in text(copy)


async def test_it_says_why_it_cannot_be_played_here(world):
    assert "Nobody else" in text(await world.one.actor.user.slash("together"))
    lounge, admin = world.guild.create_text_channel("lounge"), Actor(1, "", 1, world.guild.id, manages_server=True)
    await world.services[Admin].set(admin, public_channels=(lounge.id,))
    assert f"public games go in <#{lounge.id}>" in text(await world.one.slash("together"))
    assert await votes.going_in(world.database.reads, world.channel.id) is None


async def test_where_the_bot_may_not_edit_each_tap_keeps_the_board_true(world):
    world.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=None)
    board = (await world.one.slash("together", seconds=3600)).response
    await world.one.click(board, "E4")
    await wait(world, 3600)
    assert "turn 1" in text(board), "the last tap's token has run out"
    [late] = (await world.two.click(board, "C4")).followups
    assert "did not count" in text(late)
    assert "turn 2" in text(await world.two.click(late, "My view"))
    await wait(world, 2)
    assert "turn 2" in text(board)


async def test_a_board_whose_confirmation_was_lost_takes_over_at_its_first_tap(world, monkeypatch):
    await world.one.slash("together")
    with monkeypatch.context() as killed:
        killed.setattr(outbox, "adopt", AsyncMock())
        board = (await world.two.slash("together")).response
    await world.two.click(board, "E4")
    await wait(world, 2)
    assert "E4 ×1" in text(board)
    assert [post.id for post in world.posts()] == [board.id]


async def test_in_a_voice_chat_the_board_follows_the_servers_language_and_names_no_deal(world, deals):
    deals.append(LOST["code"])
    voice = world.guild.create_voice_channel("Friday")
    one = Player(world.one.actor, voice)
    board = (await one.slash("together")).response
    await world.services[Admin].set(Actor(1, "", 1, world.guild.id, manages_server=True), language="nl")
    await one.click(board, "E4")
    await wait(world, 20)
    assert "beurt 2" in text(board)
    sent = str([request.json for request in world.env.http_requests])
    assert ("beurt 2" in sent, LOST["code"] in sent) == (True, False)


async def test_a_busy_moment_only_delays_the_board(world, monkeypatch):
    board = (await world.one.slash("together")).response
    await world.one.click(board, "E4")
    with monkeypatch.context() as busy:
        busy.setattr(Voting, "poll", AsyncMock(side_effect=Refusal(Reason.BUSY)))
        await wait(world, 2)
    await wait(world, 2)
    assert "E4 ×1" in text(board)


async def test_the_board_states_the_goal_and_when_it_closes_and_a_vote_hides_no_card(world, monkeypatch):
    drawn = Mock(wraps=viewer.board_png)
    monkeypatch.setattr(viewer, "board_png", drawn)
    board = (await world.one.slash("together")).response
    assert "Fill a 4×4 grid with face-up piles." in text(board)
    assert (await world.two.click(board, "Rules")).ephemeral
    await world.one.click(board, "D4")
    await wait(world, 2)
    assert buttons(board)["D4"]["style"] == Style.GOOD
    assert "Your vote: **D4**" in text(copy := await world.one.click(board, "My view"))
    assert {call.kwargs["preview"] for call in drawn.call_args_list} == {None}
    await wait(world, 18)
    assert "Voting ends 20 seconds after the first vote, or once 1 player from last turn votes." in text(board)
    await world.two.click(board, "E4")
    await wait(world, 2)
    assert ":R>, or once 1 more player from last turn votes." in text(board)
    assert "the next turn waits for you" in text(await world.one.click(copy, "C4"))
