"""The picture of a perfect game or of a win over the coach."""

from bot.chat.screens.parts import Picture
from bot.chat.screens.viewer import Viewer
from engine import BEST_SCORE
from render.feats import coach_beaten_png, perfect_png


def feat_picture(viewer: Viewer, score: int | None, coach_score: int | None = None) -> Picture | None:
    """The picture of the rarer feat. It is None if the score is no feat, or if the viewer has chosen text only."""
    t = viewer.t
    if score is None or viewer.text_only:
        return None
    if score == BEST_SCORE:
        return Picture("perfect.png", perfect_png(), t("A gold medal for a perfect score of {score}.", score=score))
    if coach_score is not None and score > coach_score:
        # Translators: {coach} is the coach's score.
        alt = t("A crown for a score of {score}, which beats the coach’s {coach}.", score=score, coach=coach_score)
        return Picture("coach.png", coach_beaten_png(score, coach_score), alt)
    return None
