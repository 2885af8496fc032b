"""Reads the coach's English screens as a player would, and checks each claim on `engine` alone.

Each function yields a claim's kind and whether it held. `test_truth.py` and `benchmarks.coach.advice` count them.
"""

import asyncio
import re
from dataclasses import replace
from types import SimpleNamespace

from bot.chat.screens.viewer import Viewer
from bot.core.actor import Actor
from bot.features.coaching.screens.exercises import question_screen
from bot.features.coaching.screens.links import Links
from bot.features.coaching.screens.review import Reviewed, review_screen, verdict
from bot.features.coaching.service.reviewing import Reviewing
from bot.features.play.screens.reasons import hint
from bot.locales import words
from coach import advise, best_placement, review, review_move
from data.players import DEFAULTS
from engine import Cell
from tests.coach.reckoning import can_win, out_of_reach, replies

READER = Viewer(words("en"), Actor(1, "One", 2, preferences=replace(DEFAULTS, text_only=True)))
CELL, CELLS = r"([A-G]\d)", r"([A-G]\d(?:, [A-G]\d)*)"


def cells(names):
    return {Cell.parse(name) for name in re.findall(CELL, names or "")}


def after(game, cell):
    return game.board.after(game.preview(Cell.parse(str(cell))))


def _sets_up(board, found, rank, unseen):
    return any(can_win(reply, {**unseen, rank: unseen[rank] - 1}, 1) for reply in found)


NEXT_CARDS = {
    "would have no safe cell": lambda board, found, *_: not found and not board.complete,
    "would have a safe cell": lambda board, found, *_: bool(found),
    "would have to be stacked": lambda board, found, *_: bool(found) and all(len(each) == len(board) for each in found),
    "would win next": lambda board, found, *_: any(each.complete for each in found),
    "could leave you one move from a win": _sets_up,
    "could safely start a pile": lambda board, found, *_: any(len(each) > len(board) for each in found),
    "could start a pile and not add face-down piles": lambda board, found, *_: any(
        len(each) > len(board) and len(each.down) <= len(board.down) for each in found
    ),
}
FEWER_IS_BETTER = ("would have no safe cell", "would have to be stacked", "no empty cell")


def count(what, game, cell):
    """How many next cards do a thing after a cell, or how many piles have "no empty cell" in line."""
    board, unseen = after(game, cell), game.ranks_left()
    if what == "no empty cell":
        return len(out_of_reach(board))
    return sum(n for rank, n in unseen.items() if n and NEXT_CARDS[what](board, replies(board, rank), rank, unseen))


def improves(what, game, cell, best):
    more = count(what, game, best) - count(what, game, cell)
    return more < 0 if what in FEWER_IS_BETTER else more > 0


def _is_lost(game, cell):
    return not can_win(after(game, cell), game.ranks_left(), game.cards_left)


def _cards_needed(board):
    """The fewest cards that could win, if none had to be stacked."""
    return max(16 - len(board), not board.complete)


def _does(game, best, cell, does, up, down, only_up, only_down):
    board, new = game.board, after(game, cell)
    kind = "starts a pile" if best not in board else "stacks on a face" if best in board.down else "stacks on that"
    turned = set(board.down) - set(new.down) - {best}, set(new.down) - set(board.down)
    return cell == str(best) and does.startswith(kind) and turned == (cells(up or only_up), cells(down or only_down))


def _compared(game, best, what, first, at_first, second, at_second):
    counts = {Cell.parse(first): int(at_first), Cell.parse(second): int(at_second)}
    [other] = counts.keys() - {best}
    return all(count(what, game, cell) == n for cell, n in counts.items()) and improves(what, game, other, best)


