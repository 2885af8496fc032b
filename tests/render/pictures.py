"""Reading pictures back, as a player's screen would."""

from io import BytesIO

from PIL import Image, ImageChops

PHONE_WIDTH = 320


def opened(data):
    return Image.open(BytesIO(data))


def grey(data):
    return opened(data).convert("L")


def _changes(first, second):
    """The pixels that are plainly different in greyscale at a phone's width."""
    size = (PHONE_WIDTH, PHONE_WIDTH * first.height // first.width)
    return ImageChops.difference(first.resize(size), second.resize(size)).point(lambda level: 255 * (level > 48))


def plainly_differ(first, second):
    return _changes(grey(first), grey(second)).histogram()[255] >= 12


def changed_box(first, second):
    return ImageChops.difference(opened(first).convert("RGB"), opened(second).convert("RGB")).getbbox()
