"""A player's accuracy over many games."""

from collections.abc import Sequence
from statistics import fmean

from bot.chat.screens.viewer import Viewer

_FEWEST_TO_COMPARE = 3


def trend_lines(viewer: Viewer, accuracies: Sequence[int]) -> str | None:
    """Compare the mean accuracy of the later half of the games with the earlier half's. A few games get one mean."""
    t, half = viewer.t, len(accuracies) // 2
    if half < _FEWEST_TO_COMPARE:
        return t("Accuracy **{now}** of 100", now=round(fmean(accuracies))) if accuracies else None
    now, before = round(fmean(accuracies[half:])), round(fmean(accuracies[:half]))
    return t("Accuracy **{now}** of 100 lately, and {before} before", now=now, before=before)
