"""Every kind of screen, in a made-up language that has each message's longest translation."""

from bot.hosting.checks.sample_screens import sample_screens
from bot.locales import ENGLISH, LANGUAGES, Words
from tests.bot.reading import walk


class Longest:
    def __init__(self):
        self.catalogues = [Words(language)._catalogue for language in LANGUAGES]
        self.asked = 0

    def __getattr__(self, lookup):
        self.asked += 1
        return lambda *message: max((getattr(each, lookup)(*message) for each in self.catalogues), key=length)


def length(text):
    """In UTF-16 units, which is the stricter way to count."""
    return len(text.encode("utf-16-le")) // 2


def sizes(screen):
    """What Discord limits: its name, its size and the limit."""
    parts = list(walk(screen.components()))
    yield "components", len(parts), 40
    yield "text", sum(length(part.get("content", "")) for part in parts), 4000
    if screen.copyable:
        yield "content", length(screen.text), 2000
    for part in parts:
        yield part.get("label"), length(part.get("label", "")), 80
        yield part.get("placeholder"), length(part.get("placeholder", "")), 150
        for option in part.get("options", ()):
            # A menu cuts a label at 100, so one of that length has probably lost its end.
            yield option["label"], length(option["label"]), 99


async def test_every_kind_of_screen_keeps_to_discords_limits_in_every_language(monkeypatch):
    t = Words(ENGLISH)
    t._catalogue = longest = Longest()
    monkeypatch.setattr("bot.locales._words", lambda _: t)
    screens = {name: screen async for name, screen in sample_screens(123456789012345678, 5)}
    assert screens.keys() >= {"A board", "/tutorial", "A vote", "/puzzle", "A lesson"}
    assert longest.asked > 300
    assert [(name, what) for name in screens for what, size, limit in sizes(screens[name]) if size > limit] == []
