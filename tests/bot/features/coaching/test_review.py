"""The review's screens. The coach works in this process here; `test_coaching` has the real workers."""

import re
from dataclasses import replace
from functools import cache

import pytest

from bot.chat.screens.viewer import Viewer
from bot.core.actor import Actor
from bot.features.coaching import handlers as handlers
from bot.features.coaching.screens.accuracy import trend_lines
from bot.features.coaching.screens.exercises import question_screen
from bot.features.coaching.screens.links import Links
from bot.features.coaching.screens.review import Reviewed, review_screen, step_screen
from bot.features.coaching.service.accuracy import Accuracies
from bot.features.play.screens.reasons import evidence, why
from bot.features.play.service.dealing import Dealing
from bot.features.play.service.playing import Playing
from bot.locales import words
from coach import Explanation, Fact, Review, TurnReview, review, review_move
from data.players import DEFAULTS
from engine import Cell, Game, deal
from engine.diagrams import position
from render import board_png, choice_png
from tests.bot.features.coaching.looking import posted
from tests.bot.playing import play
from tests.bot.reading import buttons, menus, text
from tests.samples import played, shortest

READER = Viewer(words("en"), Actor(1, "One", 2, preferences=replace(DEFAULTS, text_only=True)))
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


def test_the_sentences_count_the_unseen_cards():
    before = position("2S 2H 5S\n9S . 4D", "7H")
    stuck = Explanation(Fact.NEXT_IS_STUCK, C3, E4, (1, 2, 10))
    assert why(READER.t, before, [stuck]) == (
        "After C3, any A, 2 or 10 leaves you stuck: 10 of 34 cards. After E4, none does."
    )
    wins = Explanation(Fact.NEXT_WINS, C3, E4, (9,), (3, 4, 5, 8))
    assert why(READER.t, before, [wins]) == "After E4, any 3–5 or 8 wins: 14 of 34 cards. After C3, 3 cards do."
    assert [half.figure for half in evidence(before, wins)] == [(3, 34), (14, 34)]


@pytest.mark.parametrize("fact", Fact)
def test_every_fact_has_a_dutch_sentence_and_a_picture(fact):
    before = position("#2S #2H 5S 6S\n9S 3D 4D 8H\n10S AH 4C 3C\n10D AD 4S .", "7H")
    reason = Explanation(fact, Cell.parse("E5"), Cell.parse("F6"), (1, 2), (3,))
    english, dutch = (re.split(r"(?<=\.) ", why(words(language), before, [reason])) for language in ("en", "nl"))
    assert len(english) == len(dutch)
    assert not set(english) & set(dutch)
    for t in map(words, ("en", "nl")):
        assert why(t, before, [reason], covered=True) == why(t, before, [reason]).replace("F6", "||F6||")
    marked = choice_png(before, reason.cell, reason.best, evidence=evidence(before, reason))
    assert (marked == choice_png(before, reason.cell, reason.best)) == (evidence(before, reason) is None)


def test_the_three_figures_add_up_as_they_are_shown():
    game = played(shortest("too_many_down"), 1)
    result = Review(22.24, (TurnReview(C3, E4, 20, 18.54),), 19.02)
    turn = replace(result.turns[0], played=game.moves[0], best=game.moves[0])
    said = review_screen(READER, shown(game, replace(result, turns=(turn,)))).text
    assert re.findall(r"\*\*([+−]?[\d.]+)\*\*", said)[:4] == ["22.2", "−1.5", "−1.7", "19.0"]


def test_only_a_whole_flawless_win_is_well_played():
    won = played(shortest("won"))
    assert "Well played!" in review_screen(READER, shown(won, flawless(won))).text
    one_move = played(shortest("won"), 1)
    assert "too short" in review_screen(READER, shown(one_move, flawless(one_move))).text


def test_a_stuck_game_ends_at_zero_and_says_why():
    game = played(shortest("stuck"))
    said = review_screen(READER, shown(game, flawless(game))).text
    assert "13, 0." in said
    assert "had no safe cell" in said
    assert "Well played" not in said


def test_a_hopeless_game_says_from_when_and_a_losing_move_is_never_as_good():
    whole = played(shortest("stock_empty"))
    hopeless = shown(whole, flawless(whole)).hopeless_after
    assert hopeless < len(whole.moves)
    before = next(game for game in list(whole.positions())[hopeless:] if game.losing_placements)
    game = before.place(min(before.losing_placements))
    last = review_move(before, game.moves[-1])
    reviewed = shown(game, replace(flawless(game), turns=(*flawless(before).turns, last)))
    said = step_screen(READER, reviewed, len(before.moves)).text
    assert last.cost == 0
    assert "which loses" in said
    assert "As good" not in said
    for screen in (said, review_screen(READER, reviewed).text):
        assert f"After move {hopeless}, too few cards were left to win." in screen


