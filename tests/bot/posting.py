"""Results to fill a table with, and the passing of time."""

from dataclasses import replace
from datetime import UTC, datetime

from sqlalchemy import func, select

from bot.core import calendar, lifecycle
from bot.core.actor import Actor
from bot.features.admin.service.admin import Admin
from data import games
from data.backends.statement import Statement
from data.games import Kind, Result
from data.outbox import outbox
from data.rankings import entries, membership, participants
from tests.bot.conftest import daily_game
from tests.bot.reading import text


def actor_of(world, player):
    return Actor(player.id, player.actor.name, world.channel.id, world.guild.id)


def stranger(world, number, name=None):
    """Someone whom SimCord does not know, and so no member."""
    return Actor(number, name or f"Player {number}", world.channel.id, world.guild.id)


def members(world, count, name=None):
    """New members of the server, named Player 1, Player 2 and so on."""
    users = [world.env.create_user(f"Player {number}") for number in range(1, count + 1)]
    joined = [world.guild.add_member(user) for user in users]
    return [Actor(member.id, name or member.name, world.channel.id, world.guild.id) for member in joined]


async def store(world, day, scores):
    """A finished daily for each player or actor. A score of None is a loss."""
    when = calendar.at(day, "UTC", 600)
    async with world.database.transaction() as session:
        for who, score in scores:
            actor = who if isinstance(who, Actor) else actor_of(world, who)
            record = lifecycle.new_game(actor, Kind.DAILY, f"day {day}", when, moves=daily_game(day).moves[:1])
            record = replace(
                lifecycle.ended(record, Result.STUCK if score is None else Result.WON, when, score), day=day
            )
            await games.add(session, record)
            await membership.name_member(session, actor.server_id, actor.user_id, actor.name)
            await entries.enter(session, record.id, actor.server_id)
            await participants.join(session, actor.server_id, actor.user_id, day, when)
            await participants.refresh(session, actor.user_id, when)


async def wait(world, **amount):
    """Move the clock, do what is due, and return the text of the posts that it brought."""
    before = {post.id for post in world.posts()}
    world.clock.advance(**amount)
    with world.env.time_context():
        await world.bot.scheduler.run_due()
    return [text(post) for post in world.posts() if post.id not in before]


async def at(world, *parts, year=2026):
    await wait(world)
    world.clock.now = datetime(year, *parts, tzinfo=UTC)
    return await wait(world)


async def kept_in_outbox(world, topic):
    """How many messages of a topic the outbox still has a row for."""
    return await world.database.reads.value(Statement(select(func.count()).where(outbox.c.topic == topic)))


def requests(world, method, ending=""):
    return [
        r
        for r in world.env.http_requests
        if r.method == method and not r.path.startswith(("/inter", "/webh", "/app")) and ending in r.path
    ]


async def post_here(world):
    await world.services[Admin].set_post_channel(replace(stranger(world, 1), manages_server=True), world.channel.id)
    return await wait(world)


async def pick_role(player, shown, action, *roles):
    return await player.actor.select(shown.response, list(roles), custom_id=f"1:{action}")
