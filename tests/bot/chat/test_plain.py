import pytest

from bot.chat.screens.plain import label, plain, verbatim

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë", "Zoë"),
        ("**a**_b_||c||", r"\*\*a\*\*\_b\_\|\|c\|\|"),
        ("@here <@1>", "@\u200bhere \\<\u200b@\u200b1\\>"),
        ("[a](http://b.c)", "\\[a\\]\\(http:\u200b//b.\u200bc\\)"),
        ("a\n# b\u202e", r"a \# b"),
        ("שלום", "\u2068שלום\u2069"),
        ("e" + "\u0301" * 40, "e" + "\u0301" * 3),
        ("x" * 40, "x" * 31 + "…"),
        ("x" * 30 + "🇳🇱🇧🇪", "x" * 30 + "…"),
        ("x" * 29 + "🇳🇱🇧🇪", "x" * 29 + "🇳🇱…"),
        ("x" * 28 + "👩\u200d👩\u200d👧!", "x" * 28 + "…"),
        ("x" * 30 + "👍🏽!", "x" * 30 + "…"),
        ("x" * 30 + "e\u0301!", "x" * 30 + "…"),
        (SCOTLAND, SCOTLAND),
        ("a" + SCOTLAND[1:], "a"),
        ("\u200b", "?"),
        ("\u3164", "?"),
        ("\u2800\u2800 \uffa0", "?"),
        ("\u115f\u1160\u200d\ufe0f\u034f", "?"),
        ("\u2800" * 40 + "a", "?"),
        ("\u2801", "\u2801"),
    ],
)
def test_a_name_stays_text(name, shown):
    assert plain(name) == shown


def test_a_code_can_be_copied_and_cannot_leave_its_span():
    assert verbatim("a_b @c") == "`a_b @c`"
    assert verbatim("`*a*`") == r"\`\*a\*\`"
    assert verbatim("/play") == "/play"
    assert label("*a*") == "*a*"
