import re

import pytest

from bot.chat.screens.actions import Link
from bot.chat.screens.viewer import Viewer
from bot.core.actor import Actor
from bot.features.learning.screens.lessons import LESSONS, RULES, STRATEGY
from bot.features.learning.screens.tutorial import answer_screen
from bot.locales import words
from data import privacy
from data.players import Preferences
from engine import CARDS, Cell
from tests.bot.reading import buttons, text

READER = Viewer(words("en"), Actor(1, "One", 1, preferences=Preferences(text_only=True)))

# By lesson: every cell that does what the task asks, and every cell that does what the tip says.
ANSWERS = [
    ("D3 C4 E4 D5", "D3 C4 E4 D5"),
    ("B4 D4 F4", "B4 F4"),
    ("C3 D4", "C3 D4"),
    ("D3 C4 F4 D6", "D3 C4 F4 D6"),
    ("D3", "D3"),
    ("C2 B3 C3 D3 F3 C4 C6", "C2 B3 F3 C6"),
    ("E4", "E4"),
    ("C3 E3 F3 C5 E5 F5 C6 E6", "C3 E3 F3 C5 E5 F5 C6 E6"),
    ("E3 F3", "E3 F3"),
    ("C5", "C5"),
    ("C6", "C6"),
]


def cells(names):
    return {Cell.parse(name) for name in re.findall(r"[A-G]\d", names)}


def empty(board):
    return set(board.window.cells()) - set(board)


def cut_off(board):
    return {
        pile for pile in board.down if all(pile.row != gap.row and pile.column != gap.column for gap in empty(board))
    }


def winning_ranks(board):
    wins = (card for card in CARDS for cell in board.open_cells() if board.after(board.effect(card, cell)).complete)
    return {card.rank_name for card in wins}


# Each thing that a wrong answer can be told, and whether it is true of the games before and after the move.
CLAIMS = {
    r"That covered (\w+), so it started no pile": lambda said, a, b: cells(said) == {b.last.cell} <= set(a.board),
    r"That flipped (\d) piles?": lambda said, a, b: int(said) == len(set(a.board.down) ^ set(b.board.down)),
    r"That leaves (.+) face down": lambda said, a, b: cells(said) <= set(b.board.down),
    r"That leaves (.+) face down with no gap in line": lambda said, a, b: cells(said) == cut_off(b.board),
    r"That makes (\d) piles down, which loses": lambda said, a, b: int(said) == len(b.board.down) > 4,
    r"(Four) piles are still face down": lambda said, a, b: len(b.board.down) == 4,
    r"(\w+) is still empty": lambda said, a, b: cells(said) == empty(b.board),
    r"(No) card can win next": lambda said, a, b: not winning_ranks(b.board),
    r"Only these ranks win next: (.+)": lambda said, a, b: set(said.split(", ")) == winning_ranks(b.board),
}


@pytest.mark.parametrize("number", range(len(LESSONS)), ids=[lesson.title for lesson in LESSONS])
def test_every_legal_answer_gets_a_true_reply(number):
    lesson, (right, tipped) = LESSONS[number], map(cells, ANSWERS[number])
    assert tipped <= right <= set(lesson.game.safe_placements())
    for cell in lesson.game.placements():
        game = lesson.game.place(cell)
        assert game.outcome in (None, "won", "too_many_down"), "stuck on a spare card"
        said, faults = answer_screen(READER, number, game).text, lesson.faults(READER.t, game)
        assert f"on {cell} flipped" in said
        assert ("Not quite" in said) == (lesson.tip in said) == bool(faults) == (cell not in right), cell
        for fault in faults:
            assert fault in said
            checks = [
                (found[1], holds) for claim, holds in CLAIMS.items() if (found := re.fullmatch(claim + r"\.", fault))
            ]
            assert [holds(part, lesson.game, game) for part, holds in checks] == [True], (cell, fault)


def test_the_morals_of_the_strategy_lessons_hold_after_every_right_answer():
    start, keep, mind, last = (
        [lesson.game.place(cell) for cell in cells(right)]
        for lesson, (right, _) in zip(STRATEGY, ANSWERS[len(RULES) :], strict=True)
    )
    assert all(game.board.down and game.placed == len(game.board) for game in start)
    for card in (card for card in CARDS if 2 <= card.rank <= 9):
        assert not any(game.board.effect(card, Cell.parse("D6")).column.flipped for game in keep)
    assert [(len(game.board.down), cut_off(game.board)) for game in mind] == [(2, set())]
    assert all(game.board.after(game.board.effect(card, Cell.parse("E4"))).complete for game in last for card in CARDS)


async def test_the_rules_lead_to_strategy_and_on_to_a_puzzle_across_a_restart(world):
    one = world.one
    shown = await one.click(await one.slash("tutorial"), "D4")
    assert shown.response.ephemeral
    assert "That covered D4" in text(shown)
    shown = await one.click(shown, "Try again")
    for number, (right, _) in enumerate(ANSWERS, 1):
        assert (f"{number}/7" if number <= 7 else f"Strategy {number - 7}/4") in text(shown)
        shown = await one.click(shown, right.split()[0])
        if number == 3:
            await world.restart()
        if number == 7:
            assert list(buttons(shown)) == ["Learn strategy", "Play the daily", "Free game"]
        shown = await one.click(shown, next(iter(buttons(shown))))
    assert "Puzzle · level 1" in text(shown)
    stored = {table async for table, rows in privacy.pages(world.database.reads, one.id) if rows}
    assert stored - {"sightings"} == {"tutorials", "puzzles"}


async def finish_the_rules(player):
    shown = await player.slash("tutorial")
    for right, _ in ANSWERS[: len(RULES) - 1]:
        shown = await player.click(await player.click(shown, right.split()[0]), "Next")
    return await player.click(shown, "E4")


async def test_free_game_opens_a_free_game_though_practice_is_going(world):
    await world.one.slash("play", deal="going")
    board = await world.one.click(await finish_the_rules(world.one), "Free game")
    assert "Free game" in text(board)
    assert "going" not in text(board)


async def test_no_board_offers_the_tutorial_to_someone_who_finished_it(world):
    await finish_the_rules(world.one)
    assert "Tutorial" not in buttons(await world.one.slash("daily"))
    assert "Tutorial" in buttons(await world.two.slash("daily"))


async def test_only_a_players_first_board_offers_it_and_stays_playable(world):
    first = await world.one.slash("play")
    assert (await world.one.click(first, "Tutorial")).ephemeral
    assert "Tutorial" not in buttons(await world.one.click(first, "E4"))
    assert "Tutorial" not in buttons(await world.one.slash("daily"))


async def test_help_opens_the_strategy_lessons(world):
    shown = await world.one.slash("help")
    assert buttons(shown)["Strategy"]["custom_id"] == Link.STRATEGY.id()
    assert "Strategy 1/4" in text(await world.one.click(shown, "Strategy"))
