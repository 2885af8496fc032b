from dataclasses import replace
from io import BytesIO

from PIL import Image, ImageChops

from render import emoji
from render.emoji import BACK, FACES, Face, emoji_png, fingerprint


def opened(face):
    return Image.open(BytesIO(emoji_png(face)))


def test_the_faces_fit_discords_limits_and_no_two_are_alike():
    pictures = [emoji_png(face) for face in FACES]
    assert len(set(pictures)) == len(FACES) <= 150
    for picture in pictures:
        image = Image.open(BytesIO(picture))
        assert (image.size, image.getpixel((0, 0))[3]) == ((128, 128), 0)
        assert len(picture) < 256 * 1024


def test_losing_shows_in_the_outline_at_the_size_of_a_button():
    for sign in ("A", "10", BACK, "G7"):
        safe, losing = (opened(Face(sign, loses)).getchannel("A").resize((20, 20)) for loses in (False, True))
        assert sum(ImageChops.difference(safe, losing).histogram()[128:]) > 80


def test_changed_art_changes_the_fingerprint_of_only_the_faces_that_show_it(monkeypatch):
    before = fingerprint(Face("7")), fingerprint(Face(BACK))
    monkeypatch.setattr(emoji, "_LOOK", replace(emoji._LOOK, back=(90, 0, 90)))
    assert fingerprint.__wrapped__(Face("7")) == before[0]
    assert fingerprint.__wrapped__(Face(BACK)) != before[1]
