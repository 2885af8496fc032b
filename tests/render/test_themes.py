import math
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import pytest
from PIL import Image

from engine import CARDS, CELLS, Suit
from render import tiles
from render.palette import GHOST_FADE, indexed
from render.spots import Frame, Ring, Spot
from render.sprites import WIDTH, beside, blank, png
from render.themes import LOOKS, Theme, mix
from tests.render.pictures import plainly_differ

each_look = pytest.mark.parametrize("look", LOOKS.values(), ids=list(LOOKS))

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
SIGHTS = {
    "typical": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
TO_XYZ = ((0.434, 0.376, 0.190), (0.2126, 0.7152, 0.0722), (0.018, 0.109, 0.873))


def linear(colour):
    return [level / 3294.6 if level <= 10 else ((level / 255 + 0.055) / 1.055) ** 2.4 for level in colour]


def times(matrix, vector):
    return [min(1, max(0, sum(a * b for a, b in zip(row, vector, strict=True)))) for row in matrix]


def lab(light):
    x, y, z = (part ** (1 / 3) if part > 0.008856 else 7.787 * part + 16 / 116 for part in times(TO_XYZ, light))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def contrast(*colours):
    darker, lighter = sorted(times(TO_XYZ, linear(colour))[1] for colour in colours)
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("sight", SIGHTS)
def test_the_contrast_suits_stay_apart_for_every_sight(sight):
    seen = [lab(times(SIGHTS[sight], linear(LOOKS[Theme.CONTRAST].ink(suit)))) for suit in Suit]
    assert min(math.dist(*pair) for pair in combinations(seen, 2)) > 25


@each_look
def test_ranks_and_labels_have_the_contrast_that_text_needs(look):
    assert min(contrast(look.ink(suit), look.paper) for suit in Suit) >= 4.5
    assert contrast(look.label, look.table) >= 4.5
    assert contrast(look.paper, look.back) >= 3


@each_look
def test_the_palette_keeps_flat_colours(look):
    for colour in look.colours():
        kept = indexed(Image.new("RGB", (1, 1), colour), look).convert("RGB").getpixel((0, 0))
        assert math.dist(kept, colour) < 6


@each_look
@pytest.mark.parametrize("zoom", [tiles.SMALL, tiles.LARGE])
def test_any_two_signs_on_a_pile_differ_without_colour(look, zoom):
    frames = [Frame(3, ring=ring) for ring in Ring] + [Frame(3, flipped=True), Frame(3, losing=True), Frame(4)]
    sprites = [tiles.tile(look, zoom, Spot(frame, CARDS[0])) for frame in frames]
    pictures = [png(beside(one, blank(look, look.table, WIDTH - one.width, one.height)), look) for one in sprites]
    assert all(plainly_differ(*pair) for pair in combinations(pictures, 2))


@each_look
def test_a_previewed_card_and_an_open_cell_keep_their_colours(look):
    for colour in (mix(look.paper, look.table, GHOST_FADE), mix(look.table, look.shade, 0.5)):
        kept = indexed(Image.new("RGB", (1, 1), colour), look).convert("RGB").getpixel((0, 0))
        assert math.dist(kept, colour) < 6


@pytest.mark.parametrize("zoom", [tiles.SMALL, tiles.LARGE])
def test_no_cell_s_name_is_cut_off(zoom):
    look = LOOKS[Theme.CONTRAST]
    for cell in CELLS:
        name = tiles._name(look, zoom, str(cell)).image(look).convert("L")
        left, top, right, bottom = name.point(lambda level: level > 128).getbbox()
        assert 0 < left < right < name.width and 0 < top < bottom < name.height, cell


@pytest.mark.parametrize("zoom", [tiles.SMALL, tiles.LARGE])
def test_a_cell_s_name_covers_no_badge(zoom):
    look = LOOKS[Theme.CONTRAST]
    named = tiles.tile(look, zoom, Spot(Frame(ring=Ring.COACH, losing=True), name="D4"))
    [(name, left, top)] = named.parts
    assert len(named.ground.crop((left, top, left + name.width, top + name.height)).getcolors()) == 1


def test_a_missing_font_tells_the_host_what_to_do():
    script = "import sys; sys.modules['font_fredoka_one'] = None; import render; render.board.warm_up()"
    result = subprocess.run(
        [sys.executable, "-c", script], cwd=Path(__file__).parents[2], capture_output=True, text=True
    )
    last_line = result.stderr.splitlines()[-1]
    assert "MissingFont" in last_line
    assert "pip install" in last_line
