"""Every fact that the coach states is worked out again here, on `engine` alone."""

import random
from dataclasses import replace
from functools import cache

import pytest

from coach import Review, review, review_move, with_reasons
from coach.account import TurnReview
from coach.facts import Fact, cut_off, is_hopeless
from engine import Game
from engine.diagrams import position
from tests.coach.reckoning import can_win, out_of_reach, replies
from tests.samples import RECORDS, played, shortest


def holds(fact, board, rank, unseen):
    after = replies(board, rank)
    new = [reply for reply in after if len(reply) > len(board)]
    match fact:
        case Fact.NEXT_IS_STUCK:
            return not after and not board.complete
        case Fact.NEXT_MUST_STACK:
            return bool(after) and not new
        case Fact.NEXT_WINS:
            return any(reply.complete for reply in after)
        case Fact.NEXT_SETS_UP:
            return any(can_win(reply, {**unseen, rank: unseen[rank] - 1}, 1) for reply in after)
        case Fact.NEXT_FITS:
            return any(len(reply.down) <= len(board.down) for reply in new)


def check(before, reason):
    unseen = before.ranks_left()
    other, best = (before.board.after(before.preview(cell)) for cell in (reason.cell, reason.best))
    assert not best.overturned
    assert all(unseen[rank] for rank in reason.ranks + reason.best_ranks)
    match reason.fact:
        case Fact.LOSES:
            assert other.overturned
        case Fact.WINS:
            assert best.complete
        case Fact.TOO_FEW_CARDS:
            assert not can_win(other, unseen, before.cards_left)
        case Fact.STACKS:
            assert len(best) == len(other) + 1
        case Fact.CUTS_OFF:
            assert list(cut_off(other)) == out_of_reach(other)
            assert len(out_of_reach(other)) > len(out_of_reach(best)) == len(cut_off(best))
        case Fact.READY:
            assert reason.cell != reason.best
        case fact:
            for board, ranks in ((other, reason.ranks), (best, reason.best_ranks)):
                assert ranks == tuple(rank for rank in unseen if unseen[rank] and holds(fact, board, rank, unseen))
            more = sum(map(unseen.get, reason.ranks)) - sum(map(unseen.get, reason.best_ranks))
            assert more > 0 if fact in (Fact.NEXT_IS_STUCK, Fact.NEXT_MUST_STACK) else more < 0


@cache
def judged():
    """Moves from the middle and the end of the sample games, and other cells than were played there."""
    chance, moves = random.Random(3), []
    for record in RECORDS:
        positions = list(played(record).positions())[:-1]
        for before in (chance.choice(positions), chance.choice(positions[-5:])):
            moves.append((before, review_move(before, chance.choice(before.placements()))))
    for number in range(15):
        before = played(RECORDS[number], 10) if len(RECORDS[number]["turns"]) > 10 else played(RECORDS[number], -1)
        moves.append((before, review_move(before, min(before.safe_placements(), key=before.board.__contains__))))
    for record in (record for record in RECORDS if record["score"] == 0):
        before = played(record, -2)
        moves += [(before, review_move(before, cell)) for cell in before.safe_placements()[:3]]
    return moves


def test_every_stated_fact_is_true_and_every_costly_move_has_one():
    for before, turn in judged():
        assert turn.reasons or not turn.cost
        for reason in turn.reasons:
            assert (reason.cell, reason.best) == (turn.played, turn.best)
            check(before, reason)
    met = {reason.fact for _, turn in judged() for reason in turn.reasons}
    assert met == set(Fact)


def test_the_facts_of_a_whole_review_are_true_however_deeply_each_move_was_searched():
    game = played(shortest("stock_empty"))
    for before, turn in zip(game.positions(), review(game).turns, strict=False):
        assert turn.reasons or not turn.cost
        for reason in turn.reasons:
            check(before, reason)


def test_more_stuck_cards_are_said_first():
    risky = 0
    for before, turn in judged():
        unseen = before.ranks_left()
        boards = [before.board.after(before.preview(cell)) for cell in (turn.played, turn.best)]
        stuck = [sum(unseen[r] for r in unseen if holds(Fact.NEXT_IS_STUCK, board, r, unseen)) for board in boards]
        if turn.cost and not boards[0].overturned and stuck[0] > stuck[1]:
            risky += 1
            assert turn.reasons[0].fact is Fact.NEXT_IS_STUCK
    assert risky


def test_a_stacked_card_is_not_blamed_for_many_points():
    costs = [turn.cost for _, turn in judged() if turn.reasons and turn.reasons[-1].fact is Fact.STACKS]
    assert 1 < max(costs) <= 4


def test_a_reason_does_not_depend_on_the_order_of_the_stock():
    for before, turn in judged()[::10]:
        shuffled = Game.replay([*before.drawn, *reversed(before.deck[len(before.drawn) :])], before.moves)
        assert review_move(shuffled, turn.played) == turn


def test_a_game_called_hopeless_cannot_be_won_in_any_order():
    ends = [played(record, -2) for record in RECORDS if record["outcome"] == "stock_empty"]
    hopeless = [game for game in ends if is_hopeless(game)]
    assert hopeless
    for game in hopeless:
        unseen = game.ranks_left()
        assert not any(can_win(board, unseen, game.cards_left) for board in replies(game.board, game.hand.rank))
    assert not any(is_hopeless(before) for before in played(shortest("won")).positions())


def test_a_review_that_was_stored_without_reasons_gets_them_and_keeps_its_figures():
    game = played(shortest("too_many_down"))
    fresh = replace(review(game), turns=tuple(map(review_move, game.positions(), game.moves)))
    bare = tuple(TurnReview(turn.played, turn.best, turn.expected_best, turn.expected_played) for turn in fresh.turns)
    old = Review.from_json(Review(fresh.start, bare, fresh.end).to_json())
    assert old.weights is None
    assert with_reasons(game, old).to_json() == fresh.to_json()
    of_other_weights = with_reasons(game, Review(fresh.start - 1, bare, fresh.end))
    assert (of_other_weights.start, of_other_weights.weights) == (fresh.start - 1, "unknown")


@pytest.mark.parametrize(("diagram", "piles"), [("#2S 3S 4S 5S\n6S\n7S\n8S", ["C3"]), ("#2S 3S 4S\n6S\n7S\n8S", [])])
def test_a_pile_is_cut_off_only_when_both_its_lines_are_full(diagram, piles):
    assert [str(cell) for cell in cut_off(position(diagram, "AH").board)] == piles
