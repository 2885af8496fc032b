"""Duels: two players, one fresh deal, each in their own time."""

from dataclasses import replace
from datetime import timedelta
from enum import Enum, auto

from bot.core import codes, lifecycle
from bot.core.actor import Actor
from bot.core.refusals import Refusal
from bot.core.services import Service
from bot.core.turn import Turn
from bot.features.duels.service.match import DuelReason, Match, notify, stored_duel, stored_match
from data import Session, duel_pings, duels, games, history, outbox, timers
from data.duel_pings import OLD_PINGS
from data.duels import DUEL_MESSAGE, LAPSE, Duel, DuelStage
from data.games import Kind, Result

DUEL_TIME = timedelta(hours=24)
QUIET_TIME = timedelta(hours=24)
MAX_OPEN = 5
MAX_PINGED_IN_AN_HOUR = 5


class Announce(Enum):
    """Says whether and how a challenge is to be posted in its channel."""

    AGAIN = auto()
    """The challenge was there already, though its message may have been deleted."""
    WITH_PING = auto()
    WITHOUT_PING = auto()


class Duelling(Service):
    async def match(self, duel_id: int) -> Match:
        """A duel as it stands now, lapsed or expired if its time is up."""
        match, now = await stored_match(self.database.reads, duel_id), self.clock()
        if match.duel.expires_at > now:
            return match
        if match.duel.stage is DuelStage.OPEN:
            async with self.database.transaction(duel_id) as session:
                await _close(session, await stored_duel(session, duel_id), DuelStage.LAPSED)
        for record in filter(None, (match.challenger, match.opponent)):
            await lifecycle.on_time(self.services, record, now)
        return await stored_match(self.database.reads, duel_id)

    async def _open_with(self, session: Session, user_id: int) -> list[Duel]:
        found = await duels.undecided(session, user_id)
        return [duel for duel in found if duel.stage is DuelStage.OPEN and duel.expires_at > self.clock()]

    async def open_challenges(self, actor: Actor) -> list[Duel]:
        """The player's open challenges: first those that they sent, then those that they got, each by deadline."""
        found = await self._open_with(self.database.reads, actor.user_id)
        return sorted(found, key=lambda duel: (duel.challenger_id != actor.user_id, duel.expires_at))

    async def _check_room(self, session: Session, user_id: int) -> None:
        """Refuse a player with too many duels open. Challenges to them do not count, or others could block them."""
        sent = [duel for duel in await self._open_with(session, user_id) if duel.challenger_id == user_id]
        going = [record for record in await history.unfinished(session, user_id) if record.duel_id]
        if len(sent) + sum(1 for r in going if r.expires_at and r.expires_at > self.clock()) >= MAX_OPEN:
            raise Refusal(DuelReason.TOO_MANY_DUELS, limit=MAX_OPEN)

    async def _may_ping(self, session: Session, actor: Actor, opponent_id: int) -> bool:
        """Whether a challenge pings: each opponent once a day, and only a few people in an hour.

        One that was accepted counts towards neither limit. After a decline, the challenge itself is refused.
        """
        challenger_id, now = actor.user_id, self.clock()
        earlier = await duel_pings.in_force(session, opponent_id, now)
        if until := [ping.expires_at for ping in earlier if ping.declined and ping.challenger_id == challenger_id]:
            raise Refusal(DuelReason.DECLINED, when=max(until))
        if any(ping.challenger_id in (challenger_id, None) for ping in earlier):
            return False
        pinged = await duel_pings.people_pinged(
            session, challenger_id, actor.venue_id, now + QUIET_TIME - timedelta(hours=1)
        )
        return pinged < MAX_PINGED_IN_AN_HOUR

    async def challenge(self, actor: Actor, opponent: tuple[int, str] | None, language: str) -> tuple[Match, Announce]:
        """Challenge the `opponent`, given by ID and name, or else anyone. An equal challenge that is open is reused."""
        opponent_id, opponent_name = opponent or (None, None)
        if opponent_id == actor.user_id:
            raise Refusal(DuelReason.NO_OPPONENT)
        async with self.database.transaction(actor.user_id, opponent_id or actor.user_id) as session:
            now = self.clock()
            for duel in await self._open_with(session, actor.user_id):
                if duel.venue_id == actor.venue_id and duel.rival_of(actor.user_id)[0] == opponent_id:
                    return Match(await stored_duel(session, duel.id)), Announce.AGAIN
            pings = opponent_id is not None and await self._may_ping(session, actor, opponent_id)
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
                expires_at=now + DUEL_TIME,
            )
            await lifecycle.sign_in(self.services, session, actor)
            await duels.put(session, duel)
            timers.wake(session, LAPSE.of(duel.id))
            await outbox.expect(session, DUEL_MESSAGE.of(duel.id), actor.channel_id, guest=actor.guest)
            if opponent_id:
                await duel_pings.add(session, duel, now + QUIET_TIME)
                timers.wake(session, OLD_PINGS.of())
        return Match(duel), Announce.WITH_PING if pings else Announce.WITHOUT_PING

    async def take_back(self, duel_id: int) -> None:
        """Undo a challenge whose message did not arrive."""
        async with self.database.transaction(duel_id) as session:
            if (duel := await duels.get(session, duel_id)) and duel.stage is DuelStage.OPEN:
                await _close(session, duel, DuelStage.WITHDRAWN)
                await duel_pings.remove(session, duel_id)

    async def rival(self, actor: Actor, duel_id: int) -> tuple[int, str]:
        """The ID and name of the player whom a rematch challenges."""
        duel = await stored_duel(self.database.reads, duel_id)
        if actor.user_id not in (duel.challenger_id, duel.opponent_id):
            raise Refusal(DuelReason.NOT_YOUR_DUEL)
        rival_id, name = duel.rival_of(actor.user_id)
        if rival_id is None:
            raise Refusal(DuelReason.RIVAL_GONE)
        # A duel counts in its server, and only a tap there shows that the actor is still a member.
        if actor.venue_id != duel.venue_id:
            raise Refusal(DuelReason.ELSEWHERE, channel=duel.channel_id)
        return rival_id, name or ""

    async def accept(self, actor: Actor, duel_id: int) -> Match:
        """Start the duel. Whoever comes second finds it started, and nothing changes."""
        challenger_id = (await self.match(duel_id)).duel.challenger_id
        async with self.database.transaction(duel_id, actor.user_id, challenger_id or duel_id) as session:
            duel, now = await stored_duel(session, duel_id), self.clock()
            if duel.stage is DuelStage.OPEN and challenger_id:
                if actor.user_id == challenger_id:
                    raise Refusal(DuelReason.NO_OPPONENT)
                if duel.opponent_id not in (None, actor.user_id):
                    raise Refusal(DuelReason.NOT_YOUR_DUEL)
                # Accepting posts in the duel's channel, and only a tap there shows that the actor may write in it.
                if actor.channel_id != duel.channel_id:
                    raise Refusal(DuelReason.ELSEWHERE, channel=duel.channel_id)
                await self._check_room(session, actor.user_id)
                await lifecycle.sign_in(self.services, session, actor)
                code, deadline = codes.fresh_code(), now + DUEL_TIME
                for user_id in (challenger_id, actor.user_id):
                    record = lifecycle.new_game(replace(actor, user_id=user_id), Kind.DUEL, code, now)
                    await games.add(session, replace(record, duel_id=duel_id, expires_at=deadline))
                duel = replace(duel, stage=DuelStage.ACCEPTED, opponent_id=actor.user_id, opponent_name=actor.name)
                await duels.put(session, replace(duel, expires_at=deadline))
                await duel_pings.clear(session, challenger_id, actor.user_id)
                await duel_pings.clear(session, actor.user_id, challenger_id)
                await notify(session, duel_id, challenger_id)
                await outbox.outdate(session, DUEL_MESSAGE.of(duel_id))
        return await self.match(duel_id)

    async def call_off(self, actor: Actor, duel_id: int, *, may_decline: bool = True) -> Match:
        """The challenger withdraws an open challenge, or the named opponent declines it."""
        await self.match(duel_id)
        async with self.database.transaction(duel_id) as session:
            duel = await stored_duel(session, duel_id)
            if actor.user_id == duel.challenger_id:
                await _close(session, duel, DuelStage.WITHDRAWN)
            elif actor.user_id != duel.opponent_id or not may_decline:
                raise Refusal(DuelReason.NOT_YOUR_DUEL)
            elif duel.stage is DuelStage.OPEN:
                await _close(session, duel, DuelStage.DECLINED)
                await duel_pings.decline(session, duel_id, self.clock() + QUIET_TIME)
        return await self.match(duel_id)

    async def news_for(self, duel_id: int, user_id: int) -> Match | None:
        """The duel to tell a player of, unless they have opened their game meanwhile or let it expire."""
        match = await self.match(duel_id)
        own = match.game_of(user_id)
        if own is None or own.result is Result.EXPIRED:
            return None
        return match if match.over or not (own.revision or match.duel.opened_by(user_id)) else None

    async def board(self, actor: Actor, match: Match) -> Turn:
        record = match.game_of(actor.user_id)
        if record is None:
            raise Refusal(DuelReason.NOT_YOUR_DUEL)
        return await lifecycle.reopen(self.services, actor, record)


async def _close(session: Session, duel: Duel, stage: DuelStage) -> None:
    if duel.stage is DuelStage.OPEN:
        await duels.put(session, replace(duel, stage=stage))
        await outbox.outdate(session, DUEL_MESSAGE.of(duel.id))
