"""A race game's words and buttons."""

from bot.chat.screens.parts import Component, Style, button, lines, row
from bot.chat.screens.plain import timestamp
from bot.chat.screens.viewer import Viewer
from bot.features.play.screens.mode import ModeScreens, mode_screens
from bot.features.play.service.endings import Ending
from bot.features.races.mode import RaceMode, RoundPlayed
from bot.features.races.screens import lists as lists
from bot.features.races.screens.actions import Action
from bot.features.races.screens.race import again_button, verdict
from bot.features.races.service.sheet import Sheet
from bot.locales import Words
from data.games import GameRecord


def _own_place(t: Words, sheet: Sheet, user_id: int) -> str | None:
    standings = [standing for standing in sheet.standings(1, sheet.race.round) if standing.played]
    own = next((standing for standing in standings if standing.racer.user_id == user_id), None)
    if own is None:
        return None
    figures = {"place": own.place, "players": len(standings), "time": lists.stopwatch(own.time)}
    if sheet.race.is_open:
        return t("🏁 Place **{place}** of {players} so far · {time}", **figures)
    return t("🏁 Place **{place}** of {players} · {time}", **figures)


def _what_next(t: Words, sheet: Sheet, number: int) -> str:
    race = sheet.race
    if race.due_at is None:
        return verdict(t, sheet)
    when = timestamp(race.due_at)
    if number < race.round:
        return t("Round {round} is open, and closes {when}.", round=race.round, when=when)
    if number < race.rounds:
        sentence = t(
            "Round {round} opens when everyone has finished, at the latest {when}.", round=number + 1, when=when
        )
    else:
        sentence = t("The race ends when everyone has finished, at the latest {when}.", when=when)
    return lines(lists.progress(t, sheet), sentence)


@mode_screens
class RaceScreens(ModeScreens[RoundPlayed]):
    mode = RaceMode

    def name(self, t: Words, record: GameRecord, *, markup: bool) -> str:
        return t("Race round {round}", round=record.subject.round) if record.subject.round else t("Race")

    def resign_question(self, t: Words) -> str:
        return super().resign_question(t) + " " + t("You score 0 this round, and stay in the race.")

    def comparison(self, viewer: Viewer, ending: Ending[RoundPlayed]) -> str | None:
        sheet, number = ending.aftermath
        return lines(_own_place(viewer.t, sheet, ending.turn.record.user_id), _what_next(viewer.t, sheet, number))

    def onward(self, viewer: Viewer, ending: Ending[RoundPlayed]) -> Component | None:
        t, (sheet, number) = viewer.t, ending.aftermath
        race = sheet.race
        # It is there before the next round opens, as a private message cannot be given a button later.
        play = button(t("Play"), Action.RACE_NEXT.id(race.id, number), Style.PRIMARY)
        return row(
            (play if number < race.rounds else None) if race.is_open else again_button(t, race),
            button(t("Standings"), Action.RACE_STANDINGS.id(race.id, race.part)),
        )
