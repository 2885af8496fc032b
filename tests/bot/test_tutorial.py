import pytest

from bot.screens.tutorial import LESSONS
from data import privacy
from tests.bot.reading import buttons, text

ANSWERS = [("D4", "E4"), ("C5", "F4"), ("E3", "C3"), ("E5", "C4"), ("E3", "D3"), ("B4", "B3"), ("B3", "E4")]


async def test_each_lesson_explains_a_wrong_move_and_goes_on_after_a_right_one(world):
    shown = await world.one.slash("tutorial")
    assert shown.ephemeral
    for number, (wrong, right) in enumerate(ANSWERS, 1):
        assert f"{number}/{len(LESSONS)}" in text(shown)
        shown = await world.one.click(shown, wrong)
        assert "Not quite" in text(shown)
        assert f"on {wrong} flipped" in text(shown)
        shown = await world.one.click(await world.one.click(shown, "Try again"), right)
        if number == 3:
            await world.restart()
        if number < len(LESSONS):
            shown = await world.one.click(shown, "Next")
    assert list(buttons(shown)) == ["Play the daily", "Free game"]
    assert [table async for table, rows in privacy.pages(world.database.reads, world.one.id) if rows] == ["sightings"]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.title)
def test_no_right_answer_loses_and_no_answer_is_stuck_on_a_spare_card(lesson):
    for cell in lesson.game.placements():
        game = lesson.game.place(cell)
        assert game.outcome in ((None, "won") if lesson.solves(game) else (None, "too_many_down"))


async def test_only_a_players_first_board_offers_it_and_stays_playable(world):
    first = await world.one.slash("play")
    assert (await world.one.click(first, "Tutorial")).ephemeral
    assert "Tutorial" not in buttons(await world.one.click(first, "E4"))
    assert "Tutorial" not in buttons(await world.one.slash("daily"))
