import asyncio
from dataclasses import replace

import pytest

from bot.core import lifecycle
from bot.core.refusals import Refusal
from bot.core.turn import Notice, Question, Turn
from bot.features.play.service.assistance import Assistance
from bot.features.play.service.dealing import Dealing
from bot.features.play.service.playing import Playing
from data import games
from data.games import Kind, Result
from engine import Cell
from tests.bot.playing import actor, play, seen

E4, C4 = Cell.parse("E4"), Cell.parse("C4")


async def test_overlapping_clicks_place_one_card(services):
    turn = await services[Dealing].play(actor())
    results = await asyncio.gather(*(services[Playing].place(actor(), turn, cell) for cell in [E4, C4] * 5))
    assert [result.notice for result in results].count(None) == 1
    assert {len(result.record.moves) for result in results} == {1}


async def test_overlapping_starts_give_one_game(services):
    turns = await asyncio.gather(*(services[Dealing].play(actor()) for _ in range(8)))
    assert len({turn.record.id for turn in turns}) == 1


async def test_a_move_and_a_resignation_at_once_do_not_both_count(services):
    turn = await services[Dealing].play(actor())
    await asyncio.gather(services[Playing].place(actor(), turn, E4), services[Playing].resign(actor(), turn, sure=True))
    stored = await games.get(services.database.reads, turn.record.id)
    assert (stored.moves, stored.result) in [((E4,), None), ((), Result.RESIGNED)]


async def test_typed_commands_follow_the_game_last_clicked(services):
    free = await services[Dealing].play(actor())
    await services[Dealing].practise(actor(), "other", None)
    assert (await services[Playing].current(actor())).record.kind is Kind.PRACTICE
    await services[Playing].clicked(actor(), free.record.id, 0)
    assert (await services[Playing].current(actor())).record.kind is Kind.FREE
    assert (await services[Dealing].play(actor())).record.kind is Kind.FREE


async def test_typing_after_a_game_ends_shows_the_other_game_before_it_places(services):
    await services[Dealing].play(actor())
    await services[Playing].resign(actor(), await services[Dealing].practise(actor(), "other", None), sure=True)
    turn = await services[Playing].place(actor(), await services[Playing].current(actor()), E4)
    assert (turn.notice, turn.record.moves) == (Notice.UNSEEN, ())


async def test_a_last_screen_that_was_lost_comes_back_once(services):
    opening = seen(services, actor(), await services[Dealing].play(actor()))
    await services[Playing].resign(actor(), opening, sure=True)
    assert seen(services, actor(), await services[Playing].current(actor())).record.result is Result.RESIGNED
    with pytest.raises(Refusal, match="NO_GAME"):
        await services[Playing].current(actor())


async def test_a_revision_grows_on_undo_so_an_old_button_stays_dead(services):
    start = await services[Dealing].practise(actor(), "foursquare", None)
    undone = await services[Assistance].undo(actor(), await play(services, actor(), start, [E4]))
    assert (undone.record.moves, undone.record.revision) == ((), 2)
    assert (await services[Playing].clicked(actor(), start.record.id, 0)).notice is Notice.OUTDATED


async def test_a_forfeit_never_takes_a_practice_game_that_the_player_was_not_asked_about(services):
    free = await play(services, actor(), await services[Dealing].play(actor()), [E4])
    practice = await services[Dealing].practise(actor(), "other", None)
    asked = await services[Assistance].undo(actor(), free, 0)
    assert (asked.question, asked.other_game.id) == (Question.FORFEIT_FOR_UNDO, practice.record.id)
    overtaken = replace(free, record=replace(free.record, revision=0))
    assert (await services[Assistance].undo(actor(), overtaken, practice.record.id)).notice is Notice.OUTDATED
    assert len(await games.casual(services.database.reads, 1, 100)) == 2


async def test_a_game_that_others_play_too_has_no_hint_and_no_undo(services):
    record = lifecycle.new_game(actor(), Kind.DAILY, "any", services.clock(), moves=(E4,))
    turn = Turn(record, record.replay())
    with pytest.raises(Refusal, match="NO_HELP"):
        await services[Assistance].hint(actor(), turn, None, 0)
    with pytest.raises(Refusal, match="NO_HELP"):
        await services[Assistance].undo(actor(), turn, 0)


async def test_a_game_cannot_be_retried_from_its_own_end(services):
    turn = await play(services, actor(), await services[Dealing].play(actor()), [E4, C4])
    record = (await services[Playing].resign(actor(), turn, sure=True)).record
    with pytest.raises(Refusal, match="UNKNOWN_BUTTON"):
        await services[Dealing].retry(actor(), record, 2)
    assert (await services[Dealing].retry(actor(), record, 1)).record.moves == (E4,)


async def test_an_old_games_last_screen_takes_the_typed_move_away(services):
    old = await services[Playing].resign(actor(), await services[Dealing].play(actor()), sure=True)
    seen(services, actor(), await services[Dealing].play(actor()))
    seen(services, actor(), await services[Playing].clicked(actor(), old.record.id))
    turn = await services[Playing].place(actor(), await services[Playing].current(actor()), E4)
    assert (turn.notice, turn.record.result, turn.record.moves) == (Notice.UNSEEN, None, ())
