import asyncio
import re
from dataclasses import replace

import pytest

from bot.chat.screens.describe import card_name
from bot.chat.screens.viewer import Viewer
from bot.core.actor import Actor
from bot.core.preferences import PlayerSettings
from bot.core.refusals import Refusal
from bot.features.account.service.accounts import Accounts
from bot.features.learning.screens.puzzle import puzzle_level, puzzle_screen, why_it_fails
from bot.features.learning.service import Attempt, PuzzleReason, Puzzles, counted
from bot.features.play.service.refusals import PlayReason
from bot.locales import words
from coach.puzzles import make_puzzle, nearest_miss, set_up
from data import privacy, puzzles
from data.players import Preferences
from data.puzzles import Progress, PuzzleRecord
from engine import Cell
from render.puzzles import after_move_png, puzzle_png
from render.themes import Theme
from tests.bot.reading import alt_texts, buttons, text

ONE = Actor(1, "One", 11, 100)
ENGLISH = words("en")
FORKED = next(puzzle for seed in range(99) if len((puzzle := make_puzzle(3, seed)).solutions) > 1)
"""A puzzle with more than one winning line."""


def record_of(puzzle, user_id=ONE.user_id, **progress):
    progress = Progress(len(puzzle.cards), len(puzzle.cards), **progress)
    return PuzzleRecord(user_id=user_id, progress=progress, id=7, **puzzle._asdict())


def wrong_cell(record):
    return next(cell for cell in Attempt(record).game.safe_placements() if cell != record.solution[0])


@pytest.fixture
async def stored(services):
    record = record_of(FORKED)
    await puzzles.put(services.database.writes, record)
    return Attempt(record)


@pytest.mark.parametrize(
    ("results", "level", "best"),
    [("+", 1, 1), ("++", 2, 2), ("+-+", 1, 1), ("---++", 2, 2), ("++-", 2, 2), ("++--", 1, 2), ("+" * 12 + "--", 4, 5)],
)
def test_two_in_a_row_change_the_level(results, level, best):
    progress = Progress()
    for result in results:
        progress = counted(progress, solved=result == "+")
    assert (progress.level, progress.best_level, progress.solved) == (level, best, results.count("+"))


def test_stats_show_the_level_and_a_best_that_is_higher():
    assert puzzle_level(ENGLISH, None) is None
    assert puzzle_level(ENGLISH, Progress(3, 4, 0, 12)) == "🧩 Puzzles: level **3** of 5 · best 4 · 12 solved"
    assert "best" not in puzzle_level(ENGLISH, Progress())


async def test_every_winning_line_is_accepted(services):
    for line in FORKED.solutions:
        await puzzles.put(services.database.writes, record_of(FORKED))
        attempt = await services[Puzzles].open(ONE)
        assert attempt.record == record_of(FORKED)
        for cell in line:
            attempt = await services[Puzzles].place(attempt, cell)
        assert attempt.game.board.complete
        assert await puzzles.progress(services.database.reads, ONE.user_id) == Progress(3, 3, 1, 1)


async def test_only_the_first_try_counts(services, stored):
    play = services[Puzzles]
    attempt = await play.retry(await play.place(stored, wrong_cell(stored.record)))
    attempt = await play.show_answer(await play.place(attempt, wrong_cell(attempt.record)))
    assert "counts as a miss" not in puzzle_screen(Viewer(ENGLISH, ONE), attempt).text, "it was one already"
    while attempt.record.going:
        attempt = await play.place(attempt, attempt.record.solution[0])
    assert attempt.game.board.complete
    assert await puzzles.progress(services.database.reads, ONE.user_id) == Progress(3, 3, -1, 0)


async def test_asking_for_the_answer_is_a_miss_and_nothing_else_skips_a_puzzle(services, stored):
    assert await services[Puzzles].next(ONE, stored) == stored
    assert (await services[Puzzles].show_answer(stored)).record.progress.run == -1


