"""Buttons in old messages must work for ever. Add to this list; never change or remove a line."""

import inspect

import pytest

from bot.interaction.routing import read_click
from bot.screens.actions import Action

GAME = 9223372036854775807

RELEASED = {
    "1:play": "play_button()",
    "1:help": "rules()",
    f"1:show:{GAME}": f"show(game_id={GAME})",
    "1:place:7:3:E4": "place_button(game_id=7, revision=3, cell=E4)",
    "1:place!:7:3:E4": "place_previewed(game_id=7, revision=3, cell=E4)",
    "1:lose:7:3:E4": "place_and_lose(game_id=7, revision=3, cell=E4)",
    "1:resign:7:3": "resign_button(game_id=7, revision=3)",
    "1:resign!:7:3": "resign_sure(game_id=7, revision=3)",
    "1:again:7": "again(game_id=7)",
    "1:retry:7:3:8": "retry(game_id=7, moves=3, replacing=8)",
    "1:deal:8:a: b": "replace_practice(replacing=8, code=a: b)",
    "1:hint:7:3": "hint_button(game_id=7, revision=3)",
    "1:hint!:7:3:8": "hint_and_forfeit(game_id=7, revision=3, replacing=8)",
    "1:undo:7:3": "undo(game_id=7, revision=3)",
    "1:undo!:7:3:8": "undo_and_forfeit(game_id=7, revision=3, replacing=8)",
    "1:review:7:1": "review_button(game_id=7, in_place=True)",
    "1:step:7:0:3": "step(game_id=7, _control=0, index=3)",
    "1:replay:7:0": "replay(game_id=7, public=False)",
    "1:line:7": "best_line(game_id=7)",
    "1:daily": "todays()",
    "1:past:69:8": "of_day(day=69, replacing=8)",
    "1:share:7": "share(game_id=7)",
    "1:rank:5:daily:today:2": "page(owner=5, board=daily, period=today, number=2)",
    "1:rankboard:5:week:form": "pick_board(owner=5, period=week, board=form)",
    "1:rankperiod:5:best:all": "pick_period(owner=5, board=best, period=all)",
    "1:history:2": "history_page(number=2)",
    "1:open:7": "reopen(game_id=7)",
    "1:duel:6": "result(duel_id=6)",
    "1:accept:6": "accept(duel_id=6)",
    "1:calloff:6": "call_off(duel_id=6)",
    "1:duelplay:6": "play(duel_id=6)",
    "1:rematch:6": "rematch(duel_id=6)",
    "1:tutorial": "tutorial()",
    "1:lesson:2": "lesson(number=2)",
    "1:answer:2:C3": "answer(number=2, cell=C3)",
    "1:deck:town": "deck(theme=town)",
    "1:language:nl": "language(chosen=nl)",
    "1:switch:text_only:1": "switch(name=text_only, on=True)",
    "1:delete!": "delete_sure()",
    "1:keep": "keep()",
    "1:server": "panel()",
    "1:zone?": "zone_form()",
    "1:zonesearch": "search_zone()",
    "1:zone:Asia/Tokyo": "pick_zone(zone=Asia/Tokyo)",
    "1:time?": "time_form()",
    "1:time": "set_time()",
    "1:public": "public_channels()",
    "1:post": "post_channel()",
    "1:serverlanguage:auto": "language(chosen=auto)",
    "1:hide": "hide_player()",
    "1:unhide:5": "show_player(user_id=5)",
    "1:season": "season()",
    "1:season!:2": "season_sure(ending=2)",
}


@pytest.mark.parametrize(("custom_id", "call"), RELEASED.items())
def test_a_released_custom_id_reaches_its_handler(custom_id, call):
    coroutine = read_click(custom_id)[1](None)
    _, *arguments = inspect.getcoroutinelocals(coroutine).items()
    coroutine.close()
    assert f"{coroutine.__name__}({', '.join(f'{name}={value}' for name, value in arguments)})" == call


def test_every_action_is_on_the_list():
    assert {read_click(custom_id)[0] for custom_id in RELEASED} == set(Action)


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
        read_click(custom_id)
