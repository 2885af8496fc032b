"""What happens to a screen on its way to Discord."""

import discord
import pytest

from bot.chat.card_buttons import CardButtons
from bot.chat.presenter import Presenter
from bot.chat.screens.parts import Attachment, Picture, Screen, button, row, section
from bot.chat.screens.plain import plain, verbatim
from bot.hosting.command_sync import ids_by_name
from tests.bot.chat.test_outbox import refusal

COMMANDS = [
    {"name": "play", "id": "1", "type": 1, "options": [{"name": "deal", "type": 3}]},
    {"name": "privacy", "id": "2", "type": 1, "options": [{"name": "export", "type": 1}]},
    {"name": "duel", "id": "3", "type": 2},
]


async def sent(screen, refused_with=None):
    async def request(shown):
        if refused_with and shown.files:
            raise refusal(403, refused_with)
        return shown.text

    presenter = Presenter(CardButtons())
    presenter.command_ids = ids_by_name(COMMANDS)
    return await presenter.send(screen, request)


async def test_only_a_whole_slash_command_becomes_a_mention():
    text = await sent(Screen(["`/play` `/privacy export` `/privacy` `/play deal:` `/duel`"]))
    assert text == "</play:1> </privacy export:2> `/privacy` `/play deal:` `/duel`"


@pytest.mark.parametrize("text", [plain("`/play`"), verbatim("/play"), verbatim(" /play"), "`/play`".ljust(3999, "x")])
async def test_a_players_text_and_a_full_message_stay_as_they_are(text):
    assert await sent(Screen([text])) == text


@pytest.mark.parametrize("code", [400001, 50013])
async def test_a_refused_picture_becomes_its_words(code):
    pictures = [Picture("a.png", b"", "A chart"), Picture("b.png", b"", "A board", text="Row 4")]
    assert await sent(Screen(pictures), code) == "A chart\nRow 4"


@pytest.mark.parametrize(("file", "code"), [(Attachment("a.csv", b""), 400001), (Picture("a.png", b"", "A"), 10008)])
async def test_other_refusals_are_raised(file, code):
    with pytest.raises(discord.HTTPException):
        await sent(Screen([file]), code)


def test_an_announcement_keeps_every_ping_or_is_not_made():
    def round_for(count, filler=""):
        users, play = tuple(range(10**18, 10**18 + count)), button("Play", "1:play")
        return Screen([section("### Round 1", play), filler, " ".join(f"<@{user}>" for user in users)], pings=users)

    ordinary = round_for(1, "x" * 2000).as_ordinary()
    assert list(ordinary.parts) == [f"Round 1\n<@{10**18}>", row(button("Play", "1:play"))]
    assert [round_for(count).needs_announcing for count in (0, 80, 100)] == [False, True, False]