@pytest.mark.parametrize(("run", "said"), [(0, "counts as a miss"), (-1, "your next puzzle is at level 2")])
async def test_asking_for_the_answer_says_what_it_costs_at_once_and_at_the_end(services, run, said):
    record = record_of(FORKED, run=run)
    await puzzles.put(services.database.writes, record)
    attempt = await services[Puzzles].show_answer(Attempt(record))
    assert said in puzzle_screen(Viewer(ENGLISH, ONE), attempt).text
    while attempt.record.going:
        attempt = await services[Puzzles].place(attempt, attempt.record.solution[0])
    end = puzzle_screen(Viewer(ENGLISH, ONE), attempt).text
    assert said in end
    assert "Solved" not in end


async def test_of_two_taps_at_once_one_counts(services, stored):
    taps = await asyncio.gather(*(services[Puzzles].place(stored, wrong_cell(stored.record)) for _ in range(2)))
    assert sorted(tap.outdated for tap in taps) == [False, True]
    assert taps[0].record == taps[1].record
    assert taps[0].record.progress == Progress(3, 3, -1, 0)


async def test_two_requests_at_once_get_one_new_puzzle_at_the_players_level(services, stored):
    missed = await services[Puzzles].place(stored, wrong_cell(stored.record))
    first, second = await asyncio.gather(services[Puzzles].next(ONE, missed), services[Puzzles].open(ONE))
    assert first == second
    assert first.record.id != stored.record.id
    assert (len(first.record.cards), first.record.progress.run) == (3, -1)
    old = await services[Puzzles].clicked(ONE, stored.record.id, 0)
    assert (await services[Puzzles].place(old, first.record.solution[0])).record == first.record


async def test_a_miss_is_kept_when_no_worker_can_explain_it(services, stored):
    missed = await services[Puzzles].place(stored, wrong_cell(stored.record))
    services.workers.close()
    assert "doesn’t win" in puzzle_screen(Viewer(ENGLISH, ONE), await services[Puzzles].explained(missed)).text
    assert await puzzles.get(services.database.reads, ONE.user_id) == missed.record


async def test_a_cell_that_cannot_take_a_card_is_no_miss(services, stored):
    with pytest.raises(Refusal) as refused:
        await services[Puzzles].place(stored, Cell.parse("G7"))
    assert refused.value.reason is PlayReason.OUTSIDE_GRID
    assert await services[Puzzles].open(ONE) == stored


async def test_a_puzzle_is_exported_and_erased_and_its_old_buttons_bring_nothing_back(services, stored):
    async def rows():
        return [row async for table, page in privacy.pages(services.database.reads, ONE.user_id) for row in page]

    missed = await services[Puzzles].place(stored, wrong_cell(stored.record))
    assert [(row.level, row.missed) for row in await rows()] == [(3, True)]
    await services[Accounts].delete(ONE)
    for tap in (services[Puzzles].retry(missed), services[Puzzles].next(ONE, missed)):
        with pytest.raises(Refusal) as refused:
            await tap
        assert refused.value.reason is PuzzleReason.PUZZLE_GONE
    assert await rows() == []


def misses(puzzle):
    """Every wrong move at every step of a puzzle's first winning line."""
    for step in range(len(puzzle.cards)):
        made = puzzle.solutions[0][:step]
        for cell in set_up(puzzle.board, puzzle.cards, made).placements():
            record = replace(record_of(puzzle), moves=(*made, cell))
            if record.solution is None:
                yield Attempt(record, nearest=nearest_miss(Attempt(record).game.board, puzzle.cards[step + 1 :]))


def test_every_miss_is_told_why_and_shown_the_move_that_was_made():
    told = set()
    for attempt in (miss for seed in range(9) for miss in misses(make_puzzle(1 + seed % 3, seed))):
        why, board = why_it_fails(ENGLISH, attempt), attempt.game.board
        screen, to_come = (
            puzzle_screen(Viewer(ENGLISH, ONE), attempt),
            attempt.record.cards[len(attempt.record.moves) :],
        )
        cards_left = len(to_come)
        if to_come and attempt.game.hand:
            assert screen.files[0].data == puzzle_png(attempt.game, len(attempt.record.cards))
        else:
            assert screen.files[0].data == after_move_png(attempt.game, memory_aid=True)
        assert (f"to come: **{', '.join(map(card_name, to_come))}**" in screen.text) == bool(to_come)
        if found := re.fullmatch(r"(\d+) piles are face down; four is the limit\.", why):
            assert int(found[1]) == len(board.down) > 4
        elif found := re.match(r"That leaves (\d) empty cell", why):
            assert int(found[1]) == 16 - len(board) > cards_left
        elif found := re.search(r"leaves? ([A-G]\d.*) face down\.$", why):
            onward = map(Cell.parse, re.findall(r"[A-G]\d", why[: found.start()]))
            end = set_up(attempt.record.board, attempt.record.cards, (*attempt.record.moves, *onward))
            assert re.findall(r"[A-G]\d", found[1]) == [str(cell) for cell in end.board.down] != []
            assert (len(end.board), len(end.moves)) == (16, len(attempt.record.cards))
        else:
            found = re.match(r"From there, every way to fill the grid", why)
            assert attempt.nearest is None
        told.add(found.re.pattern)
    assert len(told) == 4


