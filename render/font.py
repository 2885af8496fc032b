"""The one typeface, which comes with a declared package and never from the host."""

from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO

from PIL import ImageFont


class MissingFont(Exception):
    """The font cannot be loaded. The message tells a host what to do."""


@cache
def _font_file() -> bytes:
    return (files("font_fredoka_one") / "files" / "FredokaOne-Regular.ttf").read_bytes()


@lru_cache(maxsize=64)
def font(size: int) -> ImageFont.FreeTypeFont:
    try:
        # Given a path that fails, Pillow would search the host's fonts. BASIC keeps the bytes independent of raqm.
        return ImageFont.FreeTypeFont(BytesIO(_font_file()), size, layout_engine=ImageFont.Layout.BASIC)
    except (ImportError, OSError) as error:
        raise MissingFont(
            f"The font for the pictures cannot be loaded ({error}). "
            "Run: pip install --force-reinstall font-fredoka-one pillow"
        ) from error
