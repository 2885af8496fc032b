"""A daily's shared result, and the answers to a typed date."""

from collections import Counter
from collections.abc import Callable, Iterable

from bot.locales import Words
from bot.screens import describe
from bot.screens.actions import Action
from bot.screens.parts import Component, Screen, Style, button, lines, note, row
from bot.screens.plain import plain
from bot.screens.refusals import refusal_screen
from bot.screens.viewer import Viewer
from bot.services.calendar import date_of
from bot.services.endings import Ending
from bot.services.modes.daily import DailyResult
from bot.services.refusals import Refusal
from data.rankings import Page
from engine import CENTRE, GRID, Game

# A cell by the number of cards on it. Digits say "stacked" with no legend, and with no need to tell colours apart.
_PILES = ("⬛", "🟩", *(f"{height}\ufe0f\u20e3" for height in (2, 3, 4)))


def play_today(t: Words) -> Component:
    return button(t("Play today’s daily"), Action.DAILY.id(), Style.PRIMARY)


def _trace(game: Game) -> list[str]:
    """How high each pile ended. It names no card, and not the order of play."""
    heights = Counter((cell.row, cell.column) for cell in (CENTRE, *game.moves))
    top, left = map(min, zip(*heights, strict=True))
    return ["".join(_PILES[heights[top + y, left + x]] for x in range(GRID)) for y in range(GRID)]


def _place(t: Words, page: Page) -> str | None:
    if page.own is None:
        return None
    if page.players == 1:
        return t("first to finish")
    return t("place {place} of {players}", place=t.number(page.own.place), players=t.number(page.players))


def share_screen(viewer: Viewer, ending: Ending) -> Screen:
    t, record, game = viewer.t, ending.turn.record, ending.turn.game
    result: DailyResult = ending.aftermath
    stacked = len(game.moves) + 1 - len(game.board)
    above = describe.result(t, record).capitalize(), _place(t, result.field.page) if result.field else None
    below = (
        t.plural("{n} card stacked", "{n} cards stacked", stacked) if stacked else t("No card stacked"),
        t("par {par}", par=ending.daily.par) if ending.daily else None,
    )
    text = lines(
        f"Foursquare #{record.day} · {plain(viewer.actor.name)}",
        " · ".join(filter(None, above)),
        *_trace(game),
        " · ".join(filter(None, below)),
        t.plural("🔥 Streak: {n} day", "🔥 Streak: {n} days", result.streak) if result.streak else None,
    )
    return Screen([text, row(play_today(t))], private=False, apart=True, for_channel=True, copyable=True)


def day_id(day: int, best_line: bool) -> str:
    return Action.DAILY_BEST_LINE.id(day) if best_line else Action.PAST_DAILY.id(day, 0)


def which_date_screen(t: Words, days: Iterable[int], custom_id: Callable[[int], str]) -> Screen:
    """Offers the dates that something typed may mean."""
    choices = (button(f"{t.date(date_of(day), 'EEE d MMM y')} · #{day}", custom_id(day)) for day in days)
    return note(t("Which date do you mean?"), *choices)


def still_sealed_screen(t: Words, refusal: Refusal, latest: int, best_line: bool) -> Screen:
    """Says when a daily opens, and leads to the latest that has."""
    label = t("Best line of #{day}", day=latest) if best_line else t("Practise #{day}", day=latest)
    return note(refusal_screen(t, refusal).text, button(label, day_id(latest, best_line), Style.PRIMARY))
