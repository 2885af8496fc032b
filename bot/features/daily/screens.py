"""A daily's words and buttons, and its shared result."""

from collections import Counter

from bot.chat.screens import describe
from bot.chat.screens.actions import Actions, Link, play_today, remind_button
from bot.chat.screens.feats import feat_picture
from bot.chat.screens.names import name_list
from bot.chat.screens.parts import Component, Screen, Style, button, lines, note, row, small
from bot.chat.screens.plain import plain, timestamp
from bot.chat.screens.refusals import explain, refusal_screen
from bot.chat.screens.viewer import Viewer
from bot.core.calendar import GRACE
from bot.core.refusals import Refusal
from bot.features.daily.mode import Absence, DailyResult
from bot.features.daily.service import DailyReason
from bot.features.play.screens.mode import ModeScreens, replay_button, retry_button, review_button
from bot.features.play.service.endings import Ending
from bot.features.rankings.screens.day import day_lines
from bot.features.rankings.screens.ranking import ranking_id
from bot.locales import Words, translatable
from data.games import GameRecord, Reach
from data.periods import Period, Span
from data.rankings.averages import beats
from data.rankings.day_results import DayResults
from data.rankings.streaks import DAYS_FOR_A_REST, Streak
from data.rankings.tables import MILESTONES
from engine import CENTRE, GRID, Game


class Action(Actions):
    SHARE = "share"
    DAILY_BEST_LINE = "dailyline"


REFUSALS = explain(
    {
        DailyReason.ATTEMPT_SPENT: translatable("You have already played today’s daily. The next one opens {when}."),
        DailyReason.DAILY_LOST: translatable(
            "The bot lost some data, so today’s daily is closed. Your streak is safe. The next one opens {when}."
        ),
        DailyReason.DAILY_TO_COME: translatable("Daily #{day} opens {when}."),
        DailyReason.DAILY_SEALED: translatable(
            "Daily #{day} is still being played in some time zones. It opens for practice {when}."
        ),
    }
)
_ABSENCES = {
    Absence.STRUCK: translatable("⚠️ An admin struck this result from the server’s rankings."),
    Absence.HIDDEN: translatable("An admin has hidden you from this server’s rankings."),
    Absence.NOT_YET: translatable(
        "This result is not in the rankings here yet. Use `/daily` here to add it, without playing again."
    ),
    Absence.CLOSED: translatable(
        "This result is not in the rankings here, where its day has closed. It counts in your average and your streak."
    ),
}
_VENUES_ROOM = 50


# A cell by the number of cards on it. Digits say "stacked" with no legend, and with no need to tell colours apart.
_PILES = ("⬛", "🟩", *(f"{height}\ufe0f\u20e3" for height in (2, 3, 4)))


def _trace(game: Game) -> list[str]:
    """How high each pile ended. It names no card, and not the order of play."""
    heights = Counter((cell.row, cell.column) for cell in (CENTRE, *game.moves))
    top, left = map(min, zip(*heights, strict=True))
    return ["".join(_PILES[heights[top + y, left + x]] for x in range(GRID)) for y in range(GRID)]


def _dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def _rank(t: Words, ending: Ending[DailyResult]) -> str | None:
    page, result = ending.aftermath.page, ending.aftermath
    if page is None or page.own is None:
        return None
    if page.players > 1:
        return t("Rank {rank} of {players}", rank=t.number(page.own.rank), players=t.number(page.players))
    return t("First to finish") if ending.turn.game.outcome and result.day == result.today else None


def _streak(t: Words, streak: Streak) -> str | None:
    if streak.length in MILESTONES:
        return t.plural("🏆 Milestone: a streak of {n} day!", "🏆 Milestone: a streak of {n} days!", streak.length)
    return t.plural("🔥 Streak: {n} day", "🔥 Streak: {n} days", streak.length) if streak.length else None


def _stands(ending: Ending[DailyResult]) -> bool:
    return ending.aftermath.absence is not Absence.STRUCK


