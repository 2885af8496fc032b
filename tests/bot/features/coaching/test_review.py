"""The review's screens. The coach works in this process here; `play/test_hints.py` has the real workers."""

import itertools
import re
from dataclasses import replace
from functools import cache

import pytest

from bot.chat.screens.actions import Link
from bot.chat.screens.viewer import Viewer
from bot.core.actor import Actor
from bot.core.preferences import PlayerSettings
from bot.features.coaching import handlers as handlers
from bot.features.coaching.screens.accuracy import trend_lines
from bot.features.coaching.screens.exercises import answer_screen, question_screen
from bot.features.coaching.screens.links import Links
from bot.features.coaching.screens.review import Reviewed, moves_screen, review_screen, step_screen, verdict
from bot.features.coaching.service.reviewing import Guess
from bot.features.play.screens.reasons import evidence, hint, why
from bot.features.play.service.dealing import Dealing
from bot.features.play.service.playing import Playing
from bot.locales import words
from coach import Review, review, review_move
from coach.account import TurnReview
from coach.facts import Advice, Explanation, Fact
from coach.lessons import Grade
from data.players import DEFAULTS
from engine import Cell, Game, deal
from engine.diagrams import position
from render import board_png
from render.pairs import choice_png
from tests.bot.features.coaching.looking import posted, weight
from tests.bot.playing import play
from tests.bot.reading import buttons, spoken, text
from tests.samples import RECORDS, played, shortest

READER = Viewer(words("en"), Actor(1, "One", 2, preferences=replace(DEFAULTS, text_only=True)))
LOOKER = Viewer(words("en"), Actor(1, "One", 2))
STACKER = Game.replay(deal("foursquare"), [Cell.parse("D4")] * 3)
C3, E4 = Cell.parse("C3"), Cell.parse("E4")


@cache
def _done(function, arguments):
    return function(*arguments)


@pytest.fixture
def coach_here(world, monkeypatch):
    async def run(job):
        return _done(job.function, job.arguments)

    for worker in (world.services.workers.quick, world.services.workers.slow):
        monkeypatch.setattr(worker, "run", run)


async def finish(world, deals, game):
    deals.append("foursquare")
    at = Actor(world.one.id, "One", world.channel.id, world.guild.id)
    turn = await play(world.services, at, await world.services[Dealing].play(at, None), game.moves)
    world.clock.advance(seconds=75)
    return (await world.services[Playing].resign(at, turn, sure=True)).record


def shown(game, result):
    return Reviewed("A game", Links("own", 1), game, result)


def flawless(game, start=22.0):
    return Review(start, tuple(TurnReview(cell, cell, 13, 13) for cell in game.moves), game.score or 0, "weights")


def faulted(game, *faults):
    """A review in which each of the first moves has one fact and one cost."""
    turns = list(flawless(game).turns)
    for index, (before, (fact, cost)) in enumerate(zip(game.positions(), faults, strict=False)):
        cell = game.moves[index]
        best = next((safe for safe in before.safe_placements() if safe != cell), cell)
        turns[index] = TurnReview(cell, best, 22, 22 - cost, (Explanation(fact, cell, best, (1, 3, 5), (7, 9)),))
    return shown(game, replace(flawless(game), turns=tuple(turns)))


def test_a_reason_counts_the_unseen_cards_after_both_cells():
    before = position("2S 2H 5S\n9S . 4D", "7H")
    stuck = Explanation(Fact.NEXT_IS_STUCK, C3, E4, (1, 2, 10))
    told = (
        "Cards in the stock that would have no safe cell:\nAfter C3: **10** in all (A, 2, 10)\nAfter E4: **0** in all"
    )
    assert why(READER.t, before, [stuck]) == why(READER.t, before, [stuck, Explanation(Fact.READY, C3, E4)]) == told
    wins = Explanation(Fact.NEXT_WINS, C3, E4, (9,), (3, 4, 5, 8))
    assert (
        why(READER.t, before, [wins])
        == "Cards in the stock that would win next:\nAfter C3: **3** in all (9)\nAfter E4: **14** in all (3–5, 8)"
    )
    assert "Cards in the stock that would win next: **14** after E4, **3** after C3." in hint(
        READER.t, before, Advice(E4, 20, wins)
    )
    assert [half.ranks for half in evidence(before, wins)] == [(9,), (3, 4, 5, 8)]


@pytest.mark.parametrize("fact", Fact)
def test_every_fact_has_words_and_a_countable_one_is_marked_in_the_picture(fact):
    before = position("#2S #2H 5S 6S\n9S 3D 4D 8H\n10S AH 4C 3C\n10D AD 4S .", "7H")
    reason = Explanation(fact, Cell.parse("E5"), Cell.parse("F6"), (1, 2), (3,))
    assert bool(why(READER.t, before, [reason])) == fact.countable
    marked = choice_png(before, reason.cell, reason.best, evidence=evidence(before, reason))
    # A loss and a stacked card show on the board itself.
    plain = fact in (Fact.LOSES, Fact.STACKS, Fact.READY)
    assert (marked == choice_png(before, reason.cell, reason.best)) == plain