@pytest.mark.parametrize(("cost", "said"), [(0.5, "is better, but still costs **0.5**"), (1.4, "that costs **1.4**")])
def test_a_miss_that_beats_the_played_cell_is_told_so(cost, said):
    played_turn = TurnReview(STACKER.moves[0], E4, 20, 18.5)
    reviewed = shown(STACKER, replace(flawless(STACKER), turns=(played_turn, *flawless(STACKER).turns[1:])))
    guess = TurnReview(Cell.parse("C4"), E4, 20, 20 - cost)
    assert said in question_screen(READER, reviewed, 0, guess).text


def test_the_trend_compares_the_later_games_with_the_earlier():
    assert trend_lines(READER, []) is None
    assert trend_lines(READER, [50, 70]) == "Accuracy **60** of 100 in the last 2 reviewed games"
    assert trend_lines(Viewer(READER.t, Actor(1, "One", 2)), [0, 40, 50, 60, 70, 70, 100]) == (
        "Accuracy **80** of 100 in the last 3 reviewed games, and 50 in the 3 before\n-# ▁▄▄▅▆▆█"
    )


async def test_the_costly_positions_can_be_tried_again_before_the_answer_shows(world, deals, coach_here):
    await finish(world, deals, STACKER)
    result = review(STACKER)
    overview = await world.one.slash("review")
    assert text(overview).splitlines()[1].startswith("**Stacking when a new pile was safe** cost most")
    exercises = shown(STACKER, result).exercises
    assert len(exercises) >= 2
    assert exercises[0] == result.costliest()[0]
    for index in exercises:
        assert f"||{result.turns[index].best}|| starts a pile safely. D4 stacks a card" in text(overview)
    assert [file.filename for file in overview.response.attachments] == ["review.png"]

    overview_text = text(overview)
    for index in result.costliest():
        step = await world.one.click(overview, f"Move {index + 1}")
        assert [file.filename for file in step.response.attachments] == [f"move-{index + 1}.png"]
        overview = await world.one.click(step, "Overview")

    index = exercises[0]
    before, best = list(STACKER.positions())[index], result.turns[index].best
    asked = await world.one.click(overview, "Find the better move")
    assert await asked.response.attachments[0].read() == board_png(before)
    missed = await world.one.click(asked, "D4")
    assert "Not D4" in text(missed)
    assert str(best) not in text(asked) + text(missed)
    mirror = next(cell for cell in before.placements() if cell not in (best, Cell.parse("D4")))
    answer = await world.one.click(missed, str(mirror))
    assert f"**{mirror}** is about as good as the coach’s {best}" in text(answer)
    assert "D4 stacks a card, which costs a point." in text(answer)
    for _ in exercises[1:]:
        answer = await world.one.click(await world.one.click(answer, "Next"), "Show the answer")
    assert "The coach plays" in text(answer)
    assert "Next" not in buttons(answer)
    assert text(await world.one.click(answer, "Overview")) == overview_text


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
    assert "Move 1" in text(await world.one.slash("review", game=choice["name"]))
    assert "no finished game number 4" in text(await world.one.slash("review", game="4"))
    for unclear in ("Free game · resigned · 11 Mar 2026", "-1", "9" * 19):
        assert "Pick a game" in text(await world.one.slash("review", game=unclear))
    assert "someone else’s" in text(await world.two.slash("review", game=str(older.id)))


async def test_anyone_can_review_a_game_without_an_owner(world, deals, coach_here, monkeypatch):
    async def find(ctx, game_id):
        return STACKER, f"Shared game {game_id}"

    monkeypatch.setitem(handlers._FINDERS, "test", find)
    message = await posted(world, Review=Links("test", 7).overview())
    overview = await world.two.click(message, "Review")
    assert overview.ephemeral
    assert "Review · Shared game 7" in text(overview)
    assert "Best line" not in buttons(overview)
    step = await world.two.pick(overview, "stepof", "1")
    assert "Move 2 of 3" in text(step)
    assert "Play from here" not in buttons(step)


async def test_an_admin_sees_figures_and_no_deal(world, deals, coach_here):
    game = Game.replay(STACKER.deck, [])
    while len(game.moves) < 10:
        game = game.place(game.safe_placements()[0])
    record = await finish(world, deals, game)
    await world.services[Accuracies].store(record, flawless(game).to_json())
    admin = world.join("Admin", admin=True)
    message = await posted(world, Look=f"1:doubted:{world.one.id}")
    assert "Manage Server" in text(await world.two.click(message, "Look"))
    games = await admin.click(message, "Look")
    assert games.ephemeral
    assert "Free game · **resigned**\n-# 1 min 15 s · accuracy 100" in text(games)
    assert "prove nothing" in text(games)
    assert "foursquare" not in text(games)
    deals.append("foursquare")
    await world.two.slash("play")
    games = await admin.click(games, "Refresh")
    assert "Free game · still sealed" in text(games)
    assert not re.search("resigned|1 min|accuracy 100", text(games))
    nobody = await admin.pick(games, "doubt", world.two.actor)
    assert "None has been finished" in text(nobody)
    assert "doubt" in menus(await admin.click(nobody, "Back"))