def _shared(viewer: Viewer, ending: Ending[DailyResult], text: str, *buttons: Component | None) -> Screen:
    """Make a shared result, with a picture for a feat. Otherwise it is plain text, which every client can copy."""
    picture = feat_picture(viewer, ending.turn.record.score, ending.daily.par if ending.daily else None)
    parts = [text, picture, row(play_today(viewer.t), *buttons)]
    return Screen(parts, private=False, apart=True, for_channel=True, copyable=picture is None)


def share_screen(viewer: Viewer, ending: Ending[DailyResult]) -> Screen:
    t, record, game, result = viewer.t, ending.turn.record, ending.turn.game, ending.aftermath
    if not _stands(ending):
        return note(t(_ABSENCES[Absence.STRUCK]))
    if ending.beat_coach:
        remark = t("💡 Beat the coach")
    elif result.mark is not None and beats(record.score, result.mark):
        remark = t("🎯 Beat my average")
    else:
        remark = t.plural("{n} card stacked", "{n} cards stacked", len(game.moves) + 1 - len(game.board))
    text = lines(
        f"Foursquare #{record.day} · {plain(viewer.actor.name)}",
        _dotted(describe.outcome(t, record.score), _rank(t, ending)),
        *_trace(game),
        _dotted(remark, t("Coach’s score: {score}", score=ending.daily.par) if ending.daily else None),
        _streak(t, result.streak),
    )
    return _shared(viewer, ending, text)


def _group_streak(t: Words, length: int | None) -> str | None:
    return t.plural("👥 Group streak: {n} day", "👥 Group streak: {n} days", length) if length else None


def group_screen(viewer: Viewer, ending: Ending[DailyResult], results: DayResults) -> Screen:
    """The day's table of a group, where the bot can post only in answer to a tap."""
    t, result = viewer.t, ending.aftermath
    text = lines(
        f"**Foursquare #{result.day}**",
        *day_lines(t, results, ending.daily.par if ending.daily else None),
        _group_streak(t, result.group_streak),
    )
    return _shared(viewer, ending, text, button(t("Rankings"), ranking_id(Span(Period.TODAY, result.day))))


def day_id(day: int, best_line: bool) -> str:
    return Action.DAILY_BEST_LINE.id(day) if best_line else Link.PAST_DAILY.id(day, 0)


def still_sealed_screen(t: Words, refusal: Refusal, latest: int, best_line: bool) -> Screen:
    """Say when a daily's deal stops being secret, and offer the latest daily whose deal is open."""
    label = t("Best moves of #{day}", day=latest) if best_line else t("Practise #{day}", day=latest)
    return note(refusal_screen(t, refusal, REFUSALS).text, button(label, day_id(latest, best_line), Style.PRIMARY))


def _reach(t: Words, reach: Reach) -> str | None:
    """Where a daily will count."""
    if reach.here is False:
        return t("⚠️ This server is on a different day, so this daily does not count here.")
    if reach.until:
        # Translators: {when} is a time such as "in 3 hours".
        return t("To count here, finish before this server’s day closes {when}.", when=timestamp(reach.until))
    if not reach.others:
        return t("Your result will go into the rankings here.") if reach.here else None
    if reach.here:
        return t.plural(
            "Your result counts here and in {n} other server or group.",
            "Your result counts here and in {n} other servers or groups.",
            reach.others,
        )
    return t.plural(
        "Your result counts in {n} server or group.", "Your result counts in {n} servers or groups.", reach.others
    )


def _elsewhere(t: Words, result: DailyResult) -> str | None:
    """The other venues in which a result counted. Only its player sees this."""
    if not (venues := result.elsewhere):
        return None
    names = [plain(each.name, 24) if each.name else t("a group") if each.is_group else t("a server") for each in venues]
    listed = name_list(t, names, len(names), _VENUES_ROOM)
    # Translators: {names} lists servers and group chats.
    return t("Also counted in {names}.", names=listed) if result.page else t("Counted in {names}.", names=listed)


