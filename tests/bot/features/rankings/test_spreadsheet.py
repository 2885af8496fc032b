import io

import pytest
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from bot.core.offloaded.workbook import workbook
from bot.core.paging import Paging
from bot.features.rankings.screens.spreadsheet import ranking_rows
from bot.features.rankings.service.rankings import Leaderboard, Ranking, Timeline
from bot.locales import words
from data.periods import Period, Span
from data.rankings.boards import Page, RankingRow

USER_ID = 2**62 + 1


def exported(*standings, board=Leaderboard.DAILY, language="en"):
    page = Page(list(standings), None, len(standings))
    ranking = Ranking(board, Span(Period.TODAY, 5), Timeline(5, 1, {}), page, Paging(0, 10, len(standings)))
    data = workbook(ranking_rows(words(language), ranking))
    return load_workbook(io.BytesIO(data)).active


@pytest.mark.parametrize(
    "name",
    [
        *["Zoë 🃏", "=1+1", "{=1+1}", "+1", "-x", "@SUM(A1)", "007", "1e5", "May 4", "True", "#N/A", " padded "],
        *["https://example.com", "mailto:a@example.com", 'Jo "Ace";\\o/', "<r><t>x</t></r>", "a\x00\x07\tb\r\nc"],
    ],
)
def test_a_name_and_an_id_are_text_cells_and_scores_are_numbers(name):
    place, named, user_id, *scores = exported(RankingRow(1, USER_ID, name, 24, 1, 2))[2]
    # The format writes a control character as `_x0007_`, which openpyxl leaves for its caller to undo.
    assert (named.data_type, unescape(named.value), named.hyperlink) == ("s", name, None)
    assert (user_id.data_type, user_id.value) == ("s", "4611686018427387905")
    assert [(cell.data_type, cell.value) for cell in (place, *scores)] == [("n", 1), ("n", 24), ("n", 1), ("n", 2)]


def test_a_player_without_a_win_has_no_best_score():
    head, row = exported(RankingRow(1, 7, None, 0, 0, 3), board=Leaderboard.BEST).values
    assert (head, row) == (("Rank", "Name", "Discord ID", "Best score", "Games"), (1, "", "7", None, 3))


def test_an_empty_ranking_has_its_headings_in_the_admins_language():
    assert list(exported(board=Leaderboard.STREAK, language="nl").values) == [("Plaats", "Naam", "Discord-ID", "Dagen")]
