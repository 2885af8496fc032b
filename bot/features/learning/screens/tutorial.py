"""The tutorial's screens. A button names its lesson, so no lesson needs any storage."""

from bot.chat.screens import describe
from bot.chat.screens.actions import Link
from bot.chat.screens.parts import Component, Screen, Style, button, lines, row, small
from bot.chat.screens.viewer import Viewer
from bot.features.learning.screens.actions import Action
from bot.features.learning.screens.lessons import LESSONS, RULES, STRATEGY
from bot.locales import Words
from engine import Game

FIRST_IN_STRATEGY = len(RULES)


def _heading(t: Words, number: int) -> str:
    title = t(LESSONS[number].title)
    if number < FIRST_IN_STRATEGY:
        return f"### {number + 1}/{len(RULES)} · {title}"
    strategy = t("Strategy")
    return f"### {strategy} {number + 1 - FIRST_IN_STRATEGY}/{len(STRATEGY)} · {title}"


def lesson_screen(viewer: Viewer, number: int) -> Screen:
    t, lesson = viewer.t, LESSONS[number]
    return Screen(
        [
            lines(_heading(t, number), t(lesson.rule)),
            viewer.board(lesson.game),
            f"**{t(lesson.task)}**",
            *viewer.grid(lesson.game, lambda cell: Action.LESSON_ANSWER.id(number, cell)),
        ]
    )


def _way_on(viewer: Viewer, number: int) -> tuple[str, str | None, list[Component | None]]:
    """The verdict on a right answer, what comes next, and the buttons for it."""
    t = viewer.t
    games = row(button(t("Play the daily"), Link.DAILY.id()), button(t("Free game"), Action.FREE_GAME.id()))
    if number + 1 == FIRST_IN_STRATEGY:
        # A first board says this to those who skip the tutorial.
        preview = t("To see what a move flips before you make it, turn on Tap to preview in `/settings`.")
        return (
            t("🎉 **You won, and you know all the rules.**"),
            lines(
                t("Four short lessons in strategy come next. Or play now, and find them in `/help` later."),
                None if viewer.actor.preferences.preview else small(preview),
            ),
            [row(button(t("Learn strategy"), Action.LESSON.id(number + 1), Style.PRIMARY)), games],
        )
    if number + 1 == len(LESSONS):
        return (
            t("🎉 **That’s it, and that was the last lesson.**"),
            small(t("Puzzles train the last cards, and `/review` shows where a game lost its points.")),
            [row(button(t("Try a puzzle"), Action.PUZZLE.id(), Style.PRIMARY)), games],
        )
    return t("✅ **That’s it.**"), None, [row(button(t("Next"), Action.LESSON.id(number + 1), Style.PRIMARY))]


def answer_screen(viewer: Viewer, number: int, game: Game) -> Screen:
    """What a move did and why, and the way on."""
    t, lesson = viewer.t, LESSONS[number]
    did = game.last and describe.effect(t, game.last)
    if faults := lesson.faults(t, game):
        remark = lines(t("**Not quite.**"), did, " ".join(faults), f"💡 {t(lesson.tip)}")
        buttons = [row(button(t("Try again"), Action.LESSON.id(number), Style.PRIMARY))]
    else:
        verdict, outlook, buttons = _way_on(viewer, number)
        remark = lines(verdict, did, lesson.moral and t(lesson.moral), outlook)
    return Screen([_heading(t, number), viewer.board(game, stopped=game.outcome is None), remark, *buttons])
