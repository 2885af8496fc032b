"""A short run of what `benchmarks.coach.advice` does for thousands of games."""

import random

from bot.features.coaching.screens.exercises import question_screen
from bot.features.coaching.screens.links import Links
from bot.features.coaching.screens.review import Reviewed
from coach import review
from coach.account import TurnReview
from coach.lessons import Grade
from engine import Cell, Game, deal
from tests.bot.features.coaching import audit
from tests.samples import RECORDS, played, shortest


def failed(claims):
    return [claim for claim, holds in claims if not holds]


def test_reviews_and_their_exercises_say_what_is_true():
    chance, outcomes = random.Random(0), ("won", "stuck", "too_many_down", "stock_empty")
    claims = [claim for outcome in outcomes for claim in audit.of_a_review(played(shortest(outcome)), chance)]
    assert failed(claims) == []
    assert {"A move lost the game", "A lesson asks for what its move did not do"} <= dict(claims).keys()


def test_every_hint_says_something_true_of_its_own_cell():
    chance = random.Random(0)
    positions = [chance.choice(list(played(record).positions())[:-1]) for record in RECORDS[::4]]
    positions += [played(shortest(outcome), -1) for outcome in ("won", "stuck", "stock_empty")]
    claims = [claim for game in positions for claim in audit.of_a_hint(game)]
    assert failed(claims) == []
    met = {"A cell wins", "A count after one cell", "A hint's counts after two cells", "Too few cards are left"}
    assert met <= dict(claims).keys()


def test_a_hint_says_so_when_the_last_card_cannot_win_after_any_cell():
    cells = "E4 D3 E5 E5 F5 G5 F6 F4 F3 E3 D5 D5 G3 G3 G4 G3 F3 G3 F4 G6 D6 F6 E6 F6 F6 G6 G6 G6 E5 E5 E6 D6 G5 G5 G5"
    game = Game.replay(deal("advice 1701"), map(Cell.parse, [*cells.split(), "E6", "E6"]))
    claims = list(audit.of_a_hint(game))
    assert failed(claims) == []
    assert "Too few cards are left" in dict(claims)


def test_a_guess_that_starts_a_pile_is_better_than_stacking_and_is_not_told_to_start_one():
    cells = "D5 C4 C4 C3 C2 E4 F4 D5 E5 D3 C5 E3 D2 F5 C2 F3 F2 D5 E2 E2 E5"
    game = Game.replay(deal("q58"), map(Cell.parse, cells.split()))
    reviewed = Reviewed("A game", Links("own", 1), game, review(game))
    before, turn = reviewed.positions[7], reviewed.review.turns[7]
    assert reviewed.lesson.exercises[0] == 7
    said = {
        str(cell): question_screen(audit.READER, reviewed, reviewed.exercises[0], audit.judged(before, turn, cell)).text
        for cell in before.safe_placements()
        if cell not in before.board
    }
    assert "**D3** is better, but not the best. The coach plays C5." in said["D3"]
    assert not any("Start a pile" in text for text in said.values())


def test_the_mirror_image_of_a_move_is_no_better_however_roughly_the_review_judged_that_move():
    before = Game.start(deal("foursquare")).place(Cell.parse("E4"))
    rough = TurnReview(Cell.parse("D3"), Cell.parse("F4"), 22, 20)
    assert audit.judged(before, rough, Cell.parse("D5")).grade is Grade.NO_BETTER
