"""Buttons in old messages must work for ever.

A line in `custom_ids` is a custom ID and the arguments that it holds. Add lines; never change or remove one.
"""

from pathlib import Path

import pytest

from bot.chat.screens.actions import Actions
from tests.bot.wired import WIRING

GAME = 9223372036854775807
RELEASED = [
    line.partition(" -> ")[::2] if " -> " in line else (line, "")
    for path in sorted((Path(__file__).parent / "custom_ids").glob("*.txt"))
    for line in path.read_text(encoding="utf-8").splitlines()
]


@pytest.mark.parametrize(("custom_id", "arguments"), RELEASED)
def test_a_released_custom_id_is_read_as_it_always_was(custom_id, arguments):
    assert ", ".join(map(str, WIRING.read_click(custom_id).arguments)) == arguments


def test_every_action_has_a_handler_and_is_on_a_list():
    declared = [action for actions in Actions.__subclasses__() for action in actions.__members__.values()]
    assert sorted({WIRING.read_click(custom_id).action for custom_id, _ in RELEASED}) == sorted(declared)


@pytest.mark.parametrize(
    "custom_id",
    [
        "",
        "1",
        "2:play",
        "1:dance",
        "1:play:1",
        "1:show",
        "1:show:",
        "1:show:-1",
        "1:show:1:2",
        f"1:show:{GAME + 1}",
        "1:show:٣",
        "1:place:7:3:Z9",
        "1:deck:gold",
        "1:switch:theme:1",
    ],
)
def test_any_other_custom_id_is_unknown(custom_id):
    with pytest.raises(ValueError):
        WIRING.read_click(custom_id)
