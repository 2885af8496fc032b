from dataclasses import replace

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.core.actor import Actor
from bot.core.preferences import PlayerSettings
from bot.features.account.service.accounts import Accounts
from bot.features.admin.service.admin import Admin
from bot.features.play.service.playing import Playing
from bot.features.races.service.racing import Racing
from data import races
from data.rankings import membership
from tests.bot.playing import play
from tests.bot.posting import kept_in_outbox
from tests.bot.reading import alt_texts, buttons, menus, text, walk
from tests.samples import WINS, played, shortest

WON = shortest("won")
OTHER = next(win for win in WINS if win is not WON)


def at(world, player):
    return Actor(player.id, player.actor.name, world.channel.id, world.guild.id)


async def later(world, **time):
    world.clock.advance(**time or {"seconds": 3})
    await world.bot.scheduler.run_due()


async def started(world, **options):
    message = (await world.one.slash("race", **options)).response
    await world.two.click(message, "Join")
    await world.one.click(message, "Start")
    return world.posts()[-1]


def play_in(shown):
    """The label of a message's button that deals the open round, or None."""
    return next((label for label in buttons(shown) if label.startswith("Play ")), None)


async def dealt(player, shown):
    return await player.click(shown, play_in(shown))


def pings(world):
    """Whom each of the bot's own posts has pinged, by name. Posts that pinged nobody are left out."""
    posts = [r.json for r in world.env.http_requests if r.method == "POST" and r.path.endswith("/messages")]
    pinged = [post["allowed_mentions"].get("users") for post in posts if post]
    return [sorted(world.env.backend.users[int(each)].name for each in users) for users in pinged if users]


async def win(world, player, board, record=WON):
    """All but the last move go through the services, which is quicker."""
    playing, actor, (*moves, last) = world.services[Playing], at(world, player), played(record).moves
    turn = await playing.clicked(actor, int(buttons(board)["Resign"]["custom_id"].split(":")[2]))
    for cell in moves:
        turn = await playing.place(actor, turn, cell)
    # The first tap is on an outdated board, and brings the true one.
    return await player.click(await player.click(board, "Resign"), "Keep playing"), str(last)


async def won(world, player, board, record=WON):
    return await player.click(*await win(world, player, board, record))


async def resigned(player, board):
    return await player.click(await player.click(board, "Resign"), "Resign")


