import random

import pytest
from PIL import Image

from render.sprites import Sprite, beside, blank, png, stack
from render.themes import LOOKS, Theme
from tests.render.pictures import opened

LOOK = LOOKS[Theme.CLASSIC]


def cut_up(chance, image):
    if chance.random() < 0.15 or min(image.size) < 2:
        return Sprite.of(image)
    width, height = image.size
    if chance.random() < 0.5:
        x = chance.randrange(1, width)
        return beside(*(cut_up(chance, image.crop(box)) for box in ((0, 0, x, height), (x, 0, width, height))))
    y = chance.randrange(1, height)
    return stack(*(cut_up(chance, image.crop(box)) for box in ((0, 0, width, y), (0, y, width, height))))


@pytest.mark.parametrize("seed", range(6))
def test_an_image_cut_into_sprites_comes_back_whole(seed):
    chance = random.Random(seed)
    image = Image.frombytes("P", (40, 30), bytes(chance.choices(range(20), k=40 * 30)))
    assert opened(png(cut_up(chance, image), LOOK)).tobytes() == image.tobytes()


def test_a_sprite_laid_over_another_covers_only_its_own_box():
    picture = opened(png(blank(LOOK, LOOK.table, 3, 2).under((blank(LOOK, LOOK.gold, 1, 1), 2, 1)), LOOK))
    assert picture.convert("RGB").tobytes() == bytes(5 * LOOK.table + LOOK.gold)


def test_sprites_that_do_not_fit_are_refused():
    small, large = (Sprite.of(Image.new("P", (side, side))) for side in (2, 3))
    with pytest.raises(ValueError, match="2 and 3 wide"):
        stack(small, large)
    with pytest.raises(ValueError, match="2 and 3 high"):
        beside(small, large)
