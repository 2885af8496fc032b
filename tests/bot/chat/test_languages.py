import ast
import re
from datetime import date, timedelta
from gettext import c2py

import pytest
from babel.messages.catalog import Catalog

from bot.locales import FOLDER, LANGUAGES, language_name, language_of, read_at_start, words
from scripts.messages import placeholders, read, template
from tests.bot.limits import OPENAPI, check_schema
from tests.bot.reading import buttons, spoken, text

MARKUP, COMMAND = ("**", "`", "### ", "||"), r"`(/[a-z]+)"


def forms(value):
    return [value] if isinstance(value, str) else list(value)


@pytest.fixture(scope="module")
def in_the_code():
    return template()


def faults(catalogue, in_the_code):
    """What is wrong with the translations of today's messages. One that is missing shows in English."""
    for message in catalogue:
        source, translations = in_the_code.get(message.id, message.context), forms(message.string)
        if not (message.id and source and any(translations)):
            continue
        english = forms(message.id)
        if message.pluralizable and not (all(translations) and len(translations) == catalogue.num_plurals):
            yield "plural", message.id
        # A form may leave its number out if the English singular does, unless it also stands for 21, 31 and so on.
        plural_of = c2py(catalogue.plural_expr)
        for number, translation in enumerate(translations):
            only_one = message.pluralizable and [n for n in range(1, 200) if plural_of(n) == number] == [1]
            if placeholders(translation) not in map(placeholders, english if only_one else english[-1:]):
                yield "placeholders", message.id
            if [translation.count(sign) for sign in MARKUP] != [english[-1].count(sign) for sign in MARKUP]:
                yield "markup", message.id
            if set(re.findall(COMMAND, translation)) != set(re.findall(COMMAND, english[-1])):
                yield "command", message.id
            if any(len(translation) > int(flag.partition(":")[2]) for flag in source.flags if "max-length" in flag):
                yield "length", message.id


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_translation_has_its_placeholders_plurals_and_markup_and_fits(language, in_the_code):
    assert list(faults(read(FOLDER / f"{language}.po"), in_the_code)) == []


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("Page {number} of {pages}.", "Strona {numer} z {pages}.", "placeholders"),
        (("{n} point", "{n} points"), ("{n} punkt", "{n} punkty", ""), "plural"),
        ("Previous", "P" * 81, "length"),
        ("Previous", "**Wstecz", "markup"),
        ("Previous", "", None),
    ],
)
def test_a_broken_translation_is_found_and_a_missing_one_is_no_fault(english, translation, fault):
    code, polish = Catalog(), Catalog(locale="pl")
    code.add(english, flags=["max-length:80"])
    polish.add(english, translation)
    assert next(faults(polish, code), [None])[0] == fault


def test_a_language_is_not_loaded_for_its_name_or_the_commands(monkeypatch):
    monkeypatch.setattr("bot.locales.Words", None)
    monkeypatch.setattr("babel.localedata.load", None)
    read_at_start.cache_clear()
    assert (language_name("nl"), language_name("en")) == ("Nederlands", "English")
    assert len(read_at_start("nl")) < 80


def calls(name):
    """The bot's calls of a function. The demo's own words are in English only."""
    for path in (path for path in FOLDER.parent.rglob("*.py") if path.parent.name != "demo"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and name in (getattr(node.func, "id", 0), getattr(node.func, "attr", 0)):
                yield node


def test_every_sentence_in_the_code_gets_its_values():
    for call in calls("t"):
        given = [keyword.arg for keyword in call.keywords]
        if isinstance(call.args[0], ast.Constant) and None not in given:
            assert sorted(given) == placeholders(call.args[0].value)


def test_no_button_has_a_label_outside_the_catalogue():
    assert [call.args[0].value for call in calls("button") if isinstance(call.args[0], ast.Constant)] == []


@pytest.mark.parametrize(
    ("wishes", "language"), [(("nl", "en-US"), "nl"), ((None, "nl"), "nl"), (("en", "nl"), "en"), ((None, "fi"), "en")]
)
def test_a_setting_comes_before_discords_language_and_english_last(wishes, language):
    assert language_of(*wishes) == language


def test_dutch_has_its_own_plurals_dates_and_decimals():
    t = words("nl")
    assert [t.plural("{n} card left", "{n} cards left", n) for n in (1, 2)] == ["nog 1 kaart", "nog 2 kaarten"]
    assert t.date(date(2026, 3, 4), "MMMEd") == "wo 4 mrt"
    assert t.tenths(19.25) == "19,2"


async def test_a_player_who_picks_dutch_gets_it_at_once_and_everywhere(world):
    settings = await world.one.pick(await world.one.slash("settings"), "language", "nl")
    assert "Je instellingen" in text(settings)
    shown = await world.one.slash("play")
    assert "nog 38 kaarten" in spoken(shown)
    assert "Geef op" in buttons(shown)
    assert "iemand anders" not in text(await world.two.click(shown, "E4"))


def size(part):
    """Discord adds up a command's names, descriptions and values, each in its longest language."""
    texts = [[part.get(key, ""), *part.get(f"{key}_localizations", {}).values()] for key in ("name", "description")]
    own = sum(max(map(len, versions)) for versions in texts) + len(str(part.get("value", "")))
    return own + sum(map(size, [*part.get("options", []), *part.get("choices", [])]))


async def test_descriptions_are_translated_and_names_are_not(world):
    [synced] = [
        request.json for request in world.env.http_requests if request.path.endswith("/commands") and request.json
    ]
    assert " ".join(sorted(command["name"] for command in synced if command["type"] == 1)) == (
        "daily duel help hint history leaderboard place play privacy puzzle race review server settings stats "
        "together tutorial"
    )
    assert all("nl" in command["description_localizations"] for command in synced if command["name"] == "play")
    for command in synced:
        assert size(command) <= 8000
        assert all(len(name) <= 32 for name in command.get("name_localizations", {}).values())
        assert (command["integration_types"], command["contexts"]) == ([0, 1], [0, 1, 2])
        for described in [command, *command.get("options", [])]:
            assert all(0 < len(text) <= 100 for text in described.get("description_localizations", {}).values())
            # An entry in a member’s menu has no description, so its name is what is translated.
            assert bool(described.get("name_localizations")) == (described is command and command["type"] == 2)
        if OPENAPI:
            permissions = command["default_member_permissions"]
            check_schema(
                "ApplicationCommandUpdateRequest",
                command | {"default_member_permissions": permissions and int(permissions)},
            )


@pytest.mark.parametrize(
    ("seconds", "english", "dutch"),
    [
        (10, "10 seconds", "10 seconden"),
        (5400, "90 minutes", "90 minuten"),
        (3600, "1 hour", "1 uur"),
        (604_800, "7 days", "7 dagen"),
    ],
)
def test_a_duration_takes_the_largest_unit_that_says_it_exactly(seconds, english, dutch):
    assert [words(language).duration(timedelta(seconds=seconds)) for language in ("en", "nl")] == [english, dutch]
