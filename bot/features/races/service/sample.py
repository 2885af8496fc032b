"""The demo's invented weekly race: one night has been played, and the second is about to start."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot.core import lifecycle
from bot.core.actor import Actor
from bot.features.races.service import rounds
from bot.features.races.service.making import new_race
from bot.features.races.service.rules import USUAL_MINUTES, Channel
from data import Session, games, outbox, race_rounds, races
from data.games import Kind, Result
from data.race_rounds import Round
from data.races import Racer, RaceStage, Repeat
from data.rankings import entries
from engine import Game

_DEAL = "sample race"


async def add_sample(session: Session, actors: Sequence[Actor], play: Callable[[str], Game], now: datetime) -> None:
    then = (now + timedelta(minutes=75)).replace(minute=0, second=0, microsecond=0) - timedelta(weeks=1)
    lobby = new_race(
        actors[0], Channel("en", can_post=True), 1, USUAL_MINUTES, then, starts_at=then, repeat=Repeat.WEEKLY
    )
    first = replace(lobby, stage=RaceStage.OVER, round=1, due_at=None, post_at=None)
    second = await rounds.save(session, replace(rounds.next_night(first, now), post_at=None))
    await races.put(session, first)
    await race_rounds.put(session, Round(first.id, 1, _DEAL, closed_at=then + timedelta(minutes=first.minutes)))
    for number, actor in enumerate(actors[:6]):
        game, ended_at = play(_DEAL), then + timedelta(seconds=150 + 20 * number)
        record = lifecycle.new_game(actor, Kind.RACE, _DEAL, then, moves=game.moves)
        await games.add(session, lifecycle.ended(record, Result(str(game.outcome)), ended_at, game.score))
        await entries.enter(session, record.id, actor.server())
        await races.add_racer(session, Racer(first.id, actor.user_id, actor.name, 0, then))
        await race_rounds.add_game(session, first, record)
    for actor in actors[:3]:
        await races.add_racer(session, Racer(second.id, actor.user_id, actor.name, 0, now))
    await outbox.post(session, second.key, second.channel_id)
