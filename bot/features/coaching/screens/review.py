"""A review: first its one lesson, then the whole game, then each move."""

from dataclasses import dataclass
from functools import cached_property, partial

from bot.chat.screens import describe
from bot.chat.screens.actions import Link
from bot.chat.screens.parts import MAX_OPTIONS, Component, Part, Screen, Style, button, lines, menu, row, small
from bot.chat.screens.viewer import Viewer
from bot.features.coaching.screens.actions import Action
from bot.features.coaching.screens.links import OWN, Links
from bot.features.play.screens.reasons import evidence, what_it_does, why
from bot.locales import Words, translatable
from coach import Review
from coach.account import ACCURACY_MOVES, TurnReview
from coach.facts import is_hopeless
from coach.lessons import COSTLY, Habit, Lesson, Why, lesson_of
from engine import Game, Outcome
from render.charts import expectation_png
from render.pairs import choice_png

REMEDIES = {
    Habit.LOSING: translatable("Keep off the red cells."),
    Habit.STACKING: translatable("Start a pile whenever it is safe, even if others turn face down."),
    Habit.RISKING: translatable("Before you place, check that the next card will have a safe cell."),
    Habit.CUTTING_OFF: translatable("Keep an empty cell in the row or column of each face-down pile."),
    Habit.FINISHING: translatable(
        "Near the end, win if you can. If not, pick the move after which the most cards win."
    ),
    Habit.AWKWARD_GAPS: translatable("Keep empty cells that most cards can fill without turning piles face down."),
}


@dataclass(frozen=True)
class Reviewed:
    title: str
    links: Links
    game: Game
    review: Review
    sealed: bool = False

    @property
    def may_play_again(self) -> bool:
        return self.links.source == OWN and not self.sealed

    @cached_property
    def positions(self) -> list[Game]:
        return list(self.game.positions())

    @cached_property
    def hopeless_after(self) -> int | None:
        """The number of the move that left too few cards to win, if one did."""
        standing = (game for game in self.positions if not game.board.overturned)
        return next((len(game.moves) for game in standing if is_hopeless(game)), None)

    @cached_property
    def by_cost(self) -> list[int]:
        """The indexes of the moves, costliest first. An exercise's buttons name a move by its number in this list."""
        return sorted(range(len(self.review.turns)), key=lambda index: -self.review.turns[index].cost)

    @cached_property
    def lesson(self) -> Lesson | None:
        return lesson_of(self.game, self.review)

    @cached_property
    def exercises(self) -> list[int]:
        """The numbers in `by_cost` of the moves to try again, in the order in which they are offered."""
        return [self.by_cost.index(index) for index in self.lesson.exercises] if self.lesson else []


def _points(turn: TurnReview) -> int:
    """A move's cost in whole points, because the coach's figure is no more exact than that."""
    return int(turn.cost + 0.5)


def move_line(t: Words, reviewed: Reviewed, index: int) -> str:
    turn = reviewed.review.turns[index]
    card = describe.card_name(reviewed.positions[index].preview(turn.played).card)
    move = {"number": index + 1, "card": card, "cell": turn.played}
    if not _points(turn):
        return t("**Move {number}:** {card} on {cell}.", **move)
    return t.plural(
        "**Move {number}:** {card} on {cell} cost about {n} point.",
        "**Move {number}:** {card} on {cell} cost about {n} points.",
        _points(turn),
        **move,
    )


def verdict(t: Words, reviewed: Reviewed, index: int) -> str:
    """What the coach makes of a move: a reason that can be counted, or else what its own cell does."""
    before, turn, hopeless = reviewed.positions[index], reviewed.review.turns[index], reviewed.hopeless_after
    if counted := why(t, before, turn.reasons):
        return counted
    if hopeless is not None and index + 1 >= hopeless:
        return t("After move {number}, too few cards were left to win.", number=hopeless)
    if turn.played == turn.best:
        return t("The coach agrees.")
    if turn.cost < COSTLY:
        return t("{cell} is about as good as the coach’s {best}.", cell=turn.played, best=turn.best)
    return t("The coach plays {best}.", best=turn.best) + " " + what_it_does(t, before, turn.best)


def comparison(viewer: Viewer, before: Game, turn: TurnReview) -> Part:
    """The played cell beside the coach's, with what the first reason is about."""
    t = viewer.t
    effects = [describe.effect(t, before.preview(turn.played))]
    if turn.best != turn.played:
        effects.append(describe.effect(t, before.preview(turn.best), made=False))
    shown = evidence(before, turn.reasons[0]) if turn.reasons else ()
    return viewer.picture(
        f"move-{len(before.moves) + 1}.png",
        lambda: choice_png(before, turn.played, turn.best, theme=viewer.theme, evidence=shown),
        " ".join(effects),
    )


def _heading(t: Words, reviewed: Reviewed) -> str:
    return f"### {t('Review')} · {reviewed.title}"


