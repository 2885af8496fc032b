"""Writes the dump that a new migration needs: a database of the current format, with every kind of game in progress.

The bot makes it by playing in SimCord. `tests/data/test_formats.py` migrates every dump and finishes its games, so each
deal here is one of the recorded wins. When you add a table, add a step to `play` that puts a row in it.
"""

import asyncio
import sqlite3
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from unittest import mock

import simcord

from bot.core import codes
from bot.core.erasure import Erasure
from bot.core.preferences import PlayerSettings
from bot.features.admin.service.admin import Admin
from bot.features.admin.service.doubts import Doubts
from bot.features.daily.service import Dailies
from bot.features.play.service.dealing import Dealing
from bot.features.races.service.races import Races
from bot.features.races.service.racing import Racing
from bot.features.reminders.service import Reminders
from data import facts, tutorials
from data.upkeep.checkup import formats
from engine import Cell
from tests.bot import playing
from tests.bot.conftest import DAY, Clock, World, daily_game, stock_dailies
from tests.bot.posting import actor_of, post_here, wait
from tests.samples import WINS, played

FORMATS = Path(__file__).parents[1] / "tests/data/formats"
_DAILIES = range(DAY - 3, DAY + 5)
_WINS = [win for number, win in enumerate(WINS) if all(number != day % len(WINS) for day in _DAILIES)]


async def play(world: World, deals: list[str]) -> None:
    """`deals` holds the codes that are dealt next."""
    services, players = world.services, (world.one, world.two, world.join("Three"), world.join("Four"))
    one, two, three, four = (actor_of(world, player) for player in players)
    admin, wins = replace(one, manages_server=True), iter(_WINS)

    def deal_next() -> list[str]:
        """Choose the next deal, and return the cells that win it."""
        deals[:] = [(win := next(wins))["code"]]
        return [str(cell) for cell in played(win).moves]

    # Yesterday's results, of which one is struck, and today's table.
    world.clock.advance(days=-1)
    await post_here(world)
    await services[Admin].set_zone(admin, "Europe/London")
    struck = [await playing.win_daily(services, player) for player in (one, two, three)][-1]
    await services[Doubts].strike(admin, struck.record.id, True)
    await services[Admin].end_season(admin, 1)
    await wait(world, days=1)
    for player in (one, three, four):
        await playing.win_daily(services, player)
    await playing.play(services, two, await services[Dailies].open(two), daily_game(DAY).moves[:3])
    await services[Admin].set_hidden(admin, three.user_id, three.name, True)
    await services[Erasure].delete(four.user_id)

    cells = deal_next()
    await world.one.play_through(await world.one.slash("play"), cells[:3])
    practised = next(wins)
    turn = await services[Dealing].practise(two, practised["code"])
    await playing.play(services, two, turn, played(practised).moves[:3])

    cells = deal_next()
    challenge = await world.one.slash("duel", opponent=world.two.actor)
    [board] = (await world.two.click(challenge, "Accept")).followups
    await world.two.play_through(board, cells[:3])
    await world.one.slash("duel")

    cells = deal_next()
    await world.one.slash("race", rounds=2, minutes=600)
    [race] = await services[Races].joined(one)
    await services[Racing].join(two, race.id)
    await services[Racing].start(one, race.id)
    await wait(world)
    for racer in (one, two):
        await playing.play(services, racer, await services[Racing].play(racer, race.id), map(Cell.parse, cells[:2]))

    cells = deal_next()
    await world.one.click(await world.one.slash("together"), cells[0])

    for command in ("puzzle", "review", "stats"):
        await world.one.slash(command)
    await world.two.slash("play", deal="another practice")
    await tutorials.finish(world.database.writes, two.user_id)
    await services[PlayerSettings].change(one, theme="town")
    await services[Reminders].set_hour(two, "en", 20)
    await wait(world, seconds=5)


async def dump() -> str:
    deals: list[str] = []
    with tempfile.TemporaryDirectory() as folder, mock.patch.object(codes, "fresh_code", deals.pop):
        world = World(str(Path(folder, "foursquare.db")), Clock())
        world.env = simcord.Env(await world.new_bot(), settle_timeout=120)
        await world.env.start()
        try:
            await facts.put(world.database.writes, facts.SECRET, "sample")
            await stock_dailies(world.database, _DAILIES)
            world.guild = world.env.create_guild("Test")
            world.channel = world.guild.create_text_channel("games")
            world.one, world.two = world.join("One"), world.join("Two")
            await play(world, deals)
        finally:
            await world.env.shutdown()
            await world.stop_bot()
        world.env.raise_errors()
        with closing(sqlite3.connect(world.path)) as connection:
            return "".join(f"{line}\n" for line in connection.iterdump())


if __name__ == "__main__":
    if (path := FORMATS / f"{formats()[-1]}.sql").exists():
        raise SystemExit(f"{path} exists already. Delete it first, unless its format has been released.")
    path.write_text(asyncio.run(dump()), encoding="utf-8", newline="\n")
    print(f"Wrote {path}.")
