"""The first release's own code makes a database and messages, and today's code plays them out."""

import asyncio
import io
import subprocess
import tarfile

import pytest

from tests.loopback import Player, eventually
from tests.loopback.crowd import game_of
from tests.loopback.kills import stored_moves
from tests.loopback.process import CHECKOUT

FIRST_RELEASE = "d1a0580"


@pytest.fixture
def first_release(tmp_path):
    command = ["git", "-C", CHECKOUT, "archive", FIRST_RELEASE, "bot", "coach", "data", "engine", "render"]
    try:
        archive = subprocess.run(command, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("needs the project's git history")
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(tmp_path / "release", filter="data")
    return str(tmp_path / "release")


async def test_every_kind_of_game_is_played_out_from_old_messages(discord, host, database_target, first_release):
    old = await host(FOURSQUARE_DATABASE=database_target, PYTHONPATH=first_release).start()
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
    assert "nothing changed" in (await free.command("place", cell="D4")).text
    boards[practising] = await practising.click(question, "Replace")
    assert "`second`" in boards[practising].text
    endings = await asyncio.gather(*(player.finish(board) for player, board in boards.items()))
    assert all("Review" in ending.buttons for ending in endings)
    assert [ending.private for ending in endings] == [False, True, True, True, False]
    await eventually(lambda: "Rematch" in discord.messages[duel.id].buttons)
    assert "against" in (await daily.click(unanswered, "Accept")).text

    assert await bot.stop() == 0
    moves = await stored_moves(database_target)
    assert {game: moves[game][0] for game in first_moves} == first_moves
    assert "ERROR" not in bot.log
