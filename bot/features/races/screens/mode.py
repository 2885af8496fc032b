"""A race game's words and buttons."""

from bot.chat.screens.parts import Component, Style, button, lines, row
from bot.chat.screens.plain import timestamp
from bot.chat.screens.viewer import Viewer
from bot.features.play.screens.mode import ModeScreens, retry_button, review_button
from bot.features.play.service.endings import Ending
from bot.features.races.mode import RoundPlayed
from bot.features.races.screens.actions import Action
from bot.features.races.screens.race import again_button, play_label, verdict
from bot.features.races.service.sheet import Sheet
from bot.locales import Words
from data.games import Experience, GameRecord
from data.races import RaceStage


def _own_rank(t: Words, sheet: Sheet, user_id: int) -> str | None:
    standings = [standing for standing in sheet.standings(1, sheet.race.round) if standing.played]
    own = next((standing for standing in standings if standing.racer.user_id == user_id), None)
    if own is None or not own.wins or sheet.race.stage is RaceStage.CALLED_OFF:
        return None
    figures = {"rank": own.rank, "players": len(standings)}
    if sheet.race.is_open:
        return t("🏁 Rank **{rank}** of {players} so far", **figures)
    return t("🏁 Rank **{rank}** of {players}", **figures)


def _what_next(t: Words, sheet: Sheet, number: int) -> str:
    race = sheet.race
    if race.due_at is None:
        return verdict(t, sheet)
    when = timestamp(race.due_at)
    if number < race.round:
        return t("Round {round} is open, and closes {when}.", round=race.round, when=when)
    if number < race.rounds:
        return t("Round {round} opens when everyone has finished, at the latest {when}.", round=number + 1, when=when)
    return t("The race ends when everyone has finished, at the latest {when}.", when=when)


class RaceScreens(ModeScreens[RoundPlayed]):
    def name(self, t: Words, record: GameRecord, *, markup: bool) -> str:
        return t("Race round {round}", round=record.subject.round) if record.subject.round else t("Race")

    def first_time(self, t: Words, record: GameRecord) -> str | None:
        learning = record.experience is not Experience.WON_A_GAME
        return t("The round’s clock keeps running while you learn.") if learning else None

    def resign_question(self, t: Words) -> str:
        return t("**Resign this game?** You score 0 this round, and stay in the race.")

    def comparison(self, viewer: Viewer, ending: Ending[RoundPlayed]) -> str | None:
        sheet, number = ending.aftermath
        return lines(_own_rank(viewer.t, sheet, ending.turn.record.user_id), _what_next(viewer.t, sheet, number))

    def buttons(self, viewer: Viewer, ending: Ending[RoundPlayed]) -> list[Component | None]:
        t, (sheet, number) = viewer.t, ending.aftermath
        race, onward = sheet.race, None
        if not race.is_open:
            onward = again_button(t, sheet)
        elif number < race.round:
            onward = button(play_label(t, race), Action.RACE_NEXT.id(race.id, number), Style.PRIMARY)
        standings = Action.RACE_STANDINGS.id(race.id, race.part)
        return [
            row(onward, button(t("Standings"), standings, Style.PLAIN if onward else Style.PRIMARY)),
            row(retry_button(t, ending), review_button(t, ending.turn.record)),
        ]
