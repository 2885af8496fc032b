import ast
from datetime import date, timedelta
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from bot.locales import FOLDER, LANGUAGES, language_of, words
from scripts.messages import template
from tests.bot.limits import OPENAPI, check_schema
from tests.bot.reading import buttons, text


def placeholders(message):
    return sorted({name for _, name, _, _ in Formatter().parse(message) if name is not None})


def forms(value):
    return [value] if isinstance(value, str) else list(value)


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_translation_has_its_placeholders(language):
    with (FOLDER / f"{language}.po").open("rb") as source:
        catalogue = {message.id: message for message in read_po(source) if message.id}
    for english, message in catalogue.items():
        assert not message.fuzzy, english
        for number, translation in enumerate(forms(message.string)):
            if not translation:
                continue
            # A singular may leave its number out, if the English does.
            allowed = [forms(english)[-1], forms(english)[min(number, len(forms(english)) - 1)]]
            assert placeholders(translation) in map(placeholders, allowed), english
            assert translation.count("**") == forms(english)[-1].count("**"), english


def calls(name):
    for path in FOLDER.parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and name in (getattr(node.func, "id", 0), getattr(node.func, "attr", 0)):
                yield node


def test_every_sentence_in_the_code_is_in_the_catalogue_and_gets_its_values():
    known = {message.id for message in template()}
    for call in calls("t"):
        if isinstance(call.args[0], ast.Constant):
            assert call.args[0].value in known
            given = [keyword.arg for keyword in call.keywords]
            assert None in given or sorted(given) == placeholders(call.args[0].value)


def test_no_button_has_a_label_outside_the_catalogue():
    assert [call.args[0].value for call in calls("button") if isinstance(call.args[0], ast.Constant)] == []


@pytest.mark.parametrize(
    ("wishes", "language"), [(("nl", "en-US"), "nl"), ((None, "nl"), "nl"), (("en", "nl"), "en"), ((None, "ja"), "en")]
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
    assert "nog 38 kaarten" in text(shown)
    assert "Geef op" in buttons(shown)
    assert "iemand anders" not in text(await world.two.click(shown, "E4"))


async def test_descriptions_are_translated_and_names_are_not(world):
    [synced] = [
        request.json for request in world.env.http_requests if request.path.endswith("/commands") and request.json
    ]
    assert " ".join(sorted(command["name"] for command in synced)) == (
        "daily duel help hint history leaderboard place play privacy puzzle race review server settings stats "
        "together tutorial"
    )
    for command in synced:
        assert (command["integration_types"], command["contexts"]) == ([0, 1], [0, 1, 2])
        for described in [command, *command.get("options", [])]:
            assert 0 < len(described["description_localizations"]["nl"]) <= 100
            assert not described.get("name_localizations")
            assert all(choice["name_localizations"]["nl"] for choice in described.get("choices", []))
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
