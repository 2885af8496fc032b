import io
import re
from dataclasses import replace

import pytest
from PIL import Image

from bot.chat.screens import viewer
from bot.core import lifecycle
from bot.hosting.checks.dry_run import dry_run
from data import games
from engine import Game, deal
from render import board_png
from tests.bot.reading import alt_texts, buttons, enabled, spoken, text
from tests.samples import played, shortest


@pytest.mark.parametrize(
    ("outcome", "words"),
    [
        ("won", "All 16 piles are face up"),
        ("too_many_down", "four is the limit"),
        ("stock_empty", "The stock ran out"),
        ("stuck", "Stuck: wherever it goes"),
    ],
)
async def test_a_whole_game_is_one_message(world, deals, outcome, words):
    record = shortest(outcome)
    game = played(record)
    deals.append(record["code"])
    opening = await world.one.slash("play")
    assert record["code"] not in text(opening)
    end = await world.one.play_through(opening, game.moves)
    assert [message.id for message in world.channel.history()] == [opening.response.id]
    assert words in text(end)
    assert f"score {game.score or 0}" in text(end)
    assert f"`{record['code']}`" in text(end)
    assert game.stuck_card is None or f"goes, {game.stuck_card.rank_name}" in text(end)
    assert enabled(end) == ["Play again", "Review", "Retry as practice", "Watch replay"]
    assert ("Tap **Review**" in text(end)) == (outcome != "won")
    assert await end.response.attachments[0].read() == board_png(game)


async def test_the_board_says_whose_it_is_and_enables_only_legal_cells(world, deals):
    deals.append("foursquare")
    shown = await world.one.slash("play")
    assert not shown.ephemeral
    assert "**One** · Free game\n" in text(shown)
    assert "In hand: **9♥\ufe0e** · best possible **24**" in text(shown)
    cells = [label for label in buttons(shown) if len(label) == 2]
    assert cells == [letter + number for number in "345" for letter in "CDE"]
    assert [label for label in enabled(shown) if label in cells] == ["D3", "C4", "D4", "E4", "D5"]
    assert "D4: 4" in alt_texts(shown)[0]


async def test_undo_takes_the_place_of_the_tutorial_so_that_the_tools_fit_one_row(world):
    shown = await world.one.slash("play")
    assert list(buttons(shown))[-3:] == ["Hint", "Tutorial", "Resign"]
    assert list(buttons(await world.one.click(shown, "E4")))[-3:] == ["Hint", "Undo", "Resign"]


async def test_a_click_is_one_request_and_says_what_it_flipped(world, deals):
    deals.append("foursquare")
    shown = await world.one.slash("play")
    before = len(world.env.http_requests)
    shown = await world.one.click(shown, "E4")
    assert len(world.env.http_requests) == before + 1
    assert "on E4 flipped D4. Highest in its row." in text(shown)


async def test_a_losing_cell_is_marked_and_asks_first(world, deals):
    record = shortest("too_many_down")
    *moves, last = played(record).moves
    deals.append(record["code"])
    shown = await world.one.play_through(await world.one.slash("play"), moves)
    assert buttons(shown)[str(last)]["style"] == 4
    assert {"name": f"{last} ⚠️ loses the game", "value": str(last)} in await world.one.suggestions("place", "cell", "")
    before = text(shown)
    for _ in range(2):
        shown = await world.one.click(shown, str(last))
        assert f"{last} loses the game" in text(shown)
        assert " flipped " not in text(shown), "a phone has no room for the last move too"
    assert text(await world.one.click(shown, "Keep playing")) == before
    assert "Place and lose" in buttons(await world.one.slash("place", cell=str(last)))


async def test_typing_places_a_card_and_keeps_the_games_privacy(world, deals):
    deals.append("foursquare")
    await world.one.slash("play", private=True)
    assert [choice["value"] for choice in await world.one.suggestions("place", "cell", " d")] == ["D3", "D4", "D5"]
    shown = await world.one.slash("place", cell="４ｅ")
    assert shown.ephemeral
    assert "on E4 flipped" in text(shown)


async def test_each_bad_cell_gets_its_own_private_message_and_changes_nothing(world):
    shown = await world.one.slash("play", deal="foursquare")
    shown = await world.one.play_through(shown, ["D4", "D4", "D4", "E4"])
    for cell, words in [("**Z9", "can’t read `**Z9`"), ("C3", "touches no pile"), ("A4", "four rows"), ("d4", "full")]:
        refused = await world.one.slash("place", cell=cell)
        assert refused.ephemeral
        assert words in text(refused)
    assert text(await world.one.slash("play")) == text(shown)


async def test_no_cell_is_suggested_while_a_lesson_is_before_the_player(world):
    board = await world.one.slash("play")
    await world.one.slash("tutorial")
    assert await world.one.suggestions("place", "cell", "") == []
    await world.one.click(board, "E4")
    assert await world.one.suggestions("place", "cell", "")