class TestOnEachDatabase:
    @pytest.fixture
    def world_database(self, database, database_target):
        return database_target

    async def test_a_hide_takes_a_name_out_of_every_message_of_a_finished_race(self, world):
        admin, first = world.join("Admin", admin=True), await started(world, rounds=2)
        for _ in range(2):
            for player in (world.one, world.two):
                await resigned(player, await dealt(player, world.posts()[-1]))
            await later(world)
        assert "no winner" in text(world.posts()[-1])
        for option, listed in (("hide", False), ("show", True)):
            await admin.slash("server", **{option: world.two.actor})
            for _ in range(4):
                await later(world)
            assert ["Two" in text(message) for message in (first, world.posts()[-1])] == [listed, listed]

    async def test_a_deletion_takes_a_name_out_of_a_finished_race(self, world):
        message = await started(world)
        for player in (world.one, world.two):
            await resigned(player, await dealt(player, message))
        await later(world)
        assert "Two" in text(world.posts()[-1])
        await world.services[Accounts].delete(at(world, world.two))
        for _ in range(3):
            await later(world)
        assert "One" in text(world.posts()[-1])
        assert "Two" not in text(world.posts()[-1])

    async def test_a_race_from_lobby_to_podium(self, world, deals):
        deals += [WON["code"], OTHER["code"]]
        one, two, late = world.one, world.two, world.join("Late")
        lobby = (await one.slash("race", rounds=2, minutes=90)).response
        assert "2 rounds of 90 minutes" in text(lobby)
        assert buttons(lobby)["Start"]["disabled"]
        await later(world)
        await two.click(lobby, "Join")
        assert "**2 racers:** One and Two" in text(lobby)
        assert "Only whoever created the race" in text(await two.click(lobby, "Start"))
        await one.click(lobby, "Start")
        _, first = world.posts()
        assert list(buttons(first)) == ["Play round 1", "Standings", "Call off"]

        board = await dealt(two, first)
        assert board.ephemeral
        assert "Race round 1" in text(board)
        assert not {"Hint", "Undo"} & set(buttons(board))
        await later(world, seconds=75)
        assert "Waiting for One and Two" in text(first)
        assert "Two · no result" in text(await one.click(first, "Standings"))
        end = await won(world, two, board)
        assert play_in(end) is None
        assert play_in(await two.click(end, "Standings")) is None
        assert "Retry as practice" not in buttons(end)
        assert "stays secret" in text(await late.slash("play", deal=WON["code"]))
        await later(world)
        assert f"1\\. Two · **{WON['score']}** · 1:15" in text(first)
        assert WON["code"] not in text(end) + text(first)
        assert "Best game" not in buttons(first)

        await later(world, minutes=1)
        await resigned(one, await dealt(one, first))
        await later(world)
        assert pings(world) == [["One", "Two"], ["Two"]], "One has only just finished, and is watching"
        *_, second = world.posts()
        assert "Round 1 of 2 is over" in text(first)
        assert f"1\\. Two · **{WON['score']}** · 1:15\n2\\. One · resigned" in text(first)
        best = await late.click(first, "Best game")
        assert best.ephemeral
        assert f"Two, score {WON['score']}" in text(best)
        assert best.response.attachments[0].filename == "replay.gif"
        assert "Practice" in text(await late.click(best, "Practise this deal"))

        await won(world, two, await dealt(two, await two.click(end, "Standings")), OTHER)
        await resigned(late, await dealt(late, second))
        await later(world, minutes=90)
        *_, last = world.posts()
        total = WON["score"] + OTHER["score"]
        assert "🏆 **Two** wins the race!" in text(last)
        assert f"🥇 Two · **{total}** · 2 games won · 1:15" in text(last)
        assert alt_texts(last) == [f"The podium: 1. Two, {total}."], "no step is for someone who only resigned"
        assert "__Late__ · **0** (– + 0)" in text(await late.click(last, "Standings"))

        assert "🏁 1 race win" in text(await two.slash("stats")).replace("\N{NO-BREAK SPACE}", " ")
        history = await two.slash("history")
        reopened = await two.pick(history, "open", menus(history)["open"]["options"][0]["value"])
        assert "Rank **1** of 3" in text(reopened)
        assert f"({WON['score']} + {OTHER['score']})" in text(await two.click(reopened, "Standings"))

        again = await late.click(last, "Race again")
        assert not again.ephemeral
        await later(world)
        assert "you are in it" in text(await two.click(last, "Race again"))
        await later(world)
        assert "2 rounds of 90 minutes" in text(again)
        assert "Late and Two" in text(again)


async def test_a_lobby_is_left_called_off_or_lapses(world):
    assert "Nobody else" in text(await world.one.actor.user.slash("race"))
    lobby = (await world.one.slash("race")).response
    assert "already" in text((await world.one.click(lobby, "Join")).followups[0])
    await world.two.click(lobby, "Join")
    assert "Only whoever created the race" in text(await world.two.click(lobby, "Call off"))
    await world.two.click(lobby, "Leave")
    assert "**1 racer:** One" in text(lobby)
    await world.join("Admin", admin=True).click(lobby, "Call off")
    assert "called off" in text(lobby)

    lobby = await world.two.click(lobby, "Race again")
    await later(world, minutes=59)
    assert "Join" in buttons(lobby)
    await later(world, minutes=1)
    assert "has expired" in text(lobby)
    assert await kept_in_outbox(world, "race") == 0


async def test_a_tap_on_a_message_that_has_fallen_behind_brings_it_up_to_date(world):
    message = await started(world)
    world.clock.advance(minutes=10)
    assert "has ended" in text((await dealt(world.two, message)).followups[0])
    assert play_in(message) is None
    assert "has no winner" in text(world.posts()[-1])


async def test_calling_off_a_running_race_asks_first_and_loses_no_game(world, deals):
    deals.append(WON["code"])
    message = await started(world)
    board = await dealt(world.two, message)
    question = await world.one.click(message, "Call off")
    assert play_in(message)
    await world.one.click(question, "Call off")
    await later(world)
    assert "called off" in text(message)
    assert "stays secret" in text(await world.one.slash("play", deal=WON["code"]))
    end = await won(world, world.two, board)
    assert "Won" in text(end)
    await later(world)
    assert not message.attachments
    standings = text(await world.two.click(end, "Standings"))
    assert "1\\. __Two__" in standings
    assert "🥇" not in text(message) + standings
    assert "Rank " not in text(end)


