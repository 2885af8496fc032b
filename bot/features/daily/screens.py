"""A daily's words and buttons, and its shared result."""

from collections import Counter

from bot.chat.screens.actions import Actions, Link, play_today, remind_button
from bot.chat.screens.parts import Component, Screen, Style, button, lines, note, row, small
from bot.chat.screens.plain import plain, timestamp
from bot.chat.screens.refusals import explain, refusal_screen
from bot.chat.screens.viewer import Viewer
from bot.core.calendar import GRACE
from bot.core.refusals import Refusal
from bot.features.daily.mode import DailyResult
from bot.features.daily.service import DailyReason
from bot.features.play.screens.mode import ModeScreens, replay_button, retry_button, review_button
from bot.features.play.service.endings import Ending
from bot.features.rankings.screens.ranking import ranking_id
from bot.locales import Words, translatable
from data.games import GameRecord
from data.periods import Period, Span
from data.rankings.averages import beats
from data.rankings.entries import Counted
from data.rankings.streaks import DAYS_FOR_A_REST, MILESTONES, Streak
from engine import CENTRE, GRID, Game


class Action(Actions):
    SHARE = "share"
    DAILY_BEST_LINE = "dailyline"


REFUSALS = explain(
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


def _dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def _place(t: Words, result: DailyResult) -> str | None:
    page = result.page
    if page is None or page.own is None or result.counted is Counted.LATE:
        return None
    if page.players == 1 and result.day == result.today:
        return t("First to finish")
    return t("Place {place} of {players}", place=t.number(page.own.place), players=t.number(page.players))


def _streak(t: Words, streak: Streak) -> str | None:
    if streak.length in MILESTONES:
        return t.plural("🏆 Milestone: a streak of {n} day!", "🏆 Milestone: a streak of {n} days!", streak.length)
    return t.plural("🔥 Streak: {n} day", "🔥 Streak: {n} days", streak.length) if streak.length else None


def _score_stands(result: DailyResult) -> bool:
    return result.counted not in (Counted.STRUCK, Counted.LATE)


def _beat_mark(ending: Ending[DailyResult]) -> bool:
    return _score_stands(ending.aftermath) and beats(ending.turn.record.score, ending.aftermath.mark)


def _share_there(t: Words) -> str:
    return t("To share it, use `/daily` in your server.")


def share_screen(viewer: Viewer, ending: Ending[DailyResult]) -> Screen:
    t, record, game, result = viewer.t, ending.turn.record, ending.turn.game, ending.aftermath
    if result.away:
        return note(_share_there(t))
    if _beat_mark(ending):
        remark = t("🎯 Beat my mark")
    else:
        remark = t.plural("{n} card stacked", "{n} cards stacked", len(game.moves) + 1 - len(game.board))
    outcome = t("Lost") if record.score is None else t("Won with {score}", score=record.score)
    text = lines(
        f"Foursquare #{record.day} · {plain(viewer.actor.name)}",
        _dotted(outcome, _place(t, result)),
        *_trace(game),
        _dotted(remark, t("par {par}", par=ending.daily.par) if ending.daily else None),
        _streak(t, result.streak),
    )
    return Screen([text, row(play_today(t))], private=False, apart=True, for_channel=True, copyable=True)


def day_id(day: int, best_line: bool) -> str:
    return Action.DAILY_BEST_LINE.id(day) if best_line else Link.PAST_DAILY.id(day, 0)


def still_sealed_screen(t: Words, refusal: Refusal, latest: int, best_line: bool) -> Screen:
    """Says when a daily opens, and leads to the latest that has."""
    label = t("Best line of #{day}", day=latest) if best_line else t("Practise #{day}", day=latest)
    return note(refusal_screen(t, refusal, REFUSALS).text, button(label, day_id(latest, best_line), Style.PRIMARY))


def _in_server(t: Words, result: DailyResult) -> str | None:
    """The player's place, or why they have none."""
    if result.counted is Counted.STRUCK:
        return t("⚠️ An admin struck this result from the server’s rankings.")
    if result.counted is Counted.LATE:
        return "⚠️ " + t("It ended after the server’s close, so there it counts as a loss.")
    if result.counted is Counted.NO and result.day == result.today:
        return t("This result does not count in the server yet. Use `/daily` there to add it.")
    if result.counted is Counted.NO:
        return t("This result does not count in the server: it was not played there on its day.")
    return f"**{place}**" if (place := _place(t, result)) else None


def _rests(t: Words, streak: Streak) -> str | None:
    """Rest days are spoken of only when one has just been spent or earned."""
    if streak.spent:
        return t.plural(
            "💤 {n} rest day kept your streak going.", "💤 {n} rest days kept your streak going.", streak.spent
        )
    if streak.rests and streak.run % DAYS_FOR_A_REST == 0:
        return t.plural(
            "💤 Seven in a row: you have {n} rest day, which covers a missed daily.",
            "💤 Seven in a row: you have {n} rest days, which cover missed dailies.",
            streak.rests,
        )
    return None


class DailyScreens(ModeScreens[DailyResult]):
    grace = GRACE

    def name(self, t: Words, record: GameRecord, *, markup: bool) -> str:
        return t("Daily #{day}", day=record.day)

    def aim(self, t: Words, record: GameRecord) -> str:
        if record.mark is None:
            return t("🎯 Mark to beat: a win")
        return t("🎯 Mark to beat: {average}, your average", average=t.tenths(record.mark / 10))

    def first_time(self, t: Words, record: GameRecord) -> str | None:
        return t("You get one attempt at this daily, and it waits while you learn.") if record.mark is None else None

    def resign_question(self, t: Words) -> str:
        return t("**Resign this daily?** It counts as a loss, and as a missed day in your streak.")

    def reason_to_play_on(self, t: Words) -> str | None:
        return t("Play to the end to keep your streak.")

    def headline(self, viewer: Viewer, ending: Ending[DailyResult]) -> str | None:
        t, score, mark = viewer.t, ending.turn.record.score, ending.aftermath.mark
        if mark is None or not _score_stands(ending.aftermath):
            return t("🎯 Won with {score}: you beat your mark", score=score) if _beat_mark(ending) else None
        average = t.tenths(mark / 10)
        if score is None:
            return t("Lost: 0 against your average of {average}", average=average)
        if _beat_mark(ending):
            return t("🎯 {score} beats your average of {average}", score=score, average=average)
        if 10 * score == mark:
            return t("{score} equals your average", score=score)
        return t("{score} is below your average of {average}", score=score, average=average)

    def celebrates(self, ending: Ending[DailyResult]) -> bool:
        return _beat_mark(ending)

    def comparison(self, viewer: Viewer, ending: Ending[DailyResult]) -> str | None:
        t, result = viewer.t, ending.aftermath
        opens = result.next_opens and t("The next daily opens {when}.", when=timestamp(result.next_opens))
        footnotes = _share_there(t) if result.away and opens else None, opens, super().comparison(viewer, ending)
        return lines(
            _in_server(t, result),
            _streak(t, result.streak),
            _rests(t, result.streak),
            *(small(footnote) for footnote in footnotes if footnote),
        )

    def buttons(self, viewer: Viewer, ending: Ending[DailyResult]) -> list[Component | None]:
        t, record, result = viewer.t, ending.turn.record, ending.aftermath
        share = None if result.away else button(t("Share"), Action.SHARE.id(record.id), Style.PRIMARY)
        first = row(share, review_button(t, record))
        if not ending.sealed:
            return [first, row(replay_button(t, record), retry_button(t, ending))]
        ranked = viewer.actor.server_id and result.day <= result.today
        look = button(t("Rankings"), ranking_id(Span(Period.TODAY, result.day))) if ranked else replay_button(t, record)
        # In a DM, today's daily would go by UTC and count in no server.
        today = None if result.away else button(t("Today’s daily"), Link.DAILY.id(), Style.GOOD)
        return [first, row(look, remind_button(t) if result.next_opens else today)]
