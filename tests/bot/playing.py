"""Plays through the services, without Discord."""

import json
from dataclasses import replace

from bot.core.actor import Actor
from bot.core.scheduler import Scheduler
from bot.features.account.service.export import Exports
from bot.features.daily.service import Dailies
from bot.features.play.service.playing import Playing
from data import timers
from tests.bot.conftest import daily_game
from tests.bot.wired import WIRING


def actor(user=1, server=100):
    return Actor(user, f"Player {user}", channel_id=(server or user) + 5000, server_id=server)


def admin(server=100):
    return replace(actor(99, server), manages_server=True)


async def play(services, at, turn, cells):
    for cell in cells:
        turn = await services[Playing].place(at, turn, cell, sure=True)
    return turn


async def win_daily(services, at):
    turn = await services[Dailies].open(at)
    return await play(services, at, turn, daily_game(turn.record.day).moves)


def seen(services, at, turn):
    """As if Discord had confirmed the turn's board."""
    services.sightings.confirm(at, turn.record.id, turn.record.revision, services.clock())
    return turn


async def run_timers(services, *kinds):
    """Do what has fallen due, but for what needs Discord."""
    kinds, on_commit = kinds or ("expiry", "spent attempts", "duel lapse", "vote turn"), services.database.on_commit
    await Scheduler(services, [WIRING.jobs[kind] for kind in kinds]).run_due()
    services.database.on_commit = on_commit


async def next_due(services, timer):
    outlook = await timers.look(services.database.reads, timer, services.clock())
    return services.clock() if outlook.woken else outlook.due_at


async def exported(services, at):
    return json.loads((await services[Exports].export(at)).data)
