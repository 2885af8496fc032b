from unittest.mock import Mock

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.chat.screens import viewer
from bot.features.account.service.accounts import Accounts
from bot.features.play.service.playing import Playing
from coach import play_blind
from engine import deal
from tests.bot.conftest import Player
from tests.bot.playing import actor, play
from tests.bot.posting import kept_in_outbox
from tests.bot.reading import buttons, menus, text
from tests.samples import played, shortest

WON = shortest("won")


def pings(world):
    posts = [r.json for r in world.env.http_requests if r.method == "POST" and isinstance(r.json, dict)]
    bodies = [post.get("data", post) for post in posts]
    return [int(user) for body in bodies for user in body.get("allowed_mentions", {}).get("users", [])]


async def play_out(world, player, board, moves):
    """All but the last move go through the services, which is quicker."""
    at, game_id = actor(player.id, world.guild.id), int(buttons(board)["Resign"]["custom_id"].split(":")[2])
    await play(world.services, at, await world.services[Playing].clicked(at, game_id), moves[:-1])
    # A tap on the outdated board brings the true one.
    true = await player.click(await player.click(board, "Resign"), "Keep playing")
    return await player.click(true, str(moves[-1]))


async def test_a_duel_from_challenge_to_rematch(world, deals):
    deals.append(WON["code"])
    message = (await world.one.slash("duel", opponent=world.two.actor)).response
    assert "another player" in text(await world.join("Three").click(message, "Accept"))
    assert "yourself" in text(await world.one.click(message, "Accept"))
    [board] = (await world.two.click(message, "Accept")).followups
    assert board.ephemeral
    assert "**Two** · Duel with One" in text(board)
    end = await play_out(world, world.two, board, played(WON).moves)
    assert "### ⏳ Waiting for One" in text(end)
    assert list(buttons(end)) == ["Show the duel", "Review", "Watch replay"]
    assert "⏳ **One**\n✅ **Two** has finished" in text(message)
    assert "won" not in text(message)
    assert not message.attachments

    assert (await world.one.click(message, "Play the duel")).ephemeral
    await world.one.resign()
    assert f"### 🏆 Two wins the duel\n**Two** · {WON['score']}\n**One** · resigned" in text(message)
    assert [file.filename for file in message.attachments] == ["duel.png"]
    assert "against Two: **0** won, **0** drawn, **1** lost" in text(await world.one.slash("stats"))
    assert pings(world) == [world.two.id, world.one.id, world.two.id]
    accepted, decided = world.posts()[1:]
    assert f"<@{world.one.id}>, your challenge was accepted" in text(accepted)
    assert text(decided) == f"**🏆 You won the duel** · <@{world.two.id}>"
    assert "wins the duel" in text(await world.one.click(accepted, "Play the duel"))

    rematch = await world.two.click(message, "Rematch")
    assert not rematch.ephemeral
    assert pings(world)[3:] == [world.one.id]
    again = await world.two.click(message, "Rematch")
    assert again.ephemeral
    assert list(buttons(again)) == ["Withdraw"]
    same = await world.one.click(message, "Rematch")
    assert same.ephemeral
    await world.one.click(same, "Accept")
    assert "⏳ **Two**\n⏳ **One**" in text(rematch)


async def test_a_members_menu_challenges_them(world):
    challenge = await world.one.actor.context_menu(world.channel, "Duel", world.two.actor)
    assert f"**One** challenges <@{world.two.id}>" in text(challenge)
    assert pings(world) == [world.two.id]


async def test_someone_who_may_not_write_here_has_nothing_posted(world):
    challenge, lobby = await world.one.slash("duel"), await world.two.slash("race")
    await world.one.click(lobby, "Join")
    silenced = Overwrite(world.two.id, OverwriteType.MEMBER, 0, discord.Permissions(send_messages=True).value)
    world.env.backend.set_overwrite(world.channel.id, silenced)
    answers = [await world.two.slash(command) for command in ("duel", "race", "together")]
    answers += [await world.two.click(challenge, "Accept"), await world.two.click(lobby, "Start")]
    await world.bot.scheduler.run_due()
    assert all(answer.ephemeral for answer in answers)
    assert len(world.posts()) == 2


