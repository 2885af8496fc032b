"""Reading pictures back, as a player's screen would."""

from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageChops

PHONE_WIDTH = 320


def opened(data):
    return Image.open(BytesIO(data))


def grey(data):
    return opened(data).convert("L")


@lru_cache(maxsize=16)
def _on_a_phone(data):
    picture = grey(data)
    return picture.resize((PHONE_WIDTH, PHONE_WIDTH * picture.height // picture.width))


def plainly_differ(first, second):
    """Whether a dozen pixels are plainly different in greyscale at a phone's width."""
    return sum(ImageChops.difference(_on_a_phone(first), _on_a_phone(second)).histogram()[49:]) >= 12


def changed_box(first, second):
    return ImageChops.difference(opened(first).convert("RGB"), opened(second).convert("RGB")).getbbox()
