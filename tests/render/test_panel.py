from render import board_png
from render.panel import PANEL_WIDTH
from render.themes import LOOKS, Theme
from tests.render.pictures import opened
from tests.samples import played, shortest


def test_a_win_without_confetti_has_no_sign_of_a_loss():
    def sign(outcome):
        picture = opened(board_png(played(shortest(outcome)), confetti=False)).convert("RGB")
        return picture.getpixel((picture.width - PANEL_WIDTH // 2, 93))

    assert sign("won") == LOOKS[Theme.CLASSIC].gold != sign("too_many_down")
