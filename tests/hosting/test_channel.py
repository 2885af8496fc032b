"""`foursquare doctor --channel`."""

import json
from pathlib import Path

import pytest
from aiohttp import web
from discord.http import Route

from bot.cli import _channel
from bot.core.workers import Workers
from tests.loopback import POST
from tests.loopback.wire import error

CHANNEL = 123456789012345678


@pytest.fixture(autouse=True)
def api_address(monkeypatch):
    """The doctor points discord.py at the loopback, which must not outlast the test."""
    monkeypatch.setattr(Route, "BASE", Route.BASE)


def screens(report: str) -> list[str]:
    return [line for line in report.splitlines() if line.split()[1] == "screens"]


async def test_each_kind_of_screen_is_posted_edited_and_deleted_and_a_refusal_is_named(
    foursquare, discord, monkeypatch
):
    check = discord.emoji.check

    def refuse_gifs(message):
        check(message)
        if "replay.gif" in json.dumps(message):
            wanted = error(400, 50035)
            refusal = web.HTTPBadRequest(text=wanted.text)
            refusal.headers.update(wanted.headers)
            raise refusal

    monkeypatch.setattr(discord.emoji, "check", refuse_gifs)
    code, report = await foursquare("doctor", "--channel", CHANNEL)
    (fault,) = [line for line in report.splitlines() if line.startswith("FAULT")]
    assert code == 1
    assert "A replay: Discord would not post it (400 Bad Request (error code: 50035): Error 50035)" in fault
    assert "Not tested, since they need a person" in screens(report)[-1]

    posts = discord.posts
    assert len(posts) == report.count("posted, edited and deleted") > 25
    assert [post.id for post in posts] == [edit.id for _, edit in discord.edits] == sorted(discord.deleted)
    assert {post.channel_id for post in posts} == {CHANNEL}
    assert all(post.body["allowed_mentions"] == {"parse": []} and not post.private for post in posts)
    parts = [part for post in posts for part in post.components()]
    # Rows, buttons, three kinds of menu and the roles', text, pictures, files and frames.
    assert {part.get("type") for part in parts} >= {1, 2, 3, 5, 6, 8, 10, 12, 13, 17}
    assert any(part.get("emoji", {}).get("id") for part in parts)
    assert {name for post in posts for name in post.files} >= {"board.png", "review.png", "podium.png", "puzzle.png"}
    assert (discord.portal.command_syncs, discord.gateway.identifies, discord.emoji.uploads) == (0, 0, [])
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    ("route", "status", "code", "advice", "left"),
    [
        (POST, 404, 10003, "Check the channel's ID", 0),
        ("PATCH /channels/", 403, 50013, "would not edit it", 0),
        ("DELETE /channels/", 403, 50001, "would not delete it", 1),
    ],
)
async def test_a_channel_that_takes_no_plain_text_gets_one_line(
    foursquare, discord, monkeypatch, route, status, code, advice, left
):
    async def no_job(*_, **__):
        pass

    monkeypatch.setattr(Workers, "run", no_job)
    discord.fail(route, status, code=code)
    (line,) = screens((await foursquare("doctor", "--channel", CHANNEL))[1])
    assert line.startswith("FAULT")
    assert advice in line
    assert len(discord.messages) == left


@pytest.mark.parametrize(
    "form", ["{}", "<#{}>", "https://discord.com/channels/42/{}", "https://discord.com/channels/42/{}/7"]
)
def test_a_channel_is_named_as_discord_copies_it(form):
    assert _channel(form.format(CHANNEL)) == CHANNEL
