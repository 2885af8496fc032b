import json
from functools import partial

import pytest

from bot.chat.screens.viewer import Viewer
from bot.core.actor import Actor
from bot.features.account.screens.settings import settings_screen
from bot.locales import words
from data.players import Preferences
from engine import Cell, Game, deal
from render import board_png
from render.emoji import FACES
from render.themes import Theme
from tests.bot.features.coaching.looking import posted, weight
from tests.bot.reading import alt_texts, buttons, menus, text
from tests.samples import played, shortest

START = Game.start(deal("foursquare"))
E4 = Cell.parse("E4")


async def switch_on(player, name):
    return await player.actor.click((await player.slash("settings")).response, custom_id=f"1:switch:{name}:1")


async def picture(shown):
    return await shown.response.attachments[0].read()


async def test_a_deck_is_previewed_and_holds_everywhere(world):
    settings = await world.one.slash("settings")
    before = await picture(settings)
    assert await picture(await world.one.pick(settings, "deck", "town")) != before
    assert "cards are restaurants" in text(await world.one.slash("settings"))
    in_dm = await world.one.actor.user.slash("play", deal="foursquare")
    assert await picture(in_dm) == board_png(START, theme=Theme.TOWN)


async def test_tap_to_preview_takes_two_taps_on_one_cell(world):
    await switch_on(world.one, "preview")
    shown = await world.one.click(await world.one.slash("play", deal="foursquare"), "C4")
    shown = await world.one.click(shown, "E4")
    assert "on E4 would flip D4" in text(shown)
    assert await picture(shown) == board_png(START, preview=E4)
    assert await picture(await world.one.click(shown, "E4")) == board_png(START.place(E4))


async def test_the_memory_aid_tells_only_what_was_seen(world):
    await switch_on(world.one, "memory_aid")
    shown = await world.one.click(await world.one.slash("play", deal="foursquare"), "E4")
    assert "D4: 4 face down; E4: 9." in alt_texts(shown)[0]
    assert "4× A, 4× 2, 4× 3, 3× 4, 3× 5, 4× 6, 4× 7, 4× 8, 3× 9, 4× 10" in alt_texts(shown)[0]
    assert await picture(shown) == board_png(START.place(E4), memory_aid=True)


async def test_private_by_default_gives_way_to_the_option(world):
    await switch_on(world.one, "private")
    assert (await world.one.slash("play")).ephemeral
    assert not (await world.one.slash("play", private=False)).ephemeral


async def test_text_only_plays_a_whole_game_with_no_picture(world, deals):
    record = shortest("too_many_down")
    deals.append(record["code"])
    await switch_on(world.one, "text_only")
    before = len(world.env.http_requests)
    *moves, last = played(record).moves
    shown = await world.one.play_through(await world.one.slash("play"), moves)
    game = played(record, -1)
    assert f"In hand: {game.hand.rank_name}, {game.cards_left} cards left, {len(game.board.down)} face" in text(shown)
    for cell, pile in game.board.items():
        assert f"{cell}: {pile.top.rank_name if pile.face_up else 'down'}" in text(shown)
    assert str(last) in text(shown).partition("Would lose:")[2]
    end = await world.one.play_through(shown, [last])
    assert "Moves: " in text(await world.one.click(end, "Watch replay"))
    await world.one.play_through(end, ["Review", "Find the better move", "Show the answer", "All moves"])
    for command in ("stats", "leaderboard", "help", "tutorial", "settings"):
        await world.one.slash(command)
    assert "attachment://" not in json.dumps([request.json for request in world.env.http_requests[before:]])


@pytest.mark.parametrize("text_only", [False, True])
def test_the_settings_are_light(text_only):
    preferences = Preferences(text_only=text_only, theme="contrast", named_buttons=True)
    words_shown, controls = weight(settings_screen(Viewer(words("en"), Actor(1, "One", 2, preferences=preferences))))
    assert words_shown <= 70
    assert controls <= 8


async def test_an_old_menu_sets_the_deck_and_the_cell_names_at_once(world):
    shown = await world.one.click(await posted(world, Town="1:deck+:town:1"), "Town")
    assert [option["label"] for option in menus(shown)["deck"]["options"] if option["default"]] == ["Town deck"]
    assert "Cell names: on" in buttons(shown)
    assert "Cell names: on" in buttons(await world.one.pick(shown, "deck", "contrast"))


async def test_buttons_show_cards_unless_names_are_chosen_or_needed(world):
    world.bot.card_buttons.emoji = {face: {"id": "1", "name": face.sign} for face in FACES}

    async def name_them(player):
        await player.click(await player.slash("settings"), "Cell names: off")

    for player, choose in [(world.one, name_them), (world.two, partial(switch_on, name="text_only"))]:
        board = await player.slash("play", deal="foursquare")
        assert (buttons(board)["D4"]["emoji"]["name"], buttons(board)["D4"].get("label")) == ("4", None)
        await choose(player)
        named = buttons(await player.click(board, "E4"))["D4"]
        assert (named.get("emoji"), named["label"]) == (None, "D4")


async def test_export_and_delete(world):
    board = await world.one.slash("daily")
    export = await world.one.slash("privacy export")
    assert export.ephemeral
    assert [game["kind"] for game in json.loads(await picture(export))["games"]] == ["daily"]
    assert "Your data is kept" in text(await world.one.click(await world.one.slash("privacy delete"), "Keep it"))
    deleted = await world.one.click(await world.one.slash("privacy delete"), "Delete")
    assert "I keep your Discord ID while a daily" in text(deleted)
    assert "no longer stored" in text(await world.one.click(board, "E4"))
    assert "already played" in text(await world.one.slash("daily"))


async def test_keep_it_does_not_claim_to_have_kept_what_another_question_deleted(world):
    await world.one.slash("daily")
    first, second = [await world.one.slash("privacy delete") for _ in range(2)]
    await world.one.click(first, "Delete")
    assert "cannot be undone" in text(await world.one.click(second, "Keep it"))


async def test_a_language_is_chosen_and_given_up(world):
    dutch = await world.one.pick(await world.one.slash("settings"), "language", "nl")
    assert words("nl")("## Your settings") in text(dutch)
    assert "Your settings" not in text(dutch)
    assert "Your settings" in text(await world.one.pick(dutch, "language", "auto"))
