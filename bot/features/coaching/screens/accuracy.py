"""A player's accuracy over many games."""

from collections.abc import Sequence
from statistics import fmean

from bot.chat.screens.parts import lines, small
from bot.chat.screens.viewer import Viewer
from bot.features.coaching.service.accuracy import TREND_GAMES

_BARS = "▁▂▃▄▅▆▇█"
_FEWEST_TO_COMPARE = 3


def trend_lines(viewer: Viewer, accuracies: Sequence[int]) -> str | None:
    """The later half of the games against the earlier, and a bar for each."""
    if not accuracies:
        return None
    t, half = viewer.t, min(TREND_GAMES, len(accuracies) // 2)
    if half < _FEWEST_TO_COMPARE:
        return t.plural(
            "Accuracy **{accuracy}** of 100 in the last reviewed game",
            "Accuracy **{accuracy}** of 100 in the last {n} reviewed games",
            len(accuracies),
            accuracy=round(fmean(accuracies)),
        )
    told = t(
        "Accuracy **{now}** of 100 in the last {count} reviewed games, and {before} in the {count} before",
        now=round(fmean(accuracies[-half:])),
        before=round(fmean(accuracies[-2 * half : -half])),
        count=half,
    )
    bars = "".join(_BARS[accuracy * len(_BARS) // 101] for accuracy in accuracies)
    return lines(told, None if viewer.text_only else small(bars))