def test_every_screen_of_a_review_is_light(monkeypatch):
    monkeypatch.setattr(Viewer, "picture", lambda *_, **__: None)
    facts = itertools.cycle(Fact)
    for record, fact in zip(RECORDS, facts, strict=False):
        game = played(record)
        reviewed = replace(faulted(game, *[(fact, 2)] * len(game.moves)), title="Round 2 of a race · score 21")
        last = len(game.moves) - 1
        screens = [review_screen(LOOKER, reviewed), moves_screen(LOOKER, reviewed), step_screen(LOOKER, reviewed, last)]
        for screen in [*screens, answer_screen(LOOKER, reviewed, last, Guess(C3, Grade.BETTER, None))]:
            words_shown, controls = weight(screen)
            assert words_shown <= 70, screen.text
            assert controls <= 5, screen.text


def test_a_review_leads_with_what_can_be_counted():
    cells = "D3 D2 C2 E4 D5 E5 C3 C5 E4 E3 C4 B5 E2 B2 B4 E4 B3 B5"
    game = Game.replay(deal("h8xj-zzdj-j8pb"), map(Cell.parse, cells.split()))
    reviewed = shown(game, review(game))
    assert review_screen(LOOKER, reviewed).text.splitlines()[1:] == [
        "**Start a pile whenever it is safe, even if others turn face down.**",
        "-# That would have helped in 1 move.",
        "**Move 9:** 10♦\ufe0e on E4 cost about 2 points.",
    ]
    assert len(reviewed.exercises) == 1
    assert verdict(READER.t, reviewed, 8) == "E3 starts a pile safely, but E4 only stacks a card."
    assert verdict(READER.t, reviewed, 13).startswith("The coach plays B4. ")
    assert verdict(READER.t, reviewed, 11) == "B5 is about as good as the coach’s B3."
    assert verdict(READER.t, reviewed, 4).endswith("After D5: **26** in all (A–8)\nAfter B2: **34** in all (A–10)")
    figures = moves_screen(READER, reviewed).text
    assert "Accuracy **84** of 100\n" in figures
    assert "Points from lucky or unlucky cards: **+2**" in figures


def test_a_costlier_move_without_a_countable_reason_gives_way_to_one_with_a_reason():
    assert "**Move 2:**" in review_screen(READER, faulted(STACKER, (Fact.READY, 5), (Fact.STACKS, 1))).text
    assert "**This move cost the most.**" in review_screen(READER, faulted(STACKER, (Fact.READY, 5))).text


def test_a_short_or_lost_game_shows_no_accuracy_or_luck_and_is_not_well_played():
    won, short = played(shortest("won")), played(shortest("too_many_down"))
    assert "Well played!" in review_screen(READER, shown(won, flawless(won))).text
    assert len(short.moves) < 15
    for screen in (review_screen, moves_screen):
        assert not re.search("Accuracy|lucky|Well played", screen(READER, shown(short, flawless(short))).text)


def test_a_stuck_game_ends_at_zero_and_says_why():
    game = played(shortest("stuck"))
    assert "had no safe cell" in review_screen(READER, shown(game, flawless(game))).text
    assert "13, 0\n" in moves_screen(READER, shown(game, flawless(game))).text


def test_a_hopeless_game_says_from_when_and_a_losing_move_is_never_as_good():
    whole = played(shortest("stock_empty"))
    hopeless = shown(whole, flawless(whole)).hopeless_after
    assert hopeless < len(whole.moves)
    before = next(game for game in list(whole.positions())[hopeless:] if game.losing_placements)
    game = before.place(min(before.losing_placements))
    last = review_move(before, game.moves[-1])
    reviewed = shown(game, replace(flawless(game), turns=(*flawless(before).turns, last)))
    assert last.cost == 0
    assert "and loses" in verdict(READER.t, reviewed, len(before.moves))
    for said in (verdict(READER.t, reviewed, hopeless - 1), review_screen(READER, reviewed).text):
        assert f"After move {hopeless}, too few cards were left to win." in said


def test_an_old_exercises_button_still_means_the_same_move():
    reviewed = faulted(STACKER, (Fact.STACKS, 1), (Fact.READY, 5), (Fact.STACKS, 2))
    asked = [question_screen(READER, reviewed, number).text for number in range(3)]
    assert [re.search(r"Move (\d)", said)[1] for said in asked] == ["2", "3", "1"]
    assert "1:find:own:1:1" in str(answer_screen(READER, reviewed, 0).parts)


def test_the_trend_compares_the_later_games_with_the_earlier():
    assert trend_lines(READER, []) is None
    assert trend_lines(READER, [50, 70]) == "Accuracy **60** of 100"
    assert trend_lines(READER, [40, 50, 60, 70, 70, 100]) == "Accuracy **80** of 100 lately, and 50 before"


