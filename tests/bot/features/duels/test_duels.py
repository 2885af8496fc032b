import pytest

from bot.features.account.service.accounts import Accounts
from tests.bot.playing import actor
from tests.bot.reading import buttons, menus, text
from tests.samples import played, shortest

WON = shortest("won")


def pings(world):
    bodies = [r.json.get("data", r.json) for r in world.env.http_requests if isinstance(r.json, dict)]
    return [int(user) for body in bodies for user in body.get("allowed_mentions", {}).get("users", [])]


async def test_a_duel_from_challenge_to_rematch(world, deals):
    deals.append(WON["code"])
    message = (await world.one.slash("duel", opponent=world.two.actor)).response
    assert "other players" in text(await world.join("Three").click(message, "Accept"))
    assert "yourself" in text(await world.one.click(message, "Accept"))
    [board] = (await world.two.click(message, "Accept")).followups
    assert board.ephemeral
    assert "**Two** · Duel with One" in text(board)
    end = await world.two.play_through(board, played(WON).moves)
    assert "Retry as practice" not in buttons(end)
    assert "⏳ **One** has not finished\n✅ **Two** has finished" in text(message)
    assert "won" not in text(message)
    assert not message.attachments

    assert (await world.one.click(message, "Play")).ephemeral
    await world.one.resign()
    assert f"🏆 **Two** wins the duel!\n**One** · resigned\n**Two** · {WON['score']}" in text(message)
    assert [file.filename for file in message.attachments] == ["duel.png"]
    assert "against Two: **0** won, **0** drawn, **1** lost" in text(await world.one.slash("stats"))
    assert pings(world) == [world.two.id, world.one.id, world.two.id]
    accepted, decided = world.posts()[1:]
    assert f"<@{world.one.id}>, **Two** accepted your duel" in text(accepted)
    assert f"<@{world.two.id}>, your duel with **One** is over.\n🏆 **Two** wins" in text(decided)
    assert "wins the duel" in text(await world.one.click(accepted, "Play"))

    assert "Play again" not in buttons(end)
    rematch = await world.two.click(end, "Rematch")
    assert not rematch.ephemeral
    assert pings(world)[3:] == [world.one.id]
    again = await world.two.click(message, "Rematch")
    assert again.ephemeral
    assert list(buttons(again)) == ["Call off"]
    same = await world.one.click(message, "Rematch")
    assert same.ephemeral
    await world.one.click(same, "Accept")
    assert "Two against One" in text(rematch)
    assert "Two against One" in text(running := await world.one.click(message, "Rematch"))
    assert running.ephemeral


async def test_nobody_duels_themselves_a_bot_or_an_empty_room(world):
    robot = world.guild.add_member(world.env.create_user("Robot", bot=True))
    assert "yourself" in text(await world.one.slash("duel", opponent=world.one.actor))
    assert "Bots don’t duel" in text(await world.one.slash("duel", opponent=robot))
    assert "Nobody else" in text(await world.one.actor.user.slash("duel"))


@pytest.mark.parametrize(("who", "words"), [("one", "withdrawn"), ("two", "declined")])
async def test_either_side_can_call_a_challenge_off(world, who, words):
    message = await world.one.slash("duel", opponent=world.two.actor)
    assert words in text(await getattr(world, who).click(message, "Call off"))


async def test_a_lapsed_challenge_says_so_by_itself(world):
    message = await world.one.slash("duel")
    assert pings(world) == []
    world.clock.advance(hours=24)
    await world.bot.scheduler.run_due()
    assert "lapsed" in text(message)
    assert buttons(message) == {}


async def test_the_result_is_reachable_when_the_message_cannot_be_edited(world):
    world.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=None)
    message = (await world.one.slash("duel")).response
    await world.two.click(message, "Accept")
    await world.one.click(world.posts()[1], "Play")
    await world.two.resign()
    assert "**Two** has finished" in text(message), "by the token of the tap on Accept"
    world.clock.advance(hours=24)
    await world.bot.scheduler.run_due()
    assert "has not finished" in text(message)
    history = await world.one.slash("history")
    end = await world.one.pick(history, "open", menus(history)["open"]["options"][0]["value"])
    assert "draw" in text(end)
    assert (await world.one.click(end, "Show the duel")).response.attachments[0].filename == "duel.png"
    await world.join("Three").click(message, "Result")
    assert "draw" in text(message)


async def test_where_the_bot_cannot_post_the_news_comes_by_dm(world):
    world.env.inject_error("POST", f"/channels/{world.channel.id}/messages", status=403, code=50013, times=None)
    message = await world.one.slash("duel", opponent=world.two.actor)
    await world.two.click(message, "Accept")
    user = world.one.actor.user
    [told] = world.posts(user.dm_channel)
    assert "**Two** accepted your duel" in text(told)
    assert "Duel with Two" in text(await user.click(told, label="Play"))


async def test_a_challenger_who_never_came_does_not_lose(world):
    message = await world.one.slash("duel", opponent=world.two.actor)
    await world.two.click(message, "Accept")
    await world.two.resign()
    await world.restart()
    world.clock.advance(hours=24)
    await world.bot.scheduler.run_due()
    for shown in (message, world.posts()[-1]):
        assert "**One** never opened the game, so this duel has no winner" in text(shown)
    assert pings(world) == [world.two.id, world.one.id, world.two.id]
    assert "Rematch" in buttons(message)


async def test_a_rematch_says_when_the_opponent_has_deleted_their_data(world):
    message = await world.one.slash("duel", opponent=world.two.actor)
    await world.two.click(message, "Accept")
    end = await world.two.resign()
    await world.services[Accounts].delete(actor(world.one.id, world.guild.id))
    await world.bot.scheduler.run_due()
    assert "opponent has deleted their data" in text(await world.two.click(end, "Rematch"))
    assert "Rematch" not in buttons(message)
    assert "your duel with **a former player** is over" in text(world.posts()[-1])


async def test_nobody_is_pinged_twice_by_challenges_that_they_do_not_accept(world):
    await world.one.click(await world.one.slash("duel", opponent=world.two.actor), "Call off")
    second = await world.one.slash("duel", opponent=world.two.actor)
    assert "without a ping" in text(second)
    await world.two.click(second, "Call off")
    third = await world.one.slash("duel", opponent=world.two.actor)
    assert third.ephemeral
    assert f"challenge them again <t:{int(world.clock().timestamp()) + 86400}:R>" in text(third)
    assert pings(world) == [world.two.id]


async def test_history_leads_to_open_challenges(world):
    message = await world.one.slash("duel", opponent=world.two.actor)
    for player, called, offered in (
        (world.one, "1. Your challenge to Two", ["Call off"]),
        (world.two, "1. Challenge from One", ["Accept", "Call off"]),
    ):
        history = await player.slash("history")
        [option] = menus(history)["duelshow"]["options"]
        copy = await player.pick(history, "duelshow", option["value"])
        assert (option["label"], list(buttons(copy))) == (called, offered)
    await world.two.click(copy, "Call off")
    assert "declined" in text(message)


async def test_a_deletion_takes_an_open_challenge_out_of_the_channel(world):
    await world.one.slash("duel", opponent=world.two.actor)
    await world.one.click(await world.one.slash("privacy delete"), "Delete")
    assert world.posts() == []