async def test_the_command_brings_back_a_race_and_offers_the_others(world):
    old = await started(world, minutes=1440)
    quick = await world.two.slash("race", minutes=5)
    assert "1 round of 5 minutes" in text(quick)
    world.env.backend.delete_message(world.channel.id, quick.response.id)

    back = await world.one.slash("race", rounds=1, minutes=5)
    assert "1 round of 5 minutes" in text(back)
    [offer] = back.followups
    league = await world.one.click(offer, "Race · 1 round of 1 day")
    await dealt(world.two, league)
    await later(world)
    assert "Waiting for" in text(league)
    assert "newer message below" in text(old)
    assert await kept_in_outbox(world, "race") == 2
    back = await world.one.slash("race")
    assert "Waiting for" in text(back)
    assert "1 round of 10 minutes" in text(await world.one.click(back.followups[0], "New race"))


async def test_a_result_that_cannot_be_posted_is_one_tap_away(world):
    message = await started(world)
    world.env.inject_error("POST", "/channels/*", status=403, code=50013, times=None)
    world.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=None)
    await resigned(world.two, await dealt(world.two, message))
    await later(world, minutes=10)
    result = await world.one.click(message, "Standings")
    assert not result.ephemeral
    assert "has no winner.\n1\\. Two · resigned" in text(result)
    assert not result.response.attachments


async def test_a_race_obeys_the_servers_channels_language_and_hidden_players(world, deals):
    deals.append(WON["code"])
    admin = replace(at(world, world.one), manages_server=True)
    message = await started(world)
    await membership.set_hidden(world.database.writes, world.guild.id, world.two.id, "Two", True)
    end = await resigned(world.two, await dealt(world.two, message))
    assert "hidden you" in text(await world.two.click(end, "Standings"))
    await world.services[Admin].set(admin, public_channels=(1234,), language="nl")
    await world.services[PlayerSettings].change(admin, text_only=True)
    await later(world)
    [race] = await races.open_in(world.database.reads, world.channel.id)
    await play(world.services, admin, await world.services[Racing].play(admin, race.id), played(WON).moves)
    await later(world)
    assert len(world.posts()) == 2
    assert "**One** wint de race" in text(message)
    assert "Two" not in text(message) + alt_texts(message)[0]
    assert not (await world.one.click(message, "Stand")).response.attachments
    assert "<#1234>" in text(await world.one.slash("race"))


async def test_a_race_a_duel_and_a_vote_speak_the_language_of_whoever_starts_them(world):
    await world.services[PlayerSettings].change(at(world, world.one), language="nl")
    for command, dutch in (("race", "Doe mee"), ("duel", "Neem aan"), ("together", "Regels")):
        assert dutch in buttons(await world.one.slash(command))
    lobby = world.posts()[0]
    await world.two.click(lobby, "Doe mee")
    assert "Doe mee" in buttons(lobby)


async def test_a_hundred_racers_with_the_longest_names_fit_in_a_message(world):
    message = await started(world, rounds=2)
    [race] = await races.open_in(world.database.reads, world.channel.id)
    service, crowd = (
        world.services[Racing],
        [Actor(n, "<" * 32, world.channel.id, world.guild.id) for n in range(1, 99)],
    )
    for racers in (crowd, crowd[:16]):
        for n, actor in enumerate(racers):
            turn = await service.play(actor, race.id)
            if n % 2:
                await world.services[Playing].resign(actor, turn, sure=True)
        await later(world, minutes=10 if racers is crowd else 1)
    message = world.posts()[-1]
    assert text(message).count(" more") == 2
    assert "limit of players (100)" in text(await dealt(world.join("Three"), message))
    page = await world.one.click(message, "Standings")
    assert "__One__" in text(page)
    assert "Next" not in buttons(page)
    assert "Next" in buttons(await world.one.click(page, "Previous"))


async def test_in_a_voice_chat_the_bot_posts_only_with_connect(world):
    for denied in (discord.Permissions(), discord.Permissions(connect=True)):
        voice = world.guild.create_voice_channel("Friday")
        world.env.backend.set_overwrite(voice.id, Overwrite(world.bot.user.id, OverwriteType.MEMBER, 0, denied.value))
        assert ("can’t post or ping" in text(await world.one.actor.slash(voice, "race"))) == denied.connect
        timed = await world.one.actor.slash(voice, "race", start="8pm")
        assert ("the Connect permission" in text(timed)) == denied.connect


async def test_the_standings_have_two_best_games_to_a_row(world):
    await started(world, rounds=3)
    for _ in range(3):
        message = world.posts()[-1]
        await resigned(world.one, await world.one.click(await dealt(world.one, message), "E4"))
        await resigned(world.two, await dealt(world.two, message))
        await later(world)
    standings = (await world.one.click(world.posts()[-1], "Standings")).response
    rows = [[each["label"] for each in part["components"]] for part in walk(standings.components) if part["type"] == 1]
    assert rows == [["Best of round 1", "Best of round 2"], ["Best of round 3"]]
