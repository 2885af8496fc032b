"""A puzzle: going, solved, or missed with the reason why."""

from bot.chat.screens import describe
from bot.chat.screens.actions import Link
from bot.chat.screens.parts import Part, Screen, Style, button, lines, row, small
from bot.chat.screens.viewer import Viewer
from bot.features.learning.screens.actions import Action
from bot.features.learning.service import RUN_FOR_A_LEVEL, Attempt
from bot.locales import Words
from coach.puzzles import SIZES, set_up
from data.puzzles import Progress
from engine import Cell
from render.puzzles import after_move_png, puzzle_png


def puzzle_level(t: Words, progress: Progress | None) -> str | None:
    """A line for `/stats`."""
    if progress is None:
        return None
    level = t("🧩 Puzzles: level **{level}** of {top}", level=progress.level, top=SIZES[-1])
    best = t("best {level}", level=progress.best_level) if progress.best_level > progress.level else None
    return " · ".join(filter(None, [level, best, t.plural("{n} solved", "{n} solved", progress.solved)]))


def _heading(t: Words, attempt: Attempt) -> str:
    stale = t("That tap was on an older board, so it changed nothing. This is the current one.")
    title = t("Puzzle · level {level}", level=len(attempt.record.cards))
    return lines(f"### 🧩 {title}", small(stale) if attempt.outdated else None)


def _cards_to_come(viewer: Viewer, attempt: Attempt) -> tuple[int, str]:
    """How many of the puzzle's cards have not been placed, and their names in order."""
    cards = attempt.record.cards[len(attempt.record.moves) :]
    names = ", ".join(card.rank_name if viewer.text_only else describe.card_name(card) for card in cards)
    return len(cards), f"**{names}**"


def _picture(viewer: Viewer, attempt: Attempt, answer: Cell | None = None) -> Part:
    """The table, with the cards to come for as long as one can be placed."""
    t, game, size = viewer.t, attempt.game, len(attempt.record.cards)

    def draw() -> bytes:
        if game.hand is None or len(game.moves) == size:
            return after_move_png(game, theme=viewer.theme, memory_aid=True)
        return puzzle_png(game, size, theme=viewer.theme, hint=answer, preview=attempt.preview or answer)

    choices = describe.choices(t, game) if attempt.record.going else []
    return viewer.picture("puzzle.png", draw, lines(*describe.rows(t, game.board, True), *choices))


def _going(viewer: Viewer, attempt: Attempt) -> list[Part]:
    t, record, game, preview = viewer.t, attempt.record, attempt.game, attempt.preview
    answer = record.solution[0] if record.guided and record.solution else None
    if preview:
        tap = t("**Tap {cell} again to place it.**", cell=preview)
        remark = describe.effect(t, game.preview(preview), made=False) + " " + tap
    elif answer:
        tap = t("💡 **Tap {cell}, the green button.**", cell=answer)
        remark = tap + " " + describe.effect(t, game.preview(answer), made=False)
    elif game.last:
        remark = t("✅ **Right so far.**") + " " + describe.effect(t, game.last)
    else:
        remark = small(t("End with 16 piles, all face up. Only one move leads there, and only your first try counts."))

    def custom_id(cell: Cell) -> str:
        # The answer's cell is previewed already.
        sure = cell == (preview or answer)
        action = Action.PUZZLE_PLACE_PREVIEWED if sure else Action.PUZZLE_PLACE
        return action.id(record.id, record.revision, cell)

    now, (count, cards) = (record.id, record.revision), _cards_to_come(viewer, attempt)
    task = t.plural("Win with {n} card: {cards}", "Win with {n} cards, in this order: {cards}", count, cards=cards)
    return [
        _picture(viewer, attempt, answer),
        lines(task, remark, _standing(t, attempt) if attempt.gave_up else None),
        *viewer.grid(game, custom_id, preview or answer),
        row(
            None if record.guided else button(t("Show the answer"), Action.PUZZLE_ANSWER.id(*now)),
            button(t("Next puzzle"), Action.PUZZLE_NEXT.id(*now)) if record.missed else None,
            None if record.missed else button(t("Rules"), Link.HELP.id()),
        ),
    ]


def why_it_fails(t: Words, attempt: Attempt) -> str | None:
    """Why the last move does not win, or None if the coach was too busy to look."""
    record, board = attempt.record, attempt.game.board
    cards = record.cards[len(record.moves) :]
    if board.overturned:
        return describe.too_many_down(t, board)
    if board.gaps > len(cards):
        return t.plural(
            "That leaves {n} empty cell, and no card to fill it.",
            "That leaves {n} empty cells, and too few cards to fill them.",
            board.gaps,
        )
    if attempt.unexplained:
        return None
    if attempt.nearest is None:
        return t("From there, every way to fill the grid leaves five or more piles face down.")
    down = t.join(set_up(record.board, record.cards, (*record.moves, *attempt.nearest)).board.down)
    if not cards:
        return t("That leaves {cells} face down.", cells=down)
    return t(
        "Even the best next moves ({moves}) leave {cells} face down.",
        moves=", ".join(map(str, attempt.nearest)),
        cells=down,
    )


def _standing(t: Words, attempt: Attempt) -> str:
    """What the puzzle has done to the player's level."""
    record, progress = attempt.record, attempt.record.progress
    if progress.level > len(record.cards):
        return t("⬆️ **You are now at level {level}.**", level=progress.level)
    if progress.level < len(record.cards):
        return t("⬇️ That is two misses in a row, so your next puzzle is at level {level}.", level=progress.level)
    if attempt.gave_up:
        return small(t("You asked for the answer, so this puzzle counts as a miss."))
    if record.missed:
        return small(t("This puzzle counts as a miss, since only the first try counts."))
    if progress.run == RUN_FOR_A_LEVEL - 1 and progress.level + 1 in SIZES:
        return small(t("Solve the next one too for level {level}.", level=progress.level + 1))
    return small(t.plural("{n} puzzle solved", "{n} puzzles solved", progress.solved))


def _over(viewer: Viewer, attempt: Attempt) -> list[Part]:
    t, record, game = viewer.t, attempt.record, attempt.game
    now = record.id, record.revision
    did = game.last and describe.effect(t, game.last)
    onward = Action.PUZZLE_NEXT.id(*now)
    if game.board.complete:
        remark = lines(t("**That is the answer.**") if record.guided else t("✅ **Solved!**"), did)
        buttons = [row(button(t("Next puzzle"), onward, Style.PRIMARY))]
    else:
        count, cards = _cards_to_come(viewer, attempt)
        to_come = t.plural("{n} card to come: {cards}", "{n} cards to come: {cards}", count, cards=cards)
        missed = t("**{cell} doesn’t win.**", cell=record.moves[-1])
        remark = lines(missed, did, to_come if count else None, why_it_fails(t, attempt))
        retry = button(t("Try again"), Action.PUZZLE_RETRY.id(*now), Style.PRIMARY)
        buttons = [
            row(retry, button(t("Next puzzle"), onward)),
            row(button(t("Show the answer"), Action.PUZZLE_ANSWER.id(*now))),
        ]
    return [_picture(viewer, attempt), lines(remark, _standing(t, attempt)), *buttons]


def puzzle_screen(viewer: Viewer, attempt: Attempt) -> Screen:
    return Screen([_heading(viewer.t, attempt), *(_going if attempt.record.going else _over)(viewer, attempt)])
