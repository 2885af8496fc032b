"""A daily game's words and buttons."""

from bot.locales import Words
from bot.screens.actions import Action
from bot.screens.modes.mode import ModeScreens, play_again
from bot.screens.parts import Component, Style, button, lines, row
from bot.screens.plain import timestamp
from bot.screens.ranking import standing_lines
from bot.screens.viewer import Viewer
from bot.services.endings import Ending
from bot.services.modes.daily import DailyResult
from bot.services.standings import Leaderboard, Period
from data.games import GameRecord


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
        return lines(
            super().comparison(viewer, ending),
            t.plural("🔥 Streak: {n} day", "🔥 Streak: {n} days", result.streak) if result.streak else None,
            *(standing_lines(t, Leaderboard.DAILY, result.standings, single=True) if result.standings else []),
            t("The next daily opens {when}.", when=timestamp(result.next_opens)) if result.next_opens else None,
        )

    def onward(self, viewer: Viewer, ending: Ending) -> Component | None:
        t, record = viewer.t, ending.turn.record
        result: DailyResult = ending.aftermath
        rankings = button(t("Rankings"), Action.RANKING.id(0, Leaderboard.DAILY, Period.TODAY, 0))
        return row(
            button(t("Share"), Action.SHARE.id(record.id), Style.PRIMARY),
            None if result.next_opens else button(t("Today’s daily"), Action.DAILY.id(), Style.GOOD),
            rankings if viewer.actor.server_id else None,
            play_again(t, record, Style.PLAIN),
        )
