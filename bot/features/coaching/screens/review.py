"""A review, and its moves one by one."""

from dataclasses import dataclass
from functools import cached_property

from bot.chat.screens import describe
from bot.chat.screens.actions import Link
from bot.chat.screens.parts import MAX_OPTIONS, Component, Part, Screen, Style, button, lines, menu, row, small
from bot.chat.screens.viewer import Viewer
from bot.features.coaching.screens.actions import Action
from bot.features.coaching.screens.habits import habit_lines
from bot.features.coaching.screens.links import OWN, Links
from bot.features.coaching.service.accuracy import FEWEST_MOVES
from bot.features.play.screens.reasons import coachs_cell, evidence, why
from bot.locales import Words
from coach import Fact, Review, TurnReview
from coach.account import ACCURACY_MOVES
from coach.facts import is_hopeless
from coach.habits import costliest_habit
from engine import Game, Outcome
from render import choice_png, expectation_png

WORTH_A_SECOND_TRY = 0.5


@dataclass(frozen=True)
class Reviewed:
    title: str
    links: Links
    game: Game
    review: Review
    sealed: bool = False

    @property
    def own(self) -> bool:
        return self.links.source == OWN

    @cached_property
    def positions(self) -> list[Game]:
        return list(self.game.positions())

    @cached_property
    def hopeless_after(self) -> int | None:
        """The number of the move that left too few cards to win, if one did."""
        standing = (game for game in self.positions if not game.board.overturned)
        return next((len(game.moves) for game in standing if is_hopeless(game)), None)

    @cached_property
    def exercises(self) -> list[int]:
        """The indexes of the moves to try again, the costliest first."""
        turns = self.review.turns
        return [index for index in self.review.costliest(len(turns)) if turns[index].cost >= WORTH_A_SECOND_TRY]


def _move(t: Words, reviewed: Reviewed, index: int, *, of_all: bool = False) -> str:
    turn = reviewed.review.turns[index]
    card = describe.card_name(reviewed.positions[index].preview(turn.played).card)
    number = t("{number} of {moves}", number=index + 1, moves=len(reviewed.review.turns)) if of_all else index + 1
    move = {"number": number, "card": card, "cell": turn.played}
    if turn.cost:
        return t("**Move {number}:** {card} on {cell} cost **{cost}**.", cost=t.tenths(turn.cost), **move)
    return t("**Move {number}:** {card} on {cell}.", **move)


def _hopeless(t: Words, move: int) -> str:
    return t("After move {number}, too few cards were left to win.", number=move)


def verdict(t: Words, reviewed: Reviewed, index: int, *, covered: bool = False) -> str:
    turn, hopeless = reviewed.review.turns[index], reviewed.hopeless_after
    reasons = why(t, reviewed.positions[index], turn.reasons, covered=covered)
    if hopeless is not None and index + 1 >= hopeless and not any(r.fact is Fact.TOO_FEW_CARDS for r in turn.reasons):
        return f"{reasons} {_hopeless(t, hopeless)}".strip()
    if reasons:
        return reasons
    if turn.played == turn.best:
        return t("The coach agrees.")
    if turn.cost or reviewed.positions[index + 1].board.overturned:
        return t("The coach chose {best}, and is too busy just now to say why.", best=coachs_cell(turn.best, covered))
    return t("As good as the coach’s {best}.", best=turn.best)


def comparison(viewer: Viewer, before: Game, turn: TurnReview) -> Part:
    """The played cell beside the coach's, with what the first reason is about."""
    t = viewer.t
    effects = [describe.effect(t, before.preview(turn.played))]
    if turn.best != turn.played:
        effects.append(describe.effect(t, before.preview(turn.best), made=False))
    shown = evidence(before, turn.reasons[0]) if turn.reasons else None
    return viewer.picture(
        f"move-{len(before.moves) + 1}.png",
        lambda: choice_png(before, turn.played, turn.best, theme=viewer.theme, evidence=shown),
        " ".join(effects),
    )


def _move_menus(t: Words, reviewed: Reviewed) -> list[Component]:
    """Every move, in one menu or two."""
    options = []
    for index, turn in enumerate(reviewed.review.turns):
        cost = f" · −{t.tenths(turn.cost)}" if turn.cost else ""
        options.append((index, t("Move {number}", number=index + 1) + f" · {turn.played}{cost}"))
    size = 20 if len(options) > MAX_OPTIONS else MAX_OPTIONS
    return [
        menu(
            reviewed.links.step(start),
            options[start : start + size],
            hint=t("Go to move {first}–{last}", first=start + 1, last=min(start + size, len(options))),
        )
        for start in range(0, len(options), size)
    ]


