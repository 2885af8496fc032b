"""The coach's fast rules against the engine's."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from coach.advice import safe_moves
from coach.positions import Positions, cell_of
from engine import CARDS, Game
from engine.diagrams import position
from tests.samples import RECORDS, played


def contents(positions):
    return [getattr(positions, name).tolist() for name in Positions.__slots__]


def slot_of(cell):
    return 4 * (cell.row % 4) + cell.column % 4


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.permutations(CARDS), st.randoms(use_true_random=True))
def test_every_safe_placement_and_its_result_match_the_engine(deck, chance):
    game = Game.start(deck)
    assert contents(Positions.openings(np.array([deck[0].rank], np.int8))) == contents(Positions.of(game))
    while game.outcome is None:
        moves, cells = safe_moves(game), list(game.safe_placements())
        results = [game.place(cell) for cell in cells]
        assert [cell_of(square) for square in moves.square] == cells
        assert contents(moves.after) == contents(Positions.join([Positions.of(result) for result in results]))
        assert moves.after.won.tolist() == [result.board.complete for result in results]
        assert set(np.flatnonzero(Positions.of(game).open_slots)) == {slot_of(cell) for cell in game.placements()}
        game = chance.choice(results)


def test_a_batch_gives_each_position_its_own_moves():
    games = [played(record, len(record["turns"]) - 1) for record in RECORDS]
    moves = Positions.join([Positions.of(game) for game in games]).moves(np.int8([game.hand.rank for game in games]))
    assert contents(moves.after) == contents(Positions.join([safe_moves(game).after for game in games]))
    assert moves.origin.tolist() == [index for index, game in enumerate(games) for _ in game.safe_placements()]


def test_a_stuck_card_has_no_move():
    for game in [played(record) for record in RECORDS if record["outcome"] == "stuck"]:
        assert len(Positions.of(game).moves(np.int8([game.stuck_card.rank])).after) == 0


def test_the_ceiling_of_a_won_game_is_its_score():
    wins = [played(record) for record in RECORDS if record["outcome"] == "won"]
    assert Positions.join([Positions.of(game) for game in wins]).ceiling.tolist() == [game.score for game in wins]


def test_the_ceiling_allows_a_card_for_each_empty_cell():
    assert Positions.of(position("4H 6C", hand="6D")).ceiling == 24
    assert Positions.of(position("4Hx3 6C", hand="6D")).ceiling == 22
