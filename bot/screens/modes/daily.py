"""A daily game's words and buttons."""

from bot.locales import Words
from bot.screens.actions import Action
from bot.screens.modes.mode import ModeScreens, play_again
from bot.screens.parts import Component, Style, button, lines, row
from bot.screens.plain import timestamp
from bot.screens.ranking import ranking_id, standing_lines
from bot.screens.reminders import remind_button
from bot.screens.viewer import Viewer
from bot.services.endings import Ending
from bot.services.modes.daily import DailyResult, Field
from bot.services.standings import Leaderboard
from data.games import GameRecord
from data.periods import Period, Span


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


class DailyScreens(ModeScreens):
    def name(self, t: Words, record: GameRecord, *, markup: bool) -> str:
        return t("Daily #{day}", day=record.day)

    def resign_question(self, t: Words) -> str:
        return super().resign_question(t) + " " + t("There is no second attempt, and your streak ends.")

    def reason_to_play_on(self, t: Words) -> str | None:
        return t("Play to the end to keep your streak.")

    def comparison(self, viewer: Viewer, ending: Ending) -> str | None:
        t = viewer.t
        result: DailyResult = ending.aftermath
        field = result.field
        others = field and field.page.players > bool(field.page.own)
        return lines(
            _place(t, ending.turn.record, field, result.today) if field else None,
            *(standing_lines(t, Leaderboard.DAILY, field.page, single=True) if field and others else []),
            super().comparison(viewer, ending),
            t.plural("🔥 Streak: {n} day", "🔥 Streak: {n} days", result.streak) if result.streak else None,
            t("The next daily opens {when}.", when=timestamp(result.next_opens)) if result.next_opens else None,
        )

    def onward(self, viewer: Viewer, ending: Ending) -> Component | None:
        t, record = viewer.t, ending.turn.record
        result: DailyResult = ending.aftermath
        day = record.day or 0
        return row(
            button(t("Share"), Action.SHARE.id(record.id), Style.PRIMARY),
            None if result.next_opens else button(t("Today’s daily"), Action.DAILY.id(), Style.GOOD),
            button(t("Rankings"), ranking_id(Span(Period.TODAY, day)))
            if result.field and day <= result.today
            else None,
            play_again(t, record, Style.PLAIN),
        )

    def aside(self, viewer: Viewer, ending: Ending) -> Component | None:
        return remind_button(viewer.t) if ending.aftermath.next_opens else None