async def test_the_costly_positions_can_be_tried_again_before_the_answer_shows(world, deals, coach_here):
    await finish(world, deals, STACKER)
    reviewed = shown(STACKER, review(STACKER))
    index = reviewed.by_cost[reviewed.exercises[0]]
    before, best = reviewed.positions[index], reviewed.review.turns[index].best
    overview = await world.one.slash("review")
    first_text = text(overview)
    assert "Start a pile whenever it is safe" in first_text
    asked = await world.one.click(overview, "Find the better move")
    assert await asked.response.attachments[0].read() == board_png(before)
    assert str(best) not in first_text + text(asked)
    missed = await world.one.click(asked, "D4")
    assert "D4 is the move that was played" in text(missed)
    assert str(best) not in text(missed)
    mirror = next(cell for cell in before.placements() if cell not in (best, Cell.parse("D4")))
    answer = await world.one.click(missed, str(mirror))
    assert f"**{mirror}** is better, and about as good as the coach’s {best}." in text(answer)
    assert len(reviewed.exercises) >= 2
    for _ in reviewed.exercises[1:]:
        answer = await world.one.play_through(answer, ["Find another", "Show the answer"])
    assert "D4 only stacks a card." in text(answer)
    assert "Find another" not in buttons(answer)
    assert text(await world.one.play_through(answer, ["All moves", "Back"])) == first_text


async def test_a_game_is_named_by_its_number_its_label_or_its_id(world, deals, coach_here):
    older = await finish(world, deals, Game.replay(STACKER.deck, STACKER.moves[:1]))
    world.clock.advance(days=1)
    await finish(world, deals, Game.start(STACKER.deck))
    [choice] = await world.one.suggestions("review", "game", "2. ")
    assert (choice["name"], choice["value"]) == ("2. Free game · resigned · 10 Mar 2026", str(older.id))
    for typed in ("2", " #2", choice["name"], choice["value"]):
        assert "Move 1" in text(await world.one.slash("review", game=typed))
    assert "Move 1" not in text(await world.one.slash("review", game="1"))

    await finish(world, deals, Game.start(STACKER.deck))
    assert "no finished game number 4" in text(await world.one.slash("review", game="4"))
    for unclear in (choice["name"], "Free game · resigned · 11 Mar 2026", "-1", "9" * 19):
        assert "Pick a game" in text(await world.one.slash("review", game=unclear))
    assert "someone else’s" in text(await world.two.slash("review", game=str(older.id)))


async def test_anyone_can_review_a_game_without_an_owner(world, deals, coach_here, monkeypatch):
    async def find(ctx, game_id):
        return STACKER, f"Shared game {game_id}"

    monkeypatch.setattr(world.services, "_listeners", [*world.services._listeners, handlers.reviewable("test", find)])
    message = await posted(world, Review=Links("test", 7).overview())
    overview = await world.two.click(message, "Review")
    assert overview.ephemeral
    assert "Review · Shared game 7" in text(overview)
    moves = await world.two.click(overview, "All moves")
    assert "Best moves" not in buttons(moves)
    step = await world.two.pick(moves, "stepof", "1")
    assert "Move 2:" in text(step)
    assert "Play from here" not in buttons(step)


@pytest.mark.parametrize("text_only", [False, True])
async def test_no_typed_move_is_made_while_another_position_is_shown(world, deals, coach_here, text_only):
    one = world.one
    await finish(world, deals, STACKER)
    await world.services[PlayerSettings].change(Actor(one.id, "One", world.channel.id), text_only=text_only)
    deals.append("foursquare")
    await one.slash("play")
    for labels in ([], ["All moves", "Step through"], ["Watch replay"], ["Find the better move", "Show the answer"]):
        shown = await one.play_through(await one.slash("review"), labels[:-1])
        if labels:
            await one.slash("play")
            await one.click(shown, labels[-1])
        assert await one.suggestions("place", "cell", "") == []
        back = await one.slash("place", cell="D3")
        assert "You were looking at another board" in text(back)
        assert "38 cards left" in text(back) + spoken(back)
    await one.slash("history")
    moved = await one.slash("place", cell="D3")
    assert "37 cards left" in text(moved) + spoken(moved)


async def test_a_sealed_deal_has_no_best_line_and_no_public_replay(world, deals, coach_here):
    record = await finish(world, deals, STACKER)
    await world.services[PlayerSettings].change(Actor(world.one.id, "One", world.channel.id), text_only=True)
    deals.append(record.code)
    await world.two.slash("play")
    message = await posted(world, Line=Link.BEST_LINE.id(record.id), Post=Link.REPLAY.id(record.id, True))
    assert "stays secret" in text(await world.one.click(message, "Line"))
    await world.one.click(message, "Post")
    assert world.posts()[-1].id == message.id
