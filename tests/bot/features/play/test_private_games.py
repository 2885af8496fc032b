"""Privacy is the player's choice alone, and a private position never reaches the channel."""

from bot.chat.context import Context
from bot.core.actor import Actor
from bot.core.preferences import PlayerSettings
from engine import Game, deal
from render import board_png
from tests.bot.reading import menus, text
from tests.samples import played, shortest

LOST = shortest("too_many_down")


async def prefer_private(world):
    await world.services[PlayerSettings].change(Actor(world.one.id, "One", 0), private=True)


async def test_every_way_to_a_new_game_follows_the_setting(world):
    one = world.one
    end = await one.play_through(await one.slash("play", deal=LOST["code"]), played(LOST).moves)
    await prefer_private(world)
    for label in ("Undo", "Retry as practice", "Free game"):
        assert (await one.click(end, label)).ephemeral, label
        assert (await one.slash("play")).ephemeral, label
        await one.resign()


async def test_replace_starts_the_game_that_was_asked_for_and_leaves_the_other_as_it_was(world):
    one, code = world.one, "🂡" * 64
    await one.slash("play", deal="first")
    asked = await one.slash("play", deal=code, private=True)
    assert asked.ephemeral
    assert not (await one.slash("play")).ephemeral
    shown = await one.click(asked, "Replace")
    assert await (shown.followups or [shown.response])[-1].attachments[0].read() == board_png(Game.start(deal(code)))
    assert (await one.slash("play")).ephemeral
    asked = await one.slash("play", deal="third", private=False)
    assert asked.ephemeral, "it shows the private game"
    await one.click(asked, "Replace")
    assert not (await one.slash("play")).ephemeral


async def test_a_tap_on_an_old_public_board_keeps_a_private_game_private(world):
    one = world.one
    public = await one.slash("play", deal="foursquare")
    before = text(public)
    await one.play_through(await one.slash("play", private=True), ["E4", "C4"])
    for label in ("D3", "Hint", "Leave"):
        assert (await one.click(public, label)).ephemeral
    assert text(public) == before
    assert (await one.slash("play")).ephemeral


async def test_a_public_game_stays_public_however_it_was_shown(world, monkeypatch):
    one = world.one
    await one.slash("play", private=True)
    await one.slash("place", cell="E4")
    await one.resign()
    await one.slash("play")
    history = await one.slash("history")
    await one.click(await one.pick(history, "open", menus(history)["open"]["options"][-1]["value"]), "Play again")
    assert not (await one.slash("play")).ephemeral

    await one.slash("play", deal="foursquare")
    step = await one.click(await one.click(await one.slash("review"), "All moves"), "Step through")
    await one.click(await one.click(await one.click(step, "Play from here"), "Keep playing"), "E4")
    assert not (await one.slash("play")).ephemeral

    async def defer_first(ctx):
        await ctx.delivery.defer()

    with monkeypatch.context() as patch:
        patch.setattr(Context, "why_not_public", defer_first)
        slow = await one.slash("place", cell="C4")
    assert slow.response.ephemeral
    await one.click(slow, "D4")
    assert not (await one.slash("play")).ephemeral