def _lesson(t: Words, reviewed: Reviewed) -> str | None:
    """The one thing to take away."""
    game, review = reviewed.game, reviewed.review
    if habit := costliest_habit(game, review):
        return habit_lines(t, habit)
    if review.costliest():
        return t("No one habit stands out.")
    if len(review.turns) < FEWEST_MOVES:
        return t("This game was too short to say much about.")
    if game.outcome is Outcome.WON:
        return t("No move cost anything. Well played!")
    return t("No move cost anything.")


def _account(t: Words, reviewed: Reviewed) -> str:
    review = reviewed.review
    # Luck is what remains of the rounded figures, so that the three add up to the score as they are shown.
    start, choices, end = (round(10 * figure) for figure in (review.start, -review.lost_by_choices, review.end))
    points = t.number(choices / 10, "0.0;−0.0")
    if reviewed.game.outcome is None:
        last = t("Expected where you stopped: **{score}**", score=t.tenths(end / 10))
    else:
        last = t("Score: **{score}**", score=round(review.end))
    return lines(
        t("Expected at the start: **{score}**", score=t.tenths(start / 10)),
        t("Your choices: **{points}**", points=points) if reviewed.own else t("Choices: **{points}**", points=points),
        t("Luck of the draw: **{points}**", points=t.number((end - start - choices) / 10, "+0.0;−0.0")),
        last,
        None if review.accuracy is None else t("Accuracy: **{accuracy}** of 100", accuracy=review.accuracy),
    )


def _chart(viewer: Viewer, reviewed: Reviewed) -> Part:
    t, review, stuck = viewer.t, reviewed.review, reviewed.game.outcome is Outcome.STUCK
    values = [review.start, *(turn.expected_played for turn in review.turns)]
    scores = ", ".join(str(round(value)) for value in ([*values, 0] if stuck else values))
    marked = [index + 1 for index in review.costliest()]
    return viewer.picture(
        "review.png",
        lambda: expectation_png(values, marked=marked, stuck=stuck),
        t("Expected score after each move: {scores}.", scores=scores),
    )


def _ending(t: Words, reviewed: Reviewed) -> str | None:
    if reviewed.hopeless_after is not None:
        return _hopeless(t, reviewed.hopeless_after)
    if card := reviewed.game.stuck_card:
        return t("The next card, {card}, had no safe cell.", card=describe.card_name(card))
    return None


def _costliest(t: Words, reviewed: Reviewed) -> list[Part]:
    """Why each of the costliest moves was wrong. The better cell is covered, so that it can be looked for first."""
    costliest, told = reviewed.review.costliest(), []
    for index in costliest:
        told += [_move(t, reviewed, index), verdict(t, reviewed, index, covered=index in reviewed.exercises)]
    uncover = small(t("Tap a covered cell to see it, or find the better move first.")) if reviewed.exercises else None
    drawn = (button(t("Move {number}", number=index + 1), reviewed.links.step(1, index)) for index in costliest)
    return [lines(*told, uncover), row(*drawn)] if costliest else []


def review_screen(viewer: Viewer, reviewed: Reviewed) -> Screen:
    t, links = viewer.t, reviewed.links
    method = t(
        "Each move is judged on the cards seen by then. Accuracy counts the first {moves}.", moves=ACCURACY_MOVES
    )
    find = Action.REVIEW_FIND.id(*links, 0)
    return Screen(
        [
            lines(t("### Review · {game}", game=reviewed.title), _lesson(t, reviewed)),
            _chart(viewer, reviewed),
            lines(_account(t, reviewed), _ending(t, reviewed), small(method)),
            *_costliest(t, reviewed),
            *_move_menus(t, reviewed),
            row(
                button(t("Find the better move"), find, Style.PRIMARY) if reviewed.exercises else None,
                button(t("Strategy"), Link.STRATEGY.id()),
            ),
            row(
                button(t("Step through"), links.step(0, 0)) if reviewed.review.turns else None,
                button(t("Best line"), Link.BEST_LINE.id(links.id)) if reviewed.own and not reviewed.sealed else None,
            ),
        ]
    )


def step_screen(viewer: Viewer, reviewed: Reviewed, index: int) -> Screen:
    t, links, turns = viewer.t, reviewed.links, reviewed.review.turns
    expected = t("Expected score after this move: {score}", score=t.tenths(turns[index].expected_played))

    def stepper(label: str, to: int) -> Component:
        inside = 0 <= to < len(turns)
        return button(label, links.step(to < index, to if inside else index), disabled=not inside)

    may_play = reviewed.own and not reviewed.sealed
    return Screen(
        [
            lines(_move(t, reviewed, index, of_all=True), verdict(t, reviewed, index), small(expected)),
            viewer.board(reviewed.positions[index], stopped=True) if viewer.text_only else None,
            comparison(viewer, reviewed.positions[index], turns[index]),
            row(stepper(t("Previous"), index - 1), stepper(t("Next"), index + 1)),
            row(
                button(t("Overview"), links.overview(in_place=True)),
                button(t("Play from here"), Link.RETRY.id(links.id, index, 0)) if may_play else None,
            ),
        ],
    )
