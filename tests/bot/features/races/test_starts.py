"""How the start of a race is typed or picked."""

from dataclasses import replace

from bot.features.races.service.making import Making
from bot.features.races.service.sheet import RaceReason
from data import servers
from data.races import Repeat
from tests.bot.features.races.nights import EIGHT, POSTS, starts
from tests.bot.features.races.test_service import ADA, refused
from tests.bot.playing import admin
from tests.bot.reading import buttons, text, walk


async def test_a_start_is_read_in_the_servers_zone_and_one_with_two_readings_is_asked(world):
    assert "in UTC" in text((await world.two.slash("race", start="in 2 hours")).followups[0])
    server = await servers.get(world.database.reads, world.guild.id)
    await servers.put(world.database.writes, replace(server, zone="America/New_York"))
    offered = [choice["value"] for choice in await world.one.suggestions("race", "start", "friday 10:30")]
    assert offered == ["2026-03-13 10:30 America/New_York", "2026-03-13 22:30 America/New_York"]
    lobby = await world.one.slash("race", start=offered[0])
    assert starts(lobby, 3, 13, 14, 30)
    assert (list(buttons(lobby)), "racer" in text(lobby)) == (["Join", "Leave", "Call off"], False)

    asked = await world.one.slash("race", start="friday 8:30", rounds=2)
    assert list(buttons(asked)) == ["Fri 13 Mar · 08:30 EDT", "Fri 13 Mar · 20:30 EDT", "Another time"]
    lobby = await world.one.click(asked, "Fri 13 Mar · 20:30 EDT")
    assert (starts(lobby, 3, 14, 0, 30), lobby.ephemeral, "2 rounds" in text(lobby)) == (True, False, True)
    assert "already" in text(await world.one.click(asked, "Fri 13 Mar · 20:30 EDT"))
    assert "08:45" in buttons(await world.one.click(asked, "Another time"))


async def pick(player, shown, label):
    found = (part for part in walk(shown.response.components) if part["type"] == 3)
    [(menu, value)] = [(menu, each["value"]) for menu in found for each in menu["options"] if each["label"] == label]
    return await player.actor.select(shown.response, [value], custom_id=menu["custom_id"])


async def test_any_other_start_opens_a_picker(world):
    host = world.join("Host", admin=True)
    for typed in ("today 9am", "1 may 20:00"):
        assert "must start in the next 30 days" in text(await host.slash("race", start=typed))
    assert "Manage Server" in text(await world.one.slash("race", repeat="weekly"))
    picker = await host.slash("race", start="after dinner", repeat="weekly")
    assert list(buttons(picker)) == ["20:00", "20:15", "20:30", "20:45"]
    assert list(buttons(await pick(host, picker, "15:00"))) == ["15:15", "15:30", "15:45"]
    picker = await pick(host, await pick(host, picker, "Fri 13 Mar"), "09:00")
    lobby = await host.click(picker, "09:30")
    assert (starts(lobby, 3, 13, 9, 30), "Weekly race" in text(lobby)) == (True, True)
    assert "15:15" in buttons(await pick(host, picker, "Tue 10 Mar")), "an hour that has passed is not offered"


async def test_a_repeat_keeps_to_the_zone_that_its_start_named(services):
    start = (await services[Making].read_start(admin(), "8pm London", "en")).exact
    assert (await services[Making].make(admin(), POSTS, 1, 10, start, Repeat.DAILY))[0].zone == "Europe/London"


async def test_outside_a_server_a_set_time_gets_no_advice_about_servers(services):
    in_a_group = replace(ADA, server_id=None)
    assert await refused(services[Making].make(in_a_group, POSTS, 1, 10, EIGHT)) is RaceReason.TIME_NEEDS_SERVER
