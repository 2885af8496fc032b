import subprocess
import sys
from pathlib import Path

import pytest

from coach.fair_play import HONEST_BEATS_PAR, DailyResult, FairPlay, fair_play

BEATEN, MET, LOST = DailyResult(24, 22), DailyResult(22, 22), DailyResult(None, 22)


def test_a_player_without_dailies_is_not_unusual():
    assert fair_play([]) == FairPlay(0, 0, 1, 0, None, 1)
    assert not fair_play([]).unusual


def test_only_a_higher_score_beats_par_and_a_par_of_24_cannot_be_beaten():
    figures = fair_play([BEATEN, MET, LOST, DailyResult(0, 22), DailyResult(24, 24)])
    assert (figures.beat_par, figures.beatable) == (1, 4)
    assert figures.beat_par_chance == pytest.approx(1 - (1 - HONEST_BEATS_PAR) ** 4)


def test_luck_counts_only_the_reviewed_games():
    figures = fair_play([DailyResult(24, 24, 2.0)] * 3 + [DailyResult(22, 24, 0.0), LOST])
    assert (figures.reviewed, figures.mean_luck) == (4, 1.5)
    # That is about one and a half standard errors.
    assert figures.luck_chance == pytest.approx(0.075, abs=0.001)


def test_luck_that_is_rare_for_a_strong_player_is_common_for_a_weak_one():
    assert fair_play([DailyResult(24, 24, 2.0)] * 20).unusual
    assert fair_play([DailyResult(12, 24, 2.0)] * 20).luck_chance > 0.05


def test_only_the_last_twenty_count():
    assert fair_play([BEATEN] * 30 + [LOST] * 20) == fair_play([LOST] * 20)


@pytest.mark.parametrize("result", [BEATEN, MET._replace(luck=3.0)])
def test_either_figure_is_unusual_over_twenty_dailies_but_not_over_three(result):
    assert fair_play([result] * 20).unusual
    assert not fair_play([result] * 3).unusual


def test_bad_luck_is_not_unusual():
    assert not fair_play([LOST._replace(luck=-9.0)] * 20).unusual


def test_the_figures_need_no_numpy():
    script = "import sys, coach.fair_play; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2], check=True)
