"""Each habit's name, and what to do instead."""

from bot.locales import Words
from coach.habits import Habit, HabitCost


def remedy(t: Words, habit: Habit) -> str:
    return {
        Habit.LOSING: t("Keep off the red cells: a game in progress always has a safe one."),
        Habit.STACKING: t("Start a pile when that is safe, even if piles turn down."),
        Habit.RISKING: t("Check that a very high and a very low card would still have a safe cell."),
        Habit.CUTTING_OFF: t("Keep a gap in the row or column of each face-down pile."),
        Habit.FINISHING: t("Near the end, choose the cell after which the most cards win."),
        Habit.AWKWARD_GAPS: t("Keep a high and a low card in each line, so that more cards fit between them."),
        Habit.KEEPING_UP: t("Face-down piles cost nothing while a later card can turn them back."),
    }[habit]


def habit_lines(t: Words, cost: HabitCost) -> str:
    name = {
        Habit.LOSING: t("Placing a card that loses"),
        Habit.STACKING: t("Stacking when a new pile was safe"),
        Habit.RISKING: t("Risking being stuck"),
        Habit.CUTTING_OFF: t("Cutting off face-down piles"),
        Habit.FINISHING: t("Missing the quickest finish"),
        Habit.AWKWARD_GAPS: t("Leaving awkward gaps"),
        Habit.KEEPING_UP: t("Shying away from face-down piles"),
    }[cost.habit]
    told = t.plural(
        "**{habit}** cost most: {points} points in {n} move.",
        "**{habit}** cost most: {points} points in {n} moves.",
        cost.moves,
        habit=name,
        points=t.tenths(cost.points),
    )
    return f"{told} {remedy(t, cost.habit)}"
