"""An earlier release's own code makes a database and messages, and today's code plays them out."""

import asyncio
import io
import subprocess
import tarfile

import pytest

from bot.chat.screens.describe import card_name
from engine import deal
from tests.loopback import Player, eventually
from tests.loopback.crowd import game_of
from tests.loopback.kills import stored_moves
from tests.loopback.process import CHECKOUT


def release(commit, tmp_path):
    command = ["git", "-C", CHECKOUT, "archive", commit, "bot", "coach", "data", "engine", "render"]
    try:
        archive = subprocess.run(command, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("needs the project's git history")
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(tmp_path / "release", filter="data")
    return str(tmp_path / "release")


async def test_every_kind_of_game_is_played_out_from_old_messages(discord, host, database_target, tmp_path):
    old = await host(FOURSQUARE_DATABASE=database_target, PYTHONPATH=release("d1a0580", tmp_path)).start()
    free, practising, daily, challenger, opponent = (Player(discord, name=name) for name in "ABCDE")
    boards = {free: await free.command("play"), daily: await daily.command("daily")}
    await practising.command("play", deal="first")
    question = await practising.command("play", deal="second")
    assert question.buttons["Replace"]["custom_id"].startswith("1:deal:"), "this is not the old code"
    unanswered = await free.command("duel")
    accepting = await opponent.send_click(await challenger.command("duel"), "Accept")
    boards[opponent] = await eventually(lambda: next((m for m in accepting.replies if m.safe_cells), None))
    duel = accepting.replies[0]
    boards[challenger] = await challenger.click(duel, "Play")
    first_moves = {game_of(board): board.safe_cells[0] for board in boards.values()}
    boards = {player: await player.click(board, board.safe_cells[0]) for player, board in boards.items()}
    assert await old.stop() == 0

    bot = await host(FOURSQUARE_DATABASE=database_target).start()
    assert "Migrating the database from format 0003" in bot.log
    assert "had not seen this board" in (await free.command("place", cell="D4")).text
    boards[practising] = await practising.click(question, "Replace")
    assert f"In hand: **{card_name(deal('second')[1])}**" in boards[practising].text
    endings = await asyncio.gather(*(player.finish(board) for player, board in boards.items()))
    assert all("Review" in ending.buttons for ending in endings)
    assert [ending.private for ending in endings] == [False, True, True, True, False]
    await eventually(lambda: "Rematch" in discord.messages[duel.id].buttons)
    assert "Closes <t:" in (await daily.click(unanswered, "Accept")).text

    assert await bot.stop() == 0
    moves = await stored_moves(database_target)
    assert {game: moves[game][0] for game in first_moves} == first_moves
    assert "ERROR" not in bot.log


def offers(message, action):
    return any(button["custom_id"].split(":")[1] == action for button in message.buttons.values())


def play_label(message):
    """The releases word this button differently."""
    return next(label for label in message.buttons if label.startswith("Play"))


async def board_from(exchange):
    return await eventually(lambda: next((reply for reply in exchange.replies if reply.safe_cells), None))


@pytest.mark.parametrize(("commit", "old_format"), [("1e5901a", "0012"), ("85616a6", "0013")])
async def test_all_that_was_going_is_played_out(discord, host, database_target, tmp_path, commit, old_format):
    old = await host(FOURSQUARE_DATABASE=database_target, PYTHONPATH=release(commit, tmp_path)).start()
    daily, challenger, opponent, maker, racer, voter, solver = (Player(discord, name=name) for name in "ABCDEFG")
    boards = {daily: await daily.command("daily")}
    table = await eventually(lambda: next((post for post in discord.posts if "daily #" in post.text.lower()), None))
    duel = await challenger.command("duel")
    boards[opponent] = await board_from(await opponent.send_click(duel, "Accept"))
    boards[challenger] = await challenger.click(discord.messages[duel.id], play_label(discord.messages[duel.id]))
    lobby = await maker.command("race")
    await maker.click(await racer.click(lobby, "Join"), "Start")
    race = await eventually(
        lambda: next((each for each in discord.messages.values() if offers(each, "raceplay")), None)
    )
    boards[maker] = await board_from(await maker.send_click(race, play_label(race)))
    boards = {player: await player.click(board, board.safe_cells[0]) for player, board in boards.items()}
    vote, puzzle = await voter.command("together", seconds=10), await solver.command("puzzle")
    await voter.send_click(vote, "E4")
    await eventually(lambda: "E4 ×1" in discord.messages[vote.id].text)
    await old.kill()

    bot = await host(FOURSQUARE_DATABASE=database_target).start()
    assert f"Migrating the database from format {old_format}" in bot.log
    boards[racer] = await board_from(await racer.send_click(race, play_label(race)))
    endings = await asyncio.gather(*(player.finish(board) for player, board in boards.items()))
    assert not any(ending.safe_cells for ending in endings)
    await eventually(lambda: "A · " in discord.messages[table.id].text)
    await eventually(lambda: offers(discord.messages[duel.id], "rematch"))
    await eventually(lambda: any(offers(post, "racenew") for post in discord.messages.values()))

    # The turn that was open closes by its timer. Each later one closes with its only voter's vote.
    await eventually(lambda: "turn 2" in discord.messages[vote.id].text)
    copy = await voter.click(vote, "My copy")
    assert offers(await voter.finish(copy), "voteagain")
    await eventually(lambda: offers(discord.messages[vote.id], "voteagain"))

    guided = await solver.click(puzzle, "Show the answer")
    [answer] = [cell for cell in guided.safe_cells if guided.buttons[cell]["style"] == 3]
    assert "That is the answer" in (await solver.click(guided, answer)).text
    assert len([post for post in discord.posts if "daily #" in post.text.lower()]) == 1
    assert "ERROR" not in bot.log
