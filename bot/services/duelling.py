"""Duels: two players, one fresh deal, each in their own time."""

from dataclasses import dataclass, replace
from datetime import timedelta

from bot.services import codes, lifecycle
from bot.services.actor import Actor, Clock
from bot.services.modes.duel import Match, stored_match
from bot.services.refusals import Reason, Refusal
from bot.services.turn import Turn
from data import Database, Session, duels, games, history, messages
from data.duels import DUEL_MESSAGE, Duel, Stage
from data.games import Kind

DUEL_TIME = timedelta(hours=24)
MAX_OPEN = 5


@dataclass(frozen=True)
class Duelling:
    database: Database
    clock: Clock

    async def match(self, duel_id: int) -> Match:
        """A duel as it stands now, lapsed or expired if its time is up."""
        match, now = await stored_match(self.database.reads, duel_id), self.clock()
        if match.duel.expires_at > now:
            return match
        if match.duel.stage is Stage.OPEN:
            async with self.database.transaction(duel_id) as session:
                await _close(session, await _existing(session, duel_id), Stage.LAPSED)
        for record in filter(None, (match.challenger, match.opponent)):
            await lifecycle.on_time(self.database, record, now)
        return await stored_match(self.database.reads, duel_id)

    async def _open_with(self, session: Session, user_id: int) -> list[Duel]:
        return [duel for duel in await duels.open_with(session, user_id) if duel.expires_at > self.clock()]

    async def _check_room(self, session: Session, user_id: int) -> None:
        """Challenges that others send do not count, so nobody can use up another's room."""
        sent = [duel for duel in await self._open_with(session, user_id) if duel.challenger_id == user_id]
        going = [record for record in await history.unfinished(session, user_id) if record.duel_id]
        if len(sent) + sum(1 for r in going if r.expires_at and r.expires_at > self.clock()) >= MAX_OPEN:
            raise Refusal(Reason.TOO_MANY_DUELS, limit=MAX_OPEN)

    async def challenge(self, actor: Actor, opponent: tuple[int, str] | None, language: str) -> tuple[Match, bool]:
        """A challenge to an ID and name, or to anyone; and whether it is new. Two players have one open in a place."""
        opponent_id, opponent_name = opponent or (None, None)
        if opponent_id == actor.user_id:
            raise Refusal(Reason.DUEL_SELF)
        async with self.database.transaction(actor.user_id, opponent_id or actor.user_id) as session:
            for duel in await self._open_with(session, actor.user_id) if opponent else []:
                same_place = (duel.server_id or duel.channel_id) == actor.place_id
                if same_place and opponent_id in (duel.challenger_id, duel.opponent_id):
                    return Match(duel), False
            await self._check_room(session, actor.user_id)
            duel = Duel(
                id=lifecycle.fresh_id(),
                server_id=actor.server_id,
                channel_id=actor.channel_id,
                language=language,
                challenger_id=actor.user_id,
                challenger_name=actor.name,
                opponent_id=opponent_id,
                opponent_name=opponent_name,
                expires_at=self.clock() + DUEL_TIME,
            )
            await lifecycle.sign_in(session, actor)
            await duels.add(session, duel)
            await messages.expect(session, DUEL_MESSAGE.of(duel.id), actor.channel_id)
        return Match(duel), True

    async def rival(self, actor: Actor, duel_id: int) -> tuple[int, str]:
        """Whom a rematch challenges."""
        duel = await _existing(self.database.reads, duel_id)
        sides = [(duel.challenger_id, duel.challenger_name), (duel.opponent_id, duel.opponent_name)]
        others = [side for side in sides if side[0] != actor.user_id]
        if len(others) != 1 or others[0][0] is None:
            raise Refusal(Reason.NOT_YOUR_DUEL)
        return others[0][0], others[0][1] or ""

    async def accept(self, actor: Actor, duel_id: int) -> Match:
        """Start the duel. Whoever comes second finds it started, and nothing changes."""
        challenger_id = (await self.match(duel_id)).duel.challenger_id
        async with self.database.transaction(duel_id, actor.user_id, challenger_id or duel_id) as session:
            duel, now = await _existing(session, duel_id), self.clock()
            if duel.stage is Stage.OPEN and duel.challenger_id:
                if actor.user_id == duel.challenger_id:
                    raise Refusal(Reason.DUEL_SELF)
                if duel.opponent_id not in (None, actor.user_id):
                    raise Refusal(Reason.NOT_YOUR_DUEL)
                await self._check_room(session, actor.user_id)
                await lifecycle.sign_in(session, actor)
                code, deadline = codes.fresh_code(), now + DUEL_TIME
                for user_id in (duel.challenger_id, actor.user_id):
                    record = lifecycle.new_game(
                        Actor(user_id, "", duel.channel_id, duel.server_id), Kind.DUEL, code, now
                    )
                    await games.add(session, replace(record, duel_id=duel_id, expires_at=deadline))
                await duels.accept(session, duel_id, actor.user_id, actor.name, deadline)
                await messages.outdate(session, DUEL_MESSAGE.of(duel_id))
        return await self.match(duel_id)

    async def call_off(self, actor: Actor, duel_id: int) -> Match:
        """The challenger withdraws an open challenge, or the named opponent declines it."""
        async with self.database.transaction(duel_id) as session:
            duel = await _existing(session, duel_id)
            if actor.user_id not in (duel.challenger_id, duel.opponent_id):
                raise Refusal(Reason.NOT_YOUR_DUEL)
            await _close(session, duel, Stage.WITHDRAWN if actor.user_id == duel.challenger_id else Stage.DECLINED)
        return await self.match(duel_id)

    async def board(self, actor: Actor, match: Match) -> Turn:
        record = match.game_of(actor.user_id)
        if record is None:
            raise Refusal(Reason.NOT_YOUR_DUEL)
        return await lifecycle.reopen(self.database, actor, record)


async def _close(session: Session, duel: Duel, stage: Stage) -> None:
    if duel.stage is Stage.OPEN:
        await duels.close(session, duel.id, stage)
        await messages.outdate(session, DUEL_MESSAGE.of(duel.id))


async def _existing(session: Session, duel_id: int) -> Duel:
    duel = await duels.get(session, duel_id)
    if duel is None:
        raise Refusal(Reason.DUEL_GONE)
    return duel
