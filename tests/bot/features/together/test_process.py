"""Whole vote games against the real process: overlapping votes, a kill, downtime, a user install, two processes."""

import asyncio
from dataclasses import replace

from sqlalchemy import select, update

from data.timers import timers
from data.upkeep.maintenance import maintenance
from data.votes import vote_games, votes
from tests.loopback import Place, Player, eventually
from tests.process.marks import postgres_only
from tests.samples import played, shortest

# Too few taps for the bot to ask a player to slow down.
LOST = shortest("too_many_down")
FIRST, *REST = map(str, played(LOST).moves)
OTHER = "C4" if FIRST != "C4" else "E4"


async def vote(player, board, cell):
    exchange = await player.send_click(board, cell)
    await eventually(lambda: exchange.callback_type)


async def shows(discord, board, words):
    await eventually(lambda: words in discord.messages[board.id].text)
    return discord.messages[board.id]


async def rows(target, table):
    async with maintenance(target, write=False) as connection:
        return (await connection.execute(select(table))).all()


async def make_turns_due(target):
    """Stands in for waiting."""
    async with maintenance(target, write=True) as connection:
        await connection.execute(update(vote_games).where(vote_games.c.closes_at.is_not(None)).values(closes_at=1))
        await connection.execute(update(timers).where(timers.c.kind == "vote turn").values(due_at=1))


async def deal_a_short_game(target):
    async with maintenance(target, write=True) as connection:
        await connection.execute(update(vote_games).values(code=LOST["code"]))


async def play_out(players, board):
    """From private copies, which show the next turn without waiting for the gap between public edits."""
    copy = await players[0].click(board, "My view")
    for cell in REST:
        for player in players:
            reply = await player.click(copy, cell)
            if cell == REST[-1]:
                await player.click(reply, "Vote for it")
        copy = reply


async def test_a_game_outlasts_a_kill_in_mid_turn_and_downtime(discord, host, database_target):
    bot = await host(FOURSQUARE_DATABASE=database_target).start()
    crowd = [Player(discord, name=f"Voter {n}") for n in range(20)]
    guest = Player(discord, Place.group_dm())
    board, elsewhere = await crowd[0].command("together", seconds=600), await guest.command("together", seconds=900)
    assert "only when someone taps" in elsewhere.text
    await deal_a_short_game(database_target)
    await vote(crowd[0], board, OTHER)
    await asyncio.gather(*(vote(player, board, FIRST if n % 2 else OTHER) for n, player in enumerate(crowd) if n))
    await vote(guest, elsewhere, FIRST)
    moved = await guest.command("together")
    assert f"{FIRST} ×1" in moved.text
    await eventually(lambda: elsewhere.id in discord.deleted)
    await bot.kill()

    await make_turns_due(database_target)
    await bot.start()
    assert f"{OTHER}: " in str((await shows(discord, board, "turn 2")).body), "the earlier vote breaks the tie"
    assert f"{FIRST}: " in str((await shows(discord, moved, "turn 2")).body)
    assert len(await rows(database_target, votes)) == 21
    assert "did not count" in (await crowd[1].click(board, "C4")).text
    assert all(edited.id == board.id for _, edited in discord.edits), "a guest edits by token alone"

    await play_out([guest], discord.messages[moved.id])
    assert "Played by Ada." in (await shows(discord, moved, "On the same deal")).text
    assert "ERROR" not in bot.log
    assert LOST["code"] not in bot.log


@postgres_only
async def test_two_processes_close_a_turn_once(discord, host, database_target):
    settings = {"FOURSQUARE_DATABASE": database_target, "FOURSQUARE_SHARD_COUNT": "2"}
    bots = await asyncio.gather(*(host(FOURSQUARE_SHARD_IDS=shard, **settings).start() for shard in "01"))
    ada, bo = Player(discord, Place.server(0)), Player(discord, Place.server(0), name="Bo")
    bo_elsewhere = replace(bo, place=Place.server(1))
    board, other = await ada.command("together", seconds=600), await bo_elsewhere.command("together", seconds=600)
    await deal_a_short_game(database_target)
    await asyncio.gather(vote(ada, board, FIRST), vote(bo, board, FIRST))
    await make_turns_due(database_target)
    # A first vote in another game has a process look at the turns, and a late one closes the turn itself.
    await asyncio.gather(vote(bo_elsewhere, other, "E4"), vote(ada, board, "C4"))
    board = await shows(discord, board, "turn 2")
    assert sorted(row.moves for row in await rows(database_target, vote_games)) == ["", FIRST]
    await play_out([ada, bo], board)
    await shows(discord, board, "On the same deal")
    assert not any("ERROR" in bot.log for bot in bots)