@pytest.mark.parametrize("theme", Theme)
def test_the_largest_puzzle_is_drawn_in_every_deck(theme):
    record = record_of(make_puzzle(5, 1))
    viewer = Viewer(ENGLISH, replace(ONE, preferences=Preferences(theme=theme.value)))
    steps = [replace(record, moves=record.solution[:made], guided=True) for made in range(6)]
    assert len({puzzle_screen(viewer, Attempt(step)).files[0].data for step in steps}) == 6


def test_text_only_gives_the_cards_and_the_ranks_that_lie_face_down():
    screen = puzzle_screen(
        Viewer(ENGLISH, replace(ONE, preferences=Preferences(text_only=True))), Attempt(record_of(FORKED))
    )
    assert not screen.files
    assert ", ".join(card.rank_name for card in FORKED.cards) in screen.text
    assert FORKED.board.down
    for cell in FORKED.board.down:
        assert f"{cell}: {FORKED.board[cell].top.rank_name} face down" in screen.text


async def test_a_player_misses_tries_again_and_goes_up_a_level_across_a_restart(world):
    one = world.one

    async def record():
        return await puzzles.get(world.database.reads, one.id)

    shown = await one.slash("puzzle")
    assert shown.ephemeral
    assert "Win with 1 card" in text(shown)
    assert "On other boards, tap the buttons" in text(await one.slash("place", cell="C4"))
    wrong = wrong_cell(await record())
    shown = await one.click(shown, str(wrong))
    assert f"{wrong} doesn’t win" in text(shown)
    assert "face down" in text(shown)
    assert "Next puzzle" in buttons(shown)
    shown = await one.click(await one.click(shown, "Try again"), "Show the answer")
    answer = str((await record()).solution[0])
    assert buttons(shown)[answer]["style"] == 3
    shown = await one.click(shown, answer)
    assert "That is the answer" in text(shown)
    shown = await one.click(await one.click(shown, "Next puzzle"), str((await record()).solution[0]))
    assert "Solve the next one too for level 2" in text(shown)

    shown = await one.click(shown, "Next puzzle")
    await world.restart()
    again = await one.slash("puzzle")
    assert alt_texts(again) == alt_texts(shown)
    answer = str((await record()).solution[0])
    assert "now at level 2" in text(await one.click(shown, answer))
    assert "older board" in text(await one.click(again, answer))
    assert (await record()).progress == Progress(2, 2, 0, 2)
    assert "level **2** of 5 · 2 solved" in text(await one.slash("stats"))


async def test_a_hint_during_a_puzzle_does_not_advise_on_a_game(world):
    board, shown = await world.one.slash("play", deal="foursquare"), await world.one.slash("puzzle")
    assert "another board" in text(await world.one.slash("hint"))
    await world.one.click(board, "E4")
    await world.one.click(shown, str(wrong_cell(await puzzles.get(world.database.reads, world.one.id))))
    assert "another board" in text(await world.one.slash("hint"))


async def test_tap_to_preview_holds_in_a_puzzle(world):
    record = record_of(FORKED, world.one.id)
    await puzzles.put(world.database.writes, record)
    await world.services[PlayerSettings].change(replace(ONE, user_id=world.one.id), preview=True)
    shown = await world.one.click(await world.one.slash("puzzle"), str(wrong_cell(record)))
    assert "would flip" in text(shown)
    shown = await world.one.click(shown, str(record.solution[0]))
    assert "Right so far" in text(await world.one.click(shown, str(record.solution[0])))
