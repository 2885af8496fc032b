"""Plays dailies through the services, and reads a player's figures."""

from dataclasses import replace
from datetime import UTC, datetime

from bot.core import lifecycle
from bot.features.play.service.playing import Playing
from bot.features.rankings.service.rankings import Leaderboard, Rankings
from data import games
from data.periods import Period
from data.rankings import streaks
from tests.bot.conftest import DAY, daily_game
from tests.bot.playing import actor, admin, play

DM = actor(server=None)
SCORE = daily_game(DAY).score


def march(day, hour, minute=0):
    return datetime(2026, 3, day, hour, minute, tzinfo=UTC)


async def board(services, name="daily", period="all", server=100, which=None):
    ranking = await services[Rankings].ranking(admin(server), Leaderboard(name), Period(period), which=which)
    return {standing.user_id: standing.points for standing in ranking.page.standings}


async def win(services, at, game_id):
    turn = await services[Playing].clicked(replace(at, asked_at=services.clock()), game_id)
    return await play(services, at, turn, daily_game(turn.record.day).moves)


async def streak(services, at):
    return (await streaks.of_player(services.database.reads, at.user_id, services.clock())).current.length


async def on_time(services, game_id):
    return await lifecycle.on_time(services, await games.get(services.database.reads, game_id), services.clock())