_HEADING = r"(?:Cards in the stock that |Face-down piles with )(no empty cell(?= in their row or column)|[^:]+)[^:]*:"
_WHICH = r" in all(?: \(.*\))?"
SENTENCES = {
    "What a cell starts and turns": (
        rf"\S+ on {CELL} (starts a pile|stacks on that pile|stacks on a face-down pile)\. It (?:flips nothing|turns "
        rf"(?:{CELLS} face up, and {CELLS} face down|{CELLS} face up|{CELLS} face down))\.",
        _does,
    ),
    "A cell wins": (rf"(?:\S+ on )?{CELL} (?:wins the game|fills the grid.*)\.", lambda g, b, c: after(g, c).complete),
    "A cell loses": (
        rf"{CELL} leaves too many piles face down, and loses\. {CELL} is safe\.",
        lambda game, best, cell, safe: after(game, cell).overturned and not after(game, safe).overturned,
    ),
    "One cell is safe": (
        rf"{CELL} is the only cell that does not lose\.",
        lambda game, best, cell: set(game.safe_placements()) == cells(cell),
    ),
    "A cell leaves too few cards": (
        rf"After {CELL}, too few cards are left to win\.",
        lambda game, best, cell: _is_lost(game, cell),
    ),
    "Too few cards are left": (
        r"Too few cards are left to win\.",
        lambda game, best: all(_is_lost(game, cell) for cell in game.safe_placements()),
    ),
    "One cell starts a pile and another stacks": (
        rf"{CELL} starts a pile safely, but {CELL} only stacks a card\.",
        lambda game, best, new, old: new == str(best) and len(after(game, best)) == len(after(game, old)) + 1,
    ),
    "Stacking costs a point": (
        rf"Stacking on {CELL} instead would take a point off your best possible score\.",
        lambda game, best, cell: _cards_needed(after(game, cell)) == _cards_needed(after(game, best)) + 1,
    ),
    "A count after one cell": (
        rf"{_HEADING} \*\*(\d+)\*\* of (\d+)\.",
        lambda game, best, what, n, total: 0 < int(n) == count(what, game, best) and int(total) == game.cards_left,
    ),
    "A hint's counts after two cells": (
        rf"{_HEADING} \*\*(\d+)\*\* after {CELL}, \*\*(\d+)\*\* after {CELL}\.",
        lambda game, best, what, n, cell, m, other: _compared(game, best, what, cell, n, other, m),
    ),
    "A review's counts after two cells": (
        rf"{_HEADING}\nAfter {CELL}: \*\*(\d+)\*\*{_WHICH}\nAfter {CELL}: \*\*(\d+)\*\*{_WHICH}",
        _compared,
    ),
}
# These rest on the network's values, which the engine cannot check.
_OPINIONS = re.compile(
    rf"With good play, you can score about \*\*\d+\*\*\.|The coach (agrees|plays {CELL})\."
    rf"|{CELL} is about as good as the coach’s {CELL}\."
)


def _sentences(text, game, best):
    for kind, (pattern, holds) in SENTENCES.items():
        for found in re.finditer(pattern, text):
            yield kind, holds(game, best, *found.groups())
        text = re.sub(pattern, "", text)
    yield "Every sentence is one of those above", not re.search(r"\w", _OPINIONS.sub("", text))


def _mends(advice, game, cell, best):
    """Whether the coach's cell follows a piece of advice better than this cell does."""
    if advice.startswith("Keep off the red"):
        return after(game, cell).overturned
    if advice.startswith("Start a pile"):
        return cell in game.board and best not in game.board
    if advice.startswith("Near the end"):
        misses = after(game, best).complete or (game.cards_left <= 4 and _is_lost(game, cell))
        return misses or any(
            improves(what, game, cell, best) for what in ("would win next", "could leave you one move from a win")
        )
    counts = {
        "Before you place": ["would have no safe cell"],
        "Keep an empty cell": ["no empty cell"],
        "Keep empty cells": ["would have to be stacked", "could start a pile and not add face-down piles"],
    }
    [whats] = [whats for start, whats in counts.items() if advice.startswith(start)]
    return any(improves(what, game, cell, best) for what in whats)