async def test_nobody_duels_themselves_a_bot_or_an_empty_room(world):
    robot = world.guild.add_member(world.env.create_user("Robot", bot=True))
    assert "yourself" in text(await world.one.slash("duel", opponent=world.one.actor))
    assert "or a bot" in text(await world.one.slash("duel", opponent=robot))
    assert "Nobody else" in text(await world.one.actor.user.slash("duel"))


@pytest.mark.parametrize(
    ("who", "label", "words"),
    [("one", "Withdraw", "withdrawn"), ("two", "Decline", "for a day"), ("two", "Withdraw", "another player")],
)
async def test_a_challenge_is_withdrawn_or_declined_and_says_what_declining_does(world, who, label, words):
    message = await world.one.slash("duel", opponent=world.two.actor)
    assert "If you decline, they can’t challenge you for a day." in text(message)
    assert words in text(await getattr(world, who).click(message, label))
    await world.bot.scheduler.run_due()
    assert await kept_in_outbox(world, "duel") == (words == "another player")


async def test_only_the_winner_has_confetti_and_rematch_passes_over_an_older_duel(world, deals, monkeypatch):
    await world.two.click(await world.one.slash("duel", opponent=world.two.actor), "Accept")
    deals.append(WON["code"])
    message = await world.one.slash("duel", opponent=world.two.actor)
    [board] = (await world.two.click(message, "Accept")).followups
    best = play_blind(deal(WON["code"]))
    better, worse = sorted((best, played(WON)), key=lambda game: -game.score)
    assert better.score > worse.score
    await play_out(world, world.two, board, better.moves)
    drawn = Mock(wraps=viewer.board_png)
    monkeypatch.setattr(viewer, "board_png", drawn)
    end = await play_out(world, world.one, await world.one.click(message, "Play the duel"), worse.moves)
    assert ("### 🏆 Two wins the duel" in text(end), "🎉" in text(end)) == (True, False)
    assert (drawn.call_args.kwargs["confetti"], "first win" in text(end)) == (False, False)
    assert "Accept" in buttons(await world.one.click(end, "Rematch"))


@pytest.mark.parametrize("named", [True, False])
async def test_the_command_brings_back_a_deleted_challenge_without_a_second_ping(world, named):
    options = {"opponent": world.two.actor} if named else {}
    first = (await world.one.slash("duel", **options)).response
    accept = buttons(first)["Accept"]["custom_id"]
    await world.bot.get_channel(world.channel.id).get_partial_message(first.id).delete()
    lounge = world.guild.create_text_channel("lounge")
    for _ in range(2):
        again = (await Player(world.one.actor, lounge).slash("duel", **options)).response
    assert [post.id for post in world.posts(lounge)] == [again.id]
    assert (buttons(again)["Accept"]["custom_id"], len(pings(world))) == (accept, named)
    await world.two.click(again, "Accept")
    assert "was accepted" in text(world.posts(lounge)[-1])


async def test_a_lapsed_challenge_says_so_by_itself(world):
    message = await world.one.slash("duel")
    assert pings(world) == []
    world.clock.advance(hours=24)
    await world.bot.scheduler.run_due()
    assert "has expired" in text(message)
    assert buttons(message) == {}
    assert await kept_in_outbox(world, "duel") == 0


async def test_the_notice_of_a_lost_duel_does_not_name_the_winner(world, deals):
    deals.append(WON["code"])
    message = (await world.one.slash("duel", opponent=world.two.actor)).response
    [board] = (await world.two.click(message, "Accept")).followups
    await world.one.click(message, "Play the duel")
    await world.one.resign()
    await play_out(world, world.two, board, played(WON).moves)
    assert text(world.posts()[-1]) == f"**You lost the duel** · <@{world.one.id}>"