async def test_typing_without_a_game_says_how_to_start(world):
    shown = await world.one.slash("place", cell="E4")
    assert shown.ephemeral
    assert "/play" in text(shown)


async def test_an_outdated_message_places_nothing_and_shows_the_true_board(world):
    old = await world.one.slash("play")
    await world.one.slash("place", cell="E4")
    shown = await world.one.click(old, "C4")
    assert "older board" in text(shown)
    assert "37 cards left" in spoken(shown)


async def test_someone_elses_click_gets_a_private_note(world):
    shown = await world.one.slash("play")
    note = await world.two.click(shown, "E4")
    assert note.ephemeral
    assert "someone else’s" in text(note)
    assert "38 cards left" in spoken(shown)
    assert "**Two**" in text(await world.two.click(note, "Free game"))


async def test_buttons_work_after_a_restart(world):
    shown = await world.one.slash("play")
    await world.restart()
    world.clock.advance(days=400)
    assert "37 cards left" in spoken(await world.one.click(shown, "E4"))


async def test_resigning_asks_first_and_play_again_leaves_the_result_standing(world):
    asked = await world.one.click(await world.one.slash("play"), "Resign")
    assert "Resign this game?" in text(asked)
    assert "38 cards left" in spoken(await world.one.slash("play"))
    end = await world.one.click(asked, "Resign")
    again = await world.one.click(end, "Play again")
    assert "Resigned" in text(end)
    assert "38 cards left" in spoken(again)


async def test_practice_runs_beside_a_free_game_and_is_replaced_only_on_request(world):
    await world.one.click(await world.one.slash("play"), "E4")
    first = text(await world.one.slash("play", deal="First"))
    assert "· Practice\n" in first
    assert text(await world.one.slash("play")) == first
    asked = await world.one.slash("play", deal="a:b")
    assert "Replace this practice game?" in text(asked)
    assert text(await world.one.slash("play")) == first
    shown = await world.one.click(asked, "Replace")
    assert await shown.response.attachments[0].read() == board_png(Game.start(deal("a:b")))
    await world.one.click(await world.one.click(shown, "Leave"), "Leave")
    assert "37 cards left" in spoken(await world.one.slash("play"))


async def test_a_free_game_button_starts_a_free_game_although_practice_was_shown_last(world):
    others = await world.two.slash("play")
    await world.one.slash("play", deal="first")
    assert "**One** · Free game" in text(await world.one.click(await world.one.click(others, "E4"), "Free game"))


async def test_a_click_does_not_work_out_who_can_read_the_channel(world, monkeypatch):
    shown = await world.one.slash("play")
    monkeypatch.delattr("bot.chat.context.players_can_read")
    assert "37 cards left" in spoken(await world.one.click(shown, "E4"))


async def test_play_again_on_an_old_dailys_message_starts_no_free_game():
    async with dry_run(1, 2) as run:
        services, at = run.bot.services, run.context().actor
        record = replace(lifecycle.new_game(at, games.Kind.DAILY, "any", run.now), day=1)
        await games.add(services.database.writes, lifecycle.ended(record, games.Result.RESIGNED, run.now))
        assert "one attempt" in (await run.click(f"1:again:{record.id}")).text
        assert not await games.casual(services.database.reads, at.user_id, at.venue_id)


async def test_a_dm_has_its_own_game(world):
    await world.one.click(await world.one.slash("play"), "E4")
    assert "38 cards left" in spoken(await world.one.actor.user.slash("play"))


async def test_a_sealed_or_impossible_code_is_refused(world, deals):
    deals.append("secret")
    await world.one.slash("play")
    assert "stays secret" in text(await world.two.slash("play", deal="SECRET"))
    assert "1 to 64" in text(await world.two.slash("play", deal="x" * 65))


async def test_a_board_that_failed_is_owned_up_to_and_typing_then_places_nothing(world, monkeypatch, errors):
    shown = await world.one.slash("play")
    with monkeypatch.context() as patch:
        patch.setattr(viewer, "board_png", lambda *_, **__: 1 / 0)
        sorry = await world.one.click(shown, "E4")
    assert sorry.ephemeral
    assert "Your game is saved" in text(sorry)
    assert errors.pop().exc_info[0] is ZeroDivisionError
    shown = await world.one.slash("place", cell="E4")
    assert "had not seen this board" in text(shown)
    assert "37 cards left" in spoken(shown)
    assert "36 cards left" in spoken(await world.one.slash("place", cell="E4"))


async def test_a_storage_fault_gets_a_private_answer_and_one_log_entry(world, monkeypatch, errors):
    shown = await world.one.slash("play")
    with monkeypatch.context() as patch:
        patch.setattr(games, "save", lambda *_: 1 / 0)
        sorry = await world.one.click(shown, "E4")
    assert sorry.ephemeral
    assert "went wrong" in text(sorry)
    assert errors.pop().exc_info[0] is ZeroDivisionError
    assert "37 cards left" in spoken(await world.one.click(shown, "E4"))


