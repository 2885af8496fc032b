import random
import zlib

import pytest
from PIL import Image

from render.deflate import COLOURS, WIDTH
from render.sprites import Sprite, beside, png, stack
from render.themes import LOOKS, Theme
from tests.render.pictures import opened

LOOK = LOOKS[Theme.CLASSIC]


def patchwork(chance, height):
    """Noise under flat patches, so that pixels, runs and copies of all lengths occur."""
    image = Image.frombytes("P", (WIDTH, height), bytes(chance.choices(range(COLOURS), k=WIDTH * height)))
    for _ in range(12):
        left, top = chance.randrange(-200, WIDTH), chance.randrange(height)
        image.paste(chance.randrange(COLOURS), (left, top, left + chance.randint(1, 700), top + chance.randint(1, 9)))
        image.paste(image.crop((left, top, left + chance.randint(1, 400), top + 1)), (left, top + 1))
    return image


def cut_up(chance, image):
    if chance.random() < 0.15 or min(image.size) < 2:
        return Sprite.of(image)
    width, height = image.size
    if chance.random() < 0.5:
        x = chance.randrange(1, width)
        return beside(*(cut_up(chance, image.crop(box)) for box in ((0, 0, x, height), (x, 0, width, height))))
    y = chance.randrange(1, height)
    return stack(*(cut_up(chance, image.crop(box)) for box in ((0, 0, width, y), (0, y, width, height))))


def unpacked(picture):
    """The rows by way of zlib, which checks the code and the Adler-32."""
    opened(picture).verify()
    return zlib.decompress(picture[picture.index(b"IDAT") + 4 : -16])


@pytest.mark.parametrize("seed", range(12))
def test_an_image_cut_into_sprites_comes_back_whole(seed):
    chance = random.Random(seed)
    image = patchwork(chance, 30)
    picture = png(cut_up(chance, image), LOOK)
    assert opened(picture).tobytes() == image.tobytes()
    assert unpacked(picture) == image.crop((-1, 0, *image.size)).tobytes()


def test_a_run_and_a_copy_of_every_length_come_back():
    rows = []
    for length in range(1, 300):
        varied = bytes(1 + place % 7 for place in range(length))
        rows += [(b"\1" * length).ljust(WIDTH, b"\2"), varied.ljust(WIDTH, b"\0"), varied.ljust(WIDTH, b"\11")]
    for start in range(0, len(rows), 90):
        part = rows[start : start + 90]
        image = Image.frombytes("P", (WIDTH, len(part)), b"".join(part))
        assert unpacked(png(Sprite.of(image), LOOK)) == b"\0" + b"\0".join(part)


def test_a_picture_too_busy_for_the_quick_code_is_packed_tighter():
    image = Image.frombytes("P", (WIDTH, 100), bytes(place % 7 for place in range(WIDTH * 100)))
    picture = png(Sprite.of(image), LOOK)
    assert len(picture) < 50_000
    assert opened(picture).tobytes() == image.tobytes()


def test_sprites_that_do_not_fit_are_refused():
    small, large = (Sprite.of(Image.new("P", (side, side))) for side in (2, 3))
    with pytest.raises(ValueError, match="2 and 3 wide"):
        stack(small, large)
    with pytest.raises(ValueError, match="2 and 3 high"):
        beside(small, large)
    with pytest.raises(ValueError, match="not 2"):
        png(small, LOOK)
