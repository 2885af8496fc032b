from bot.chat import admission
from bot.chat.delivery import Delivery
from bot.chat.screens.refusals import refusal_screen
from bot.core.refusals import Reason, Refusal
from bot.locales import words
from tests.bot.features.admin.test_server import general_page
from tests.bot.reading import text


async def test_a_refusal_at_the_door_is_in_the_chosen_language_and_suggestions_queue_too(world, monkeypatch):
    await world.one.pick(await world.one.slash("settings"), "language", "nl")
    await world.one.slash("play")
    assert await world.one.suggestions("place", "cell", "")
    monkeypatch.setattr(admission, "MAX_WAITING_EACH", 0)
    assert "a lot of taps" in text(await world.two.slash("play"))
    assert "a lot of taps" not in (dutch := text(await world.one.slash("play")))
    assert "In de hand" not in dutch
    assert await world.one.suggestions("place", "cell", "") == []


async def test_a_suggestions_label_is_read_as_its_cell(world):
    await world.one.slash("play")
    assert "on E4" in text(await world.one.slash("place", cell="E4 ⚠️ loses the game"))


async def test_keeping_your_data_does_not_claim_what_another_question_deleted(world):
    await world.one.slash("play")
    first, second = await world.one.slash("privacy delete"), await world.one.slash("privacy delete")
    await world.one.click(first, "Delete")
    assert "No games or settings of yours are stored" in text(await world.one.click(second, "Keep it"))


async def test_a_form_that_comes_after_a_deferral_is_answered_with_a_note(world, monkeypatch):
    async def late(delivery, form):
        await delivery.defer()
        return await ask(delivery, form)

    ask, admin = Delivery.ask, world.join("Admin", admin=True)
    panel = await general_page(admin)
    monkeypatch.setattr(Delivery, "ask", late)
    [note] = (await admin.click(panel, "Time zone")).followups
    assert note.ephemeral
    assert text(note) == refusal_screen(words("en"), Refusal(Reason.BUSY)).text