async def test_no_view_stays_in_memory(world):
    await world.one.click(await world.one.slash("play", private=True), "E4")
    store = world.bot._connection._view_store
    assert (store._views, store._synced_message_views) == ({}, {})


async def test_help_has_an_example_and_credits_the_designer(world):
    shown = await world.one.slash("help")
    assert shown.ephemeral
    assert "Wil Su" in text(shown)
    assert "on C5 would flip D5, E5, C3, C4. Highest in its row. Lowest in its column." in text(shown)
    [example] = shown.response.attachments
    assert Image.open(io.BytesIO(await example.read())).height < 300, "the help must fit a phone's screen"
    assert all(words in text(shown) for words in ("no safe move", "Ace is low"))
    assert re.search(r"/place\S* Place the card in your hand", text(await world.one.click(shown, "Commands")))
    assert "/server" not in text(shown)
    assert "/server" in text(await world.join("Admin", admin=True).slash("help"))


async def test_boards_explain_the_game_until_their_player_has_won_one(world, deals):
    told = ("Fill a 4×4 grid", "Blue: new pile. Grey: stack. Red: you lose", "Start a pile whenever it is safe")
    shown = await world.one.slash("daily")
    for cell, line in zip(("E4", "D4", "E4"), (0, 1, 1), strict=True):
        assert [words for words in told if words in text(shown)] == [told[line]], "a phone has room for one"
        shown = await world.one.click(shown, cell)
    assert told[2] in text(shown)
    assert told[2] not in text(await world.one.click(shown, "D5")), "the player has just started one"
    shown = await world.one.slash("play")
    assert [words in text(shown) for words in told] == [True, True, False]
    await world.one.resign()
    deals.append(shortest("won")["code"])
    shown = await world.one.slash("play")
    assert told[0] in text(shown), "a loss ends nothing"
    await world.one.play_through(shown, played(shortest("won")).moves)
    daily = await world.one.slash("daily")
    for shown in (daily, await world.one.click(daily, "D4"), await world.one.slash("play")):
        assert not any(words in text(shown) for words in (*told, "in its row"))
        assert "Tutorial" not in buttons(shown)
    assert told[0] in text(await world.two.slash("play"))
    world.clock.advance(days=1)
    assert "one attempt" in text(await world.one.slash("daily")), "a free game has not taught that"


async def test_a_newcomer_who_stacks_is_told_to_start_piles_although_a_cell_is_red(world):
    cells = "D5 E4 F4 D3 G4 D6 G4 E6 E3 F6 F3 E5 G5 G5 D6"
    shown = await world.one.play_through(await world.one.slash("play", deal="q64"), cells.split())
    assert buttons(shown)["G3"]["style"] == 4
    assert "Start a pile whenever it is safe" in text(shown)
    assert "Red: you lose" in text(await world.one.click(shown, "F5"))


async def test_a_click_takes_no_query_of_its_own_for_the_players_experience(world, monkeypatch):
    shown = await world.one.slash("play")
    monkeypatch.delattr(games, "experience")
    assert "Blue: new pile" in text(await world.one.click(shown, "E4"))


async def test_a_typed_code_is_never_repeated_in_public(world):
    end = await world.one.click(await world.one.slash("play", deal="rude words"), "E4")
    await world.one.slash("play", deal="rude too")
    end = await world.one.click(await world.one.click(end, "Leave"), "Leave")
    await world.one.click(await world.one.click(end, "Watch replay"), "Post in the channel")
    assert len(world.posts()) == 3
    assert not [request for request in world.env.http_requests if "rude" in str(request.json)]
    await world.one.slash("play", deal="rude words", private=True)
    assert "Deal code `rude words`" in text(await world.one.resign())


async def test_practice_leads_back_to_the_free_game_and_a_forfeit_on_to_its_copy(world, deals):
    deals.append("foursquare")
    old = await world.one.click(await world.one.slash("play"), "E4")
    await world.one.slash("play", deal="first")
    practice = await world.one.slash("play")
    for label in ("E4", "Undo", "C4"):
        practice = await world.one.click(practice, label)
        assert "Back to your free game" in buttons(practice)
    free = await world.one.click(practice, "Back to your free game")
    assert "Free game\n" in text(free)
    assert "37 cards left" in spoken(free)
    asked = await world.one.click(free, "Undo")
    assert "That ends your other practice game." in text(asked)
    await world.one.click(asked, "Undo the move")
    forfeited = await world.one.click(old, "D3")
    assert "Counted as a loss" in text(forfeited)
    copy = await world.one.click(forfeited, "Continue as practice")
    assert "· Practice\n" in text(copy)
    assert "Back to your free game" not in buttons(copy)