def _ending(t: Words, reviewed: Reviewed) -> str | None:
    if reviewed.hopeless_after is not None:
        return t("After move {number}, too few cards were left to win.", number=reviewed.hopeless_after)
    if card := reviewed.game.stuck_card:
        return t("The next card, {card}, had no safe cell.", card=describe.card_name(card))
    return None


def _lesson_lines(t: Words, lesson: Lesson) -> str:
    """The advice, and why the review starts at the move that it shows."""
    if lesson.why is Why.LOST_THE_GAME:
        why_here = t("This move lost the game.")
    elif lesson.why is Why.COST_MOST:
        why_here = t("This move cost the most.")
    else:
        # Translators: "That" is a piece of advice, which stands on the line above.
        why_here = t.plural("That would have helped in {n} move.", "That would have helped in {n} moves.", lesson.times)
    return lines(f"**{t(REMEDIES[lesson.habit])}**", small(why_here)) if lesson.habit else f"**{why_here}**"


def review_screen(viewer: Viewer, reviewed: Reviewed) -> Screen:
    """The game's one lesson and the move that shows it best, without the answer."""
    t, links, turns = viewer.t, reviewed.links, reviewed.review.turns
    all_moves = button(t("All moves"), links.moves()) if turns else None
    more = row(button(t("Watch replay"), links.replay()) if turns else None, button(t("Strategy"), Link.STRATEGY.id()))
    if reviewed.lesson is None:
        won = reviewed.game.outcome is Outcome.WON
        said = t("No move cost much. Well played!") if won else t("No move cost much.")
        return Screen([lines(_heading(t, reviewed), said, _ending(t, reviewed)), row(all_moves), more])
    index = reviewed.lesson.exercises[0]
    find = button(t("Find the better move"), Action.REVIEW_FIND.id(*links, reviewed.exercises[0]), Style.PRIMARY)
    return Screen(
        [
            lines(_heading(t, reviewed), _lesson_lines(t, reviewed.lesson)),
            viewer.board(reviewed.positions[index], preview=turns[index].played, stopped=viewer.text_only),
            move_line(t, reviewed, index),
            row(find, all_moves),
            more,
        ]
    )


def _chart(viewer: Viewer, reviewed: Reviewed) -> Part:
    review, stuck = reviewed.review, reviewed.game.outcome is Outcome.STUCK
    values = [review.start, *(turn.expected_played for turn in review.turns)]
    scores = ", ".join(str(round(value)) for value in ([*values, 0] if stuck else values))
    marked = [index + 1 for index in review.costliest() if review.turns[index].cost >= COSTLY]
    draw = partial(expectation_png, values, marked=marked, stuck=stuck)
    return viewer.picture("review.png", draw, scores, position=False)


def _move_menus(t: Words, reviewed: Reviewed) -> list[Component]:
    """Every move, in one menu or two."""
    options = []
    for index, turn in enumerate(reviewed.review.turns):
        cost = f" · −{_points(turn)}" if _points(turn) else ""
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


def moves_screen(viewer: Viewer, reviewed: Reviewed) -> Screen:
    t, links, review = viewer.t, reviewed.links, reviewed.review
    accuracy = lines(
        t("Accuracy **{now}** of 100", now=review.accuracy),
        small(t("That is how close the first {last} moves were to the coach’s.", last=ACCURACY_MOVES)),
    )
    # A loss scores 0 whatever was drawn, so it would make no sense to say that luck gave it points.
    luck = t("Points from lucky or unlucky cards: **{points}**", points=t.number(round(review.luck), "+0;−0"))
    return Screen(
        [
            lines(_heading(t, reviewed), small(t("After each move, the coach could expect this score:"))),
            _chart(viewer, reviewed),
            lines(
                accuracy if len(review.turns) >= ACCURACY_MOVES else None,
                luck if reviewed.game.outcome is Outcome.WON else _ending(t, reviewed),
            ),
            *_move_menus(t, reviewed),
            row(
                button(t("Step through"), links.step(0, 0), Style.PRIMARY),
                button(t("Best moves"), Link.BEST_LINE.id(links.id)) if reviewed.may_play_again else None,
                button(t("Back"), links.overview(in_place=True)),
            ),
        ]
    )


def step_screen(viewer: Viewer, reviewed: Reviewed, index: int) -> Screen:
    t, links, turns = viewer.t, reviewed.links, reviewed.review.turns
    return Screen(
        [
            move_line(t, reviewed, index),
            viewer.board(reviewed.positions[index], stopped=True) if viewer.text_only else None,
            comparison(viewer, reviewed.positions[index], turns[index]),
            verdict(t, reviewed, index),
            # Both buttons are shown even at the first and the last move, so that neither shifts under a thumb.
            row(
                button(t("Previous"), links.step(1, max(index - 1, 0)), disabled=not index),
                button(t("Next"), links.step(0, index + 1), Style.PRIMARY, disabled=index + 1 == len(turns)),
            ),
            row(
                button(t("All moves"), links.moves()),
                button(t("Play from here"), Link.RETRY.id(links.id, index, 0)) if reviewed.may_play_again else None,
            ),
        ],
    )
