import pytest
from PIL import ImageSequence

from render import board_png
from render.board import replay_gif
from render.themes import Theme
from tests.render.pictures import opened
from tests.samples import played, shortest


@pytest.mark.parametrize("theme", Theme)
def test_the_longest_game_is_under_2_mb(theme):
    game = played(shortest("stock_empty"))
    gif = replay_gif(game, theme=theme)
    assert opened(gif).n_frames == len(game.deck)
    assert len(gif) < 2_000_000


def test_a_replay_shows_each_position_and_holds_the_last():
    game = played(shortest("won"))
    durations = []
    for frame, position in zip(ImageSequence.Iterator(opened(replay_gif(game))), game.positions(), strict=True):
        assert frame.convert("RGB").tobytes() == opened(board_png(position, stopped=True)).convert("RGB").tobytes()
        durations.append(frame.info["duration"])
    assert durations[-1] > 3 * max(durations[:-1])


def test_a_game_with_no_move_has_one_frame():
    assert opened(replay_gif(played(shortest("won"), 0))).n_frames == 1
