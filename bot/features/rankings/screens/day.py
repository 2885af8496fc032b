"""The rows of one daily's results, for its ranking and for the tables of servers and groups."""

from collections.abc import Sequence
from datetime import timedelta

from bot.chat.screens.names import MEDALS, and_more, member_name, name_list
from bot.chat.screens.parts import small
from bot.locales import Words
from data.rankings.averages import beats
from data.rankings.boards import RankingRow
from data.rankings.day_results import MOST_NAMES, DayResults
from engine import BEST_SCORE

_PERFECT, _BEAT_COACH, _BEAT_MARK = "🌟", "💡", "🎯"
_NAMES_ROOM, _COUNT_ROOM = 26, 10
"""The characters that a list of names may take on one line of a phone, and those that "and 3 more" takes of them."""


def rank_sign(standing: RankingRow) -> str:
    medal = MEDALS.get(standing.rank) if standing.points or standing.wins else None
    # A line must not start with "4.", because Discord would make a list of it, and renumber the ties.
    return medal or f"`#{standing.rank}`"


def feat(standing: RankingRow, coach_score: int | None) -> str:
    """The sign of the rarest thing that is true of a daily's result, or an empty string."""
    if standing.score == BEST_SCORE:
        return _PERFECT
    if coach_score is not None and standing.points > coach_score:
        return _BEAT_COACH
    return _BEAT_MARK if beats(standing.score, standing.mark) else ""


def legend(t: Words, standings: Sequence[RankingRow], coach_score: int | None) -> str | None:
    """What the signs in some rows mean."""
    signs = [feat(standing, coach_score) for standing in standings]
    new = any(sign == _BEAT_MARK and row.mark is None for sign, row in zip(signs, standings, strict=True))
    meanings = {
        # Translators: "Perfect" is the name of the highest score, 24.
        _PERFECT: t("Perfect"),
        _BEAT_COACH: t("Beat the coach"),
        _BEAT_MARK: t("Beat their average, or won as a newcomer") if new else t("Beat their average"),
    }
    shown = [f"{sign} {meaning}" for sign, meaning in meanings.items() if sign in signs]
    return small(" · ".join(shown)) if shown else None


def names(t: Words, shown: Sequence[str], total: int) -> str:
    """Join as many of a total of players' names as fit on a line."""
    fits = len(shown) == total and sum(len(name) + len(", ") for name in shown) <= _NAMES_ROOM
    return name_list(t, shown, total, _NAMES_ROOM if fits else _NAMES_ROOM - _COUNT_ROOM)


def _some(t: Words, shown: Sequence[str]) -> str:
    """Join some players' names, allowing for a list that `DayResults` has cut short."""
    return names(t, shown, len(shown)) if len(shown) < MOST_NAMES else t("{name} and many more", name=shown[0])


def _result(t: Words, standing: RankingRow, coach_score: int | None) -> str:
    name = member_name(standing.user_id, standing.name)
    if not standing.wins:
        return f"✖️ {name} · {t('lost')}"
    return f"{rank_sign(standing)} {name} · **{standing.points}** {feat(standing, coach_score)}".rstrip()


def day_lines(t: Words, results: DayResults, coach_score: int | None) -> list[str | None]:
    """The best results, the streaks that reached a milestone, and who is still playing."""
    rest = results.spread.total() - len(results.finished)
    playing = [member_name(each.user_id, each.name) for each in results.playing]
    reached = [
        f"{member_name(each.user_id, each.name)} ({t.duration(timedelta(each.streak))})"
        for each in results.at_milestones
    ]
    return [
        *(_result(t, standing, coach_score) for standing in results.finished),
        small(and_more(t, rest)) if rest > 0 else None,
        legend(t, results.finished, coach_score),
        t("🔥 Streak: {names}", names=_some(t, reached)) if reached else None,
        small(t("🃏 Playing: {names}", names=_some(t, playing))) if playing else None,
    ]
