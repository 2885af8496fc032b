"""Whole races through the real process, with kills, downtime, overlapping taps and two processes."""

import asyncio
import time

from sqlalchemy import select, update

from data.games import games
from data.outbox import outbox
from data.race_rounds import race_rounds
from data.races import DEADLINE, races
from data.timers import timers
from data.upkeep.maintenance import maintenance
from tests.loopback import Place, Player, eventually
from tests.process.marks import postgres_only
from tests.samples import played, shortest

WON = shortest("won")
*MOVES, LAST = map(str, played(WON).moves)
MENU = 3


async def change(target, *statements):
    async with maintenance(target, write=True) as connection:
        for statement in statements:
            await connection.execute(statement)


async def all_announced(target):
    unsent = select(outbox).where(outbox.c.topic == "race", outbox.c.state == "unsent")
    async with maintenance(target, write=False) as connection:
        return not (await connection.execute(unsent)).all()


async def set_deadline(target, seconds):
    """Stands in for waiting: every open round and lobby is due so many seconds from now."""
    await eventually(lambda: all_announced(target))
    at = int(1000 * (time.time() + seconds))
    await change(
        target,
        update(races).where(races.c.due_at.is_not(None)).values(due_at=at),
        update(games).where(games.c.result.is_(None)).values(expires_at=at),
        update(timers).where(timers.c.kind == DEADLINE.kind, timers.c.lease.is_(None)).values(due_at=at),
    )


def play_in(message):
    return next(part["label"] for part in message.components() if part.get("label", "").startswith("Play "))


async def dealt(player, message):
    return await player.click(message, play_in(message))


async def one_move_from_winning(target, message, *players):
    await change(target, update(race_rounds).where(race_rounds.c.closed_at.is_(None)).values(code=WON["code"]))
    await asyncio.gather(*(dealt(player, message) for player in players))
    await change(target, update(games).where(games.c.result.is_(None)).values(moves=" ".join(MOVES)))
    return [await dealt(player, message) for player in players]


async def started(discord, maker, other, **options):
    lobby = await other.click(await maker.command("race", **options), "Join")
    once, again = await asyncio.gather(maker.click(lobby, "Start"), maker.click(lobby, "Start"))
    assert once.text == again.text
    return await shown(discord, maker.place, "Closes")


async def shown(discord, place, words):
    def find():
        here = (message for message in discord.messages.values() if message.channel_id == place.channel_id)
        return next((message for message in here if words in message.text), None)

    return await eventually(find)


async def test_a_race_outlasts_a_kill_and_downtime(discord, host, database_target):
    bot, target, place = host(FOURSQUARE_DATABASE=database_target), database_target, Place.server().thread()
    await bot.start()
    ada, bo = Player(discord, place), Player(discord, place, name="Bo")
    idle = Player(discord, Place.server(1))
    await idle.command("race")
    first = await started(discord, ada, bo, rounds=3)
    adas, bos = await one_move_from_winning(target, first, ada, bo)
    adas_end = await ada.click(adas, LAST)
    await bot.kill()

    await set_deadline(target, -24 * 3600)
    await bot.start()
    await shown(discord, idle.place, "has expired")
    second = await shown(discord, place, "round 2 of 3")
    result = await shown(discord, place, "Round 1 of 3 is over")
    assert f"1\\. Ada · **{WON['score']}**" in result.text
    assert "Bo · expired" in result.text
    assert "Expired" in (await bo.click(bos, LAST)).text

    [bos] = await one_move_from_winning(target, second, bo)
    await bo.click(bos, LAST)
    board = await dealt(ada, await ada.click(adas_end, "Standings"))
    assert "Race round 2" in board.text
    await ada.click(await ada.click(board, "Resign"), "Resign")
    third = await shown(discord, place, "round 3 of 3")
    await change(target, update(games).values(started_at=1, ended_at=30_001))
    await set_deadline(target, 0)
    await bo.click(third, "Standings")
    last = await shown(discord, place, "**Ada and Bo** share the win")
    assert list(last.files) == ["podium.png"]
    assert [post.id for post in discord.posts] == [first.id, second.id, third.id, last.id]

    # With only someone's own install, one message follows the whole race by the tokens of taps.
    group = Place.group_dm()
    ada, bo = Player(discord, group), Player(discord, group, name="Bo")
    message = await started(discord, ada, bo)
    assert "can’t post or ping here" in message.text
    for player in (ada, bo):
        tap = await player.send_click(message, play_in(message))
        board = await eventually(lambda tap=tap: next((reply for reply in tap.replies if reply.safe_cells), None))
        assert board.private
        await player.click(await player.click(board, "Resign"), "Resign")
    assert (await shown(discord, group, "has no winner")).id == message.id
    assert len(discord.posts) == 4
    assert "ERROR" not in bot.log
    assert WON["code"] not in bot.log


@postgres_only
async def test_two_processes_close_a_round_once_and_agree_on_a_move_at_its_deadline(discord, host, database_target):
    discord.gateway.servers = here, there = [Place.server(number) for number in range(2)]
    settings = {"FOURSQUARE_DATABASE": database_target, "FOURSQUARE_SHARD_COUNT": "2"}
    bots = await asyncio.gather(*(host(FOURSQUARE_SHARD_IDS=shard, **settings).start() for shard in "01"))
    ada, bo = Player(discord, here), Player(discord, here, name="Bo")
    first = await started(discord, ada, bo, rounds=2)
    await one_move_from_winning(database_target, first, ada, bo)
    ada_there = Player(discord, there, id=ada.id)
    history = await ada_there.command("history")
    menu = next(part for part in history.components() if part.get("type") == MENU)
    board = await ada_there.choose(history, menu, menu["options"][0]["value"])

    await set_deadline(database_target, 0.02)
    end, _ = await asyncio.gather(ada_there.click(board, LAST), bo.click(first, "Standings"))
    await asyncio.sleep(0.02)
    await asyncio.gather(ada_there.click(end, "Standings"), bo.click(first, "Standings"))
    second = await shown(discord, here, "round 2 of 2")
    result = await shown(discord, here, "Round 1 of 2 is over")
    assert ("Ada · expired" if "Expired" in end.text else f"Ada · **{WON['score']}**") in result.text

    await bo.click(await bo.click(await dealt(bo, second), "Resign"), "Resign")
    await shown(discord, here, "Bo · **0**")
    await bots[0].kill()
    await ada_there.finish(await dealt(ada_there, await ada_there.click(end, "Standings")))
    await eventually(lambda: len(discord.posts) == 3)
    assert "Race again" in [part.get("label") for part in discord.posts[-1].components()]
    assert not any("ERROR" in bot.log for bot in bots)
