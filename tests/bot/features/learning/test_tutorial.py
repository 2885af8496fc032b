import re

import pytest

from bot.chat.screens.describe import best_possible
from bot.chat.screens.parts import Style
from bot.chat.screens.viewer import Viewer
from bot.core.actor import Actor
from bot.features.learning.screens.tutorial import STEPS, game_at, step_screen
from bot.locales import words
from data import privacy
from data.players import Preferences
from engine import Standing
from render import board_png
from tests.bot.reading import buttons, enabled, spoken, text, walk

READER = Viewer(words("en"), Actor(1, "One", 1, preferences=Preferences(text_only=True)))
TOPICS = (
    "Fill a 4×4 grid",
    "never diagonally",
    "highest in its row",
    "lowest card in a row or column flips",
    "ties with",
    "from ace, the lowest, to 10",
    "A pile holds four cards",
    "lose if five piles are face down",
    "stuck",
    "Run out of cards",
    "Start a pile whenever it is safe",
)


async def follow_the_green(player):
    """Taps the green button, or else a wrong one. Gives each screen's text, and the last screen."""
    shown, read = await player.slash("tutorial"), []
    while "Won" not in text(shown) and len(read) <= 25:
        read.append(text(shown))
        green = [name for name, button in buttons(shown).items() if button["style"] == Style.GOOD]
        shown = await player.click(shown, (green or enabled(shown))[0])
    return [*read, text(shown)], shown


async def test_it_tells_every_rule_and_ends_on_a_win_within_25_taps_and_450_words(world):
    read, end = await follow_the_green(world.one)
    assert len(read) - 1 == len(STEPS) + sum(step.asks for step in STEPS) <= 25
    assert len(" ".join([*read, *buttons(end)]).split()) <= 450
    assert [topic for topic in TOPICS if topic not in " ".join(read)] == []
    assert end.response.ephemeral
    assert "Won · score 23" in text(end)
    assert await end.response.attachments[0].read() == board_png(game_at(len(STEPS)))
    stored = {table async for table, rows in privacy.pages(world.database.reads, world.one.id) if rows}
    assert stored - {"sightings"} == {"tutorials"}

    daily = await world.one.click(end, next(iter(buttons(end))))
    assert "Daily #" in text(daily)
    assert "Start a pile whenever it is safe" in text(daily)
    assert "Fill a 4×4 grid" not in text(daily)
    assert "Tutorial" not in buttons(daily)


async def test_a_first_board_offers_it_and_stays_playable_and_both_outlast_a_restart(world):
    first = await world.one.slash("play")
    shown = await world.one.click(first, "Tutorial")
    assert shown.ephemeral
    await world.restart()
    assert "Tutorial 2/" in text(await world.one.click(shown, "E4"))
    assert "37 cards left" in spoken(await world.one.click(first, "E4"))


@pytest.mark.parametrize("number", range(len(STEPS)))
def test_any_miss_marks_the_cell_and_says_it_in_words(number):
    step = STEPS[number]
    for miss in {None, *game_at(number).placements()} - {step.cell}:
        screen = step_screen(READER, number, miss)
        green = [part["label"] for part in walk(screen.components()) if part.get("style") == Style.GOOD]
        assert (
            green == re.findall(r"Tap (\w+), the green", screen.text) == [str(step.cell)] * bool(miss or not step.asks)
        )


def test_a_miss_is_told_why_and_red_is_explained_where_it_first_shows():
    for number, step in enumerate(STEPS):
        game = game_at(number)
        for miss in set(game.placements()) - {step.cell}:
            said = step_screen(READER, number, miss).text
            if miss in game.losing_placements:
                assert f"{miss} loses the game" in said
            elif step.asks:
                assert (f"{miss} would stack" if miss in game.board else f"on {miss} would flip") in said
            else:
                assert f"{miss} is allowed too" in said
    assert "red button" in next(step.text for n, step in enumerate(STEPS) if game_at(n).losing_placements)


def step_saying(words):
    """The positions before and after the step that has these words."""
    [number] = [number for number, step in enumerate(STEPS) if words in step.text]
    return game_at(number), game_at(number + 1)


@pytest.mark.parametrize(
    ("task", "holds"),
    [
        ("Find the blue one that flips nothing", lambda game: not game.last.flipped),
        ("gets every pile face up", lambda game: not game.board.down),
        ("Win the game", lambda game: game.board.complete),
    ],
)
def test_each_question_has_one_answer(task, holds):
    before, after = step_saying(task)
    blue = [cell for cell in before.safe_placements() if cell not in before.board]
    assert [cell for cell in blue if holds(before.place(cell))] == [after.last.cell]


@pytest.mark.parametrize(
    ("claim", "holds"),
    [
        ("highest in its row", lambda a, b: a.last.row.standing is Standing.HIGHEST and not b.board.down),
        ("only face-up card", lambda a, b: a.last.column.standing is Standing.UNRIVALLED and a.last.flipped),
        ("ties with", lambda a, b: b.last.row.standing is Standing.EQUAL and not b.last.flipped),
        ("between the 3 and the 5", lambda a, b: b.last.column.standing is Standing.BETWEEN and not b.last.flipped),
        ("from ace", lambda a, b: b.last.card.rank == 1 and b.last.row.standing is Standing.LOWEST),
        ("would add two", lambda a, b: [len(a.place(cell).board.down) for cell in a.losing_placements] == [5]),
        ("Three are now", lambda a, b: len(a.board.down) == 3),
        ("also stack on a pile", lambda a, b: b.last.cell in a.board),
        ("cost a point", lambda a, b: best_possible(a) == 23),
        ("even if others turn face down", lambda a, b: len(b.board.down) > len(a.board.down)),
        ("is the limit", lambda a, b: len(a.board.down) == 4 and a.losing_placements),
        ("three face up", lambda a, b: len(set(b.last.flipped) & set(a.board.down)) == 3),
        ("every button is red", lambda a, b: a.losing_placements and b.last.cell in a.safe_placements()),
        ("Four piles will be face down", lambda a, b: len(b.board.down) == 4),
        ("row of the last empty cell", lambda a, b: {cell.row for cell in b.board.down} == {STEPS[-1].cell.row}),
    ],
)
def test_what_a_step_says_is_true_of_its_board(claim, holds):
    assert holds(*step_saying(claim))
