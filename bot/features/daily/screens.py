"""A daily's words and buttons, and its shared result."""

from collections import Counter

from bot.chat.screens import describe
from bot.chat.screens.actions import Actions, Link, play_today, remind_button
from bot.chat.screens.parts import Component, Screen, Style, button, lines, note, row
from bot.chat.screens.plain import plain, timestamp
from bot.chat.screens.refusals import explain, refusal_screen
from bot.chat.screens.viewer import Viewer
from bot.core.refusals import Refusal
from bot.features.daily.mode import DailyMode, DailyResult, Field
from bot.features.daily.service import DailyReason
from bot.features.play.screens.mode import ModeScreens, mode_screens, play_again
from bot.features.play.service.endings import Ending
from bot.features.rankings.screens.ranking import ranking_id, standing_lines
from bot.features.rankings.service.rankings import Leaderboard
from bot.locales import Words, translatable
from data.games import GameRecord
from data.periods import Period, Span
from data.rankings.boards import Page
from engine import CENTRE, GRID, Game


class Action(Actions):
    SHARE = "share"
    DAILY_BEST_LINE = "dailyline"


explain(
    {
        DailyReason.ATTEMPT_SPENT: translatable(
            "You have had your attempt at today’s daily. The next one opens {when}."
        ),
        DailyReason.DAILY_TO_COME: translatable("Daily #{day} opens {when}."),
        DailyReason.DAILY_SEALED: translatable(
            "Daily #{day} is still being played in some time zones. It opens for practice {when}."
        ),
    }
)


# A cell by the number of cards on it. Digits say "stacked" with no legend, and with no need to tell colours apart.
_PILES = ("⬛", "🟩", *(f"{height}\ufe0f\u20e3" for height in (2, 3, 4)))


def _trace(game: Game) -> list[str]:
    """How high each pile ended. It names no card, and not the order of play."""
    heights = Counter((cell.row, cell.column) for cell in (CENTRE, *game.moves))
    top, left = map(min, zip(*heights, strict=True))
    return ["".join(_PILES[heights[top + y, left + x]] for x in range(GRID)) for y in range(GRID)]


def _shared_place(t: Words, page: Page) -> str | None:
    if page.own is None:
        return None
    if page.players == 1:
        return t("first to finish")
    return t("place {place} of {players}", place=t.number(page.own.place), players=t.number(page.players))


def share_screen(viewer: Viewer, ending: Ending[DailyResult]) -> Screen:
    t, record, game = viewer.t, ending.turn.record, ending.turn.game
    result = ending.aftermath
    stacked = len(game.moves) + 1 - len(game.board)
    above = describe.result(t, record).capitalize(), _shared_place(t, result.field.page) if result.field else None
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
    return Action.DAILY_BEST_LINE.id(day) if best_line else Link.PAST_DAILY.id(day, 0)


def still_sealed_screen(t: Words, refusal: Refusal, latest: int, best_line: bool) -> Screen:
    """Says when a daily opens, and leads to the latest that has."""
    label = t("Best line of #{day}", day=latest) if best_line else t("Practise #{day}", day=latest)
    return note(refusal_screen(t, refusal).text, button(label, day_id(latest, best_line), Style.PRIMARY))


def _place(t: Words, record: GameRecord, field: Field, today: int) -> str | None:
    """How a result compares with those of the server's other players."""
    own, players = field.page.own, field.page.players
    if not field.counted and record.day == today:
        return t("This result does not count in this server yet. Use `/daily` here to add it.")
    if not field.counted:
        return t(
            "This result does not count in this server: it had to be opened here on its day, and finished in time."
        )
    if own is None:
        return None
    if players == 1:
        return t("**You are the first here to finish.**") if record.day == today else t("Nobody else here finished.")
    level = field.spread.get(record.score, 1) - 1
    behind = players - own.place - level
    parts = [
        t("**Place {place} of {players}** here", place=t.number(own.place), players=t.number(players)),
        t("ahead of {count}", count=t.number(behind)) if behind > 0 else None,
        t("level with {count}", count=t.number(level)) if level > 0 else None,
    ]
    return " · ".join(filter(None, parts))


@mode_screens
class DailyScreens(ModeScreens[DailyResult]):
    mode = DailyMode

    def name(self, t: Words, record: GameRecord, *, markup: bool) -> str:
        return t("Daily #{day}", day=record.day)

    def resign_question(self, t: Words) -> str:
        return super().resign_question(t) + " " + t("There is no second attempt, and your streak ends.")

    def reason_to_play_on(self, t: Words) -> str | None:
        return t("Play to the end to keep your streak.")

    def comparison(self, viewer: Viewer, ending: Ending[DailyResult]) -> str | None:
        t = viewer.t
        result = ending.aftermath
        field = result.field
        others = field and field.page.players > bool(field.page.own)
        return lines(
            _place(t, ending.turn.record, field, result.today) if field else None,
            *(standing_lines(t, Leaderboard.DAILY, field.page, single=True) if field and others else []),
            super().comparison(viewer, ending),
            t.plural("🔥 Streak: {n} day", "🔥 Streak: {n} days", result.streak) if result.streak else None,
            t("The next daily opens {when}.", when=timestamp(result.next_opens)) if result.next_opens else None,
        )

    def onward(self, viewer: Viewer, ending: Ending[DailyResult]) -> Component | None:
        t, record = viewer.t, ending.turn.record
        result = ending.aftermath
        day = result.day
        return row(
            button(t("Share"), Action.SHARE.id(record.id), Style.PRIMARY),
            None if result.next_opens else button(t("Today’s daily"), Link.DAILY.id(), Style.GOOD),
            button(t("Rankings"), ranking_id(Span(Period.TODAY, day)))
            if result.field and day <= result.today
            else None,
            play_again(t, record, Style.PLAIN),
        )

    def aside(self, viewer: Viewer, ending: Ending[DailyResult]) -> Component | None:
        return remind_button(viewer.t) if ending.aftermath.next_opens else None