def of_a_hint(game):
    advice = advise(game)
    text = hint(READER.t, game, advice)
    yield "A hint says what its own cell does", bool(re.match(rf"💡 \S+ on {advice.cell} ", text))
    yield "A review finds no cost in a hint's cell", review_move(game, advice.cell).cost == 0
    yield from _sentences(text, game, advice.cell)


def judged(before, turn, cell):
    """The service's verdict on a guess, with the search done in this process."""

    async def run(function, *arguments, **_):
        return function(*arguments)

    service = SimpleNamespace(workers=SimpleNamespace(run=run))
    return asyncio.run(Reviewing.judge(service, READER.actor, before, turn, cell, None))


def _of_the_exercise(reviewed, index, chance):
    before, turn, number = reviewed.positions[index], reviewed.review.turns[index], reviewed.exercises[0]
    hinted, cell = best_placement(before), chance.choice(before.placements())
    yield "A hint would not give the move that a lesson faults", hinted != turn.played
    said = question_screen(READER, reviewed, number, judged(before, turn, hinted)).text
    yield "The exercise accepts the cell that a hint would give", "✅" in said and "not the best" not in said

    said = question_screen(READER, reviewed, number, judged(before, turn, cell)).text
    played, guess = review_move(before, turn.played), review_move(before, cell)
    if guess.expected_played > played.expected_played + 0.1:
        yield "The exercise accepts a better cell", "✅" in said
    elif guess.expected_played < played.expected_played or after(before, cell).overturned:
        yield "The exercise refuses a worse cell", "✅" not in said or cell == turn.best
    if clue := re.search(r"Try (?:again|another cell)\.\n(.+)", said):
        best = turn.best if cell == turn.played else guess.best
        yield "A clue asks for what the guess did not do", _mends(clue[1], before, cell, best)


def _lost_it(game, before, turn):
    """Whether a move ended a game's chances, where the coach's cell would have won or played on."""
    if after(before, turn.played).overturned or after(before, turn.best).complete:
        return True
    got_stuck = game.stuck_card and len(before.moves) + 1 == len(game.moves)
    if got_stuck and replies(after(before, turn.best), game.stuck_card.rank):
        return True
    return _is_lost(before, turn.played)


def of_a_review(game, chance):
    reviewed = Reviewed("A game", Links("own", 1), game, review(game))
    turns, text = reviewed.review.turns, review_screen(READER, reviewed).text
    for index, (before, turn) in enumerate(zip(reviewed.positions, turns, strict=False)):
        said = verdict(READER.t, reviewed, index)
        if found := re.fullmatch(r"After move (\d+), too few cards were left to win\.", said):
            yield "Too few cards are left", int(found[1]) <= index + 1 and _is_lost(before, turn.played)
        else:
            yield from _sentences(said, before, turn.best)

    found = re.search(r"\*\*Move (\d+):", text)
    if found is None:
        yield "A game without a lesson has no costly move", all(turn.cost < 0.5 for turn in turns)
        return
    index = int(found[1]) - 1
    before, turn, advice = reviewed.positions[index], turns[index], text.splitlines()[1].strip("*")
    if "This move lost the game" in text:
        yield "A move lost the game", game.score is None and _lost_it(game, before, turn)
    elif "This move cost the most" in text:
        yield "A move cost the most", turn.cost == max(each.cost for each in turns)
    else:
        times = int(re.search(r"helped in (\d+) move", text)[1])
        own = reviewed.lesson.exercises[:times]
        helped = [_mends(advice, reviewed.positions[each], turns[each].played, turns[each].best) for each in own]
        yield "A lesson's advice would have helped so many times", helped == [True] * times
    if not advice.startswith("This move"):
        yield "A lesson asks for what its move did not do", _mends(advice, before, turn.played, turn.best)
    yield from _of_the_exercise(reviewed, index, chance)


def of_a_game(game, chance):
    """The review of a finished game, and the hints in a position from anywhere in it and in one near its end."""
    positions = list(game.positions())[:-1]
    yield from of_a_review(game, chance)
    for before in (chance.choice(positions), chance.choice(positions[-4:])):
        yield from of_a_hint(before)
