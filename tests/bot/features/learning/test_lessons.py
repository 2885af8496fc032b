import re

import pytest

from bot.chat.screens.viewer import Viewer
from bot.core.actor import Actor
from bot.features.learning.screens.lessons import LESSONS, answer_screen
from bot.hosting.checks.dry_run import dry_run
from bot.locales import words
from data.players import Preferences
from engine import CARDS, Cell
from render.puzzles import after_move_png
from tests.bot.reading import alt_texts, buttons, text

READER = Viewer(words("en"), Actor(1, "One", 1, preferences=Preferences(text_only=True)))

# By lesson: every cell that does what the task asks, and every cell that does what the tip says.
ANSWERS = [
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
    r"That stacked on (\w+), so it started no pile": lambda said, a, b: cells(said) == {b.last.cell} <= set(a.board),
    r"That leaves (.+) face down": lambda said, a, b: cells(said) <= set(b.board.down),
    r"That leaves (.+) face down, with no empty cell .+": lambda said, a, b: cells(said) == cut_off(b.board),
    r"(\d) piles are face down; four is the limit": lambda said, a, b: int(said) == len(b.board.down) > 4,
    r"(No) card can win next": lambda said, a, b: not winning_ranks(b.board),
    r"Only these cards win next: (.+)": lambda said, a, b: set(said.split(", ")) == winning_ranks(b.board),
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
        [lesson.game.place(cell) for cell in cells(right)] for lesson, (right, _) in zip(LESSONS, ANSWERS, strict=True)
    )
    assert all(game.board.down and game.placed == len(game.board) for game in start)
    for card in (card for card in CARDS if 2 <= card.rank <= 9):
        assert not any(game.board.effect(card, Cell.parse("D6")).column.flipped for game in keep)
    assert [(len(game.board.down), cut_off(game.board)) for game in mind] == [(2, set())]
    assert all(game.board.after(game.board.effect(card, Cell.parse("E4"))).complete for game in last for card in CARDS)


async def test_help_leads_through_the_lessons_to_a_puzzle(world):
    one = world.one
    shown = await one.click(await one.click(await one.slash("help"), "Strategy"), "D4")
    assert "That stacked on D4" in text(shown)
    shown = await one.click(shown, "Try again")
    for number, (lesson, (right, _)) in enumerate(zip(LESSONS, ANSWERS, strict=True), 1):
        assert f"Strategy {number}/4" in text(shown)
        cell = right.split()[0]
        assert buttons(shown)[cell]["custom_id"] == f"1:answer:{number + 6}:{cell}", "as on released messages"
        shown = await one.click(shown, cell)
        assert await shown.response.attachments[0].read() == after_move_png(lesson.game.place(Cell.parse(cell)))
        assert "In hand" not in alt_texts(shown)[0]
        shown = await one.click(shown, next(iter(buttons(shown))))
    assert "Puzzle · level 1" in text(shown)


async def test_buttons_of_the_former_lessons_in_the_rules_lead_to_the_tutorial():
    async with dry_run(1, 2) as run:
        for custom_id in ("1:lesson:0", "1:lesson:6", "1:answer:3:D3"):
            assert "Tutorial 1/" in (await run.click(custom_id)).text
        assert "Strategy 4/4" in (await run.click("1:lesson:10")).text
