"""A host who backs up and restores the bot in SimCord."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.hosting.backups import Backups
from bot.hosting.commands.restore import restore
from data import games
from data.upkeep.rotation import Rotation


class Host:
    """Does for the world's bot what `foursquare run` does."""

    def __init__(self, world, keep):
        self.world, self.rotation = world, Rotation(Path(world.path), keep)

    async def start(self):
        self.backups = await Backups.open(self.world.services, self.rotation.keep, self.rotation)
        return self

    async def next_day(self):
        self.world.clock.advance(days=1)
        await self.backups.tend()
        return self.rotation.latest(self.world.clock())

    async def back_up(self):
        return await self.rotation.make(self.world.clock())

    async def restore(self, backup, meanwhile=lambda: None):
        await self.world.stop_bot()
        meanwhile()
        await restore(self.world.path, str(backup), self.world.clock(), agreed=True)
        await self.world.env.restart_bot(await self.world.new_bot())
        await self.start()

    def files_that_name(self, player):
        """An ID is stored as text in the record of deletions, and as a number in a database."""
        forms = (str(player.user_id).encode(), player.user_id.to_bytes(8))
        return [path for path in self.rotation.folder.glob("*") if any(form in path.read_bytes() for form in forms)]


async def has_games(world, player):
    return await games.has_any(world.database.reads, player.user_id)


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()