def _streak_news(t: Words, result: DailyResult) -> str | None:
    """A streak that has just ended, or a rest day that has just been spent or earned."""
    gap, streak = result.gap, result.streak
    if gap.lost:
        return t.plural("Your streak of {n} day has ended.", "Your streak of {n} days has ended.", gap.lost)
    if gap.spent:
        return t.plural(
            "💤 {n} rest day kept your streak going.", "💤 {n} rest days kept your streak going.", gap.spent
        )
    if streak.rests and streak.run % DAYS_FOR_A_REST == 0:
        return t.plural(
            "💤 You earned a rest day! You can now miss {n} daily and keep your streak.",
            "💤 You earned a rest day! You can now miss {n} dailies and keep your streak.",
            streak.rests,
        )
    return None


def _against_mark(t: Words, score: int | None, mark: int) -> str:
    average = t.tenths(mark / 10)
    if score is None:
        return t("Lost · score 0 (your average: {average})", average=average)
    if beats(score, mark):
        return t("🎯 Score {score} beats your average of {average}", score=score, average=average)
    if 10 * score == mark:
        return t("Score {score} equals your average", score=score)
    return t("Won · score {score} (your average: {average})", score=score, average=average)


class DailyScreens(ModeScreens[DailyResult]):
    grace = GRACE

    def name(self, t: Words, record: GameRecord, *, markup: bool) -> str:
        return t("Daily #{day}", day=record.day)

    def aim(self, t: Words, record: GameRecord) -> str:
        if record.mark is None:
            goal = t("🎯 Your goal: win this daily")
        else:
            goal = t("🎯 Your goal: beat your average of {average}", average=t.tenths(record.mark / 10))
        reach = _reach(t, record.subject.reach) if record.subject.reach else None
        return lines(goal, reach and small(reach))

    def first_time(self, t: Words, record: GameRecord) -> str | None:
        return t("You get one attempt. The rules and the tutorial don’t use it up.") if record.mark is None else None

    def resign_question(self, t: Words) -> str:
        return t("**Resign this daily?** You score 0, and your streak counts it as a missed day.")

    def reason_to_play_on(self, t: Words) -> str | None:
        return t("Play to the end to keep your streak.")

    def headline(self, viewer: Viewer, ending: Ending[DailyResult]) -> str | None:
        """The rarest true headline. The common last screen words a perfect game, a first win and a personal best."""
        t, record, mark = viewer.t, ending.turn.record, ending.aftermath.mark
        if not _stands(ending):
            return t("Struck from the rankings")
        if ending.beat_coach and not ending.perfect:
            return t("💡 You beat the coach · score {score}", score=record.score)
        if mark is None or self.celebrates(ending) or ending.turn.game.outcome is None:
            return None
        return _against_mark(t, record.score, mark)

    def celebrates(self, ending: Ending[DailyResult]) -> bool:
        return _stands(ending) and (ending.perfect or ending.beat_coach or ending.personal_best)

    def comparison(self, viewer: Viewer, ending: Ending[DailyResult]) -> str | None:
        t, result = viewer.t, ending.aftermath
        rank = _rank(t, ending)
        opens = result.next_opens and t("The next daily opens {when}.", when=timestamp(result.next_opens))
        footnotes = _elsewhere(t, result), opens, super().comparison(viewer, ending)
        return lines(
            t(_ABSENCES[result.absence]) if result.absence else rank and f"**{rank}**",
            _streak(t, result.streak),
            _streak_news(t, result),
            _group_streak(t, result.group_streak),
            *(small(footnote) for footnote in footnotes if footnote),
        )

    def buttons(self, viewer: Viewer, ending: Ending[DailyResult]) -> list[Component | None]:
        t, record, result = viewer.t, ending.turn.record, ending.aftermath
        share = button(t("Share"), Action.SHARE.id(record.id), Style.PRIMARY) if _stands(ending) else None
        first = row(share, review_button(t, record))
        if not ending.sealed:
            return [first, row(replay_button(t, record), retry_button(t, ending))]
        ranked = viewer.actor.rankings_id and result.day <= result.today
        look = button(t("Rankings"), ranking_id(Span(Period.TODAY, result.day))) if ranked else replay_button(t, record)
        today = button(t("Today’s daily"), Link.DAILY.id(), Style.GOOD)
        return [first, row(look, remind_button(t) if result.next_opens else today)]