async def test_the_result_is_reachable_when_the_message_cannot_be_edited(world):
    world.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=None)
    message = (await world.one.slash("duel")).response
    await world.two.click(message, "Accept")
    await world.one.click(world.posts()[1], "Play the duel")
    await world.two.resign()
    assert "**Two** has finished" in text(message), "by the token of the tap on Accept"
    world.clock.advance(hours=24)
    await world.bot.scheduler.run_due()
    assert "⏳ **One**" in text(message)
    history = await world.one.slash("history")
    end = await world.one.pick(history, "open", menus(history)["open"]["options"][0]["value"])
    assert "draw" in text(end)
    assert (await world.one.click(end, "Show the duel")).response.attachments[0].filename == "duel.png"
    await world.join("Three").click(message, "Refresh")
    assert "draw" in text(message)


async def test_where_the_bot_cannot_post_the_news_comes_by_dm(world):
    world.env.inject_error("POST", f"/channels/{world.channel.id}/messages", status=403, code=50013, times=None)
    message = await world.one.slash("duel", opponent=world.two.actor)
    await world.two.click(message, "Accept")
    user = world.one.actor.user
    [told] = world.posts(user.dm_channel)
    assert "your challenge was accepted" in text(told)
    assert "Duel with Two" in text(await user.click(told, label="Play the duel"))


async def test_a_challenger_who_never_came_does_not_lose(world):
    message = await world.one.slash("duel", opponent=world.two.actor)
    await world.two.click(message, "Accept")
    await world.two.resign()
    await world.restart()
    world.clock.advance(hours=24)
    await world.bot.scheduler.run_due()
    assert "This duel has no winner" in text(world.posts()[-1])
    assert "This duel has no winner\n**One** has no result." in text(message)
    assert pings(world) == [world.two.id, world.one.id, world.two.id]
    assert "Rematch" in buttons(message)


async def test_a_deletion_takes_the_name_and_the_rematch_out_of_a_finished_duel(world):
    message = (await world.one.slash("duel", opponent=world.two.actor)).response
    await world.two.click(message, "Accept")
    await world.one.click(message, "Play the duel")
    await world.one.resign()
    end = await world.two.resign()
    await world.services[Accounts].delete(actor(world.one.id, world.guild.id))
    await world.bot.scheduler.run_due()
    assert "deleted their data" in text(await world.two.click(end, "Rematch"))
    assert "Rematch" not in buttons(message)
    assert "One player deleted their data." in text(message)
    assert "**One**" not in text(message)
    await world.services[Accounts].delete(actor(world.two.id, world.guild.id))
    await world.bot.scheduler.run_due()
    assert message.id not in [post.id for post in world.posts()]


async def test_nobody_is_pinged_twice_by_challenges_that_they_do_not_accept(world):
    await world.one.click(await world.one.slash("duel", opponent=world.two.actor), "Withdraw")
    second = await world.one.slash("duel", opponent=world.two.actor)
    assert "without a ping" in text(second)
    await world.two.click(second, "Decline")
    third = await world.one.slash("duel", opponent=world.two.actor)
    assert third.ephemeral
    assert f"challenge them again <t:{int(world.clock().timestamp()) + 86400}:R>" in text(third)
    assert pings(world) == [world.two.id]


async def test_history_leads_to_open_challenges(world):
    message = await world.one.slash("duel", opponent=world.two.actor)
    for player, called, offered in (
        (world.one, "Your challenge to Two", ["Withdraw"]),
        (world.two, "Challenge from One", ["Accept", "Decline"]),
    ):
        history = await player.slash("history")
        [option] = menus(history)["duelshow"]["options"]
        copy = await player.pick(history, "duelshow", option["value"])
        assert (option["label"], list(buttons(copy))) == (called, offered)
    await world.two.click(copy, "Decline")
    assert "declined" in text(message)


async def test_a_deletion_takes_an_open_challenge_out_of_the_channel(world):
    await world.one.slash("duel", opponent=world.two.actor)
    await world.one.click(await world.one.slash("privacy delete"), "Delete")
    assert world.posts() == []
