"""Plays through the services, without Discord."""

import json
from dataclasses import replace

from bot.scheduling import duels, games, voting
from bot.scheduling.scheduler import Scheduler
from bot.services.actor import Actor
from tests.bot.conftest import daily_game


def actor(user=1, server=100):
    return Actor(user, f"Player {user}", channel_id=(server or user) + 5000, server_id=server)


def admin(server=100):
    return replace(actor(99, server), manages_server=True)


async def play(services, at, turn, cells):
    for cell in cells:
        turn = await services.playing.place(at, turn, cell, sure=True)
    return turn


async def win_daily(services, at):
    turn = await services.dailies.open(at)
    return await play(services, at, turn, daily_game(turn.record.day).moves)


def seen(services, at, turn):
    """As if Discord had confirmed the turn's board."""
    services.sightings.confirm(at, turn.record.id, turn.record.revision, services.clock())
    return turn


async def run_timers(services):
    """Do what has fallen due, but for what needs Discord."""
    await Scheduler(None, services, [games.Expiries, games.SpentAttempts, duels.Lapses, voting.Turns]).run_due()


async def exported(services, at):
    return json.loads((await services.exports.export(at)).data)
