"""Starting and resuming free and practice games."""

from dataclasses import replace

from bot.core import codes, lifecycle
from bot.core.actor import Actor
from bot.core.refusals import Reason, Refusal
from bot.core.sealing import is_sealed
from bot.core.services import Service
from bot.core.turn import Question, Turn
from bot.features.play.service.refusals import PlayReason
from data import Session, games, replacements
from data.games import GameRecord, Kind, Result
from data.replacements import Replacement
from engine import MAX_CODE_LENGTH, Cell, InvalidCode, normalise_code


async def last_casual(session: Session, actor: Actor) -> GameRecord | None:
    """The free or practice game that is going in the actor's venue. If both are, it is the one last shown."""
    going = await games.casual(session, actor.user_id, actor.venue_id)
    shown = await games.shown(session, actor.user_id, actor.venue_id)
    return max(going.values(), key=lambda record: record.id == shown.casual_id, default=None)


class Dealing(Service):
    """Starts and resumes free and practice games.

    `choice` is a command's `private` option, which also holds for a game that is going. Without one, a new game is
    private if the player's setting says so, or if it is `from_private`: it follows on from something private."""

    async def play(
        self, actor: Actor, choice: bool | None = None, *, free_only: bool = False, from_private: bool = False
    ) -> Turn:
        """The game last shown, or a new free game. `free_only` passes over a practice game."""
        async with self.database.transaction(actor.user_id) as session:
            if free_only:
                record = (await games.casual(session, actor.user_id, actor.venue_id)).get(Kind.FREE)
            else:
                record = await last_casual(session, actor)
            await lifecycle.sign_in(self.services, session, actor)
            if record:
                return await lifecycle.resume(self.services, session, actor, record, choice)
            private = _privacy(actor, choice, from_private)
            record = lifecycle.new_game(actor, Kind.FREE, codes.fresh_code(), self.clock(), private=private)
            return await lifecycle.begin(self.services, session, actor, record)

    async def practise(
        self,
        actor: Actor,
        code: str,
        choice: bool | None = None,
        *,
        from_private: bool = False,
        moves: tuple[Cell, ...] = (),
        replacing: int = 0,
    ) -> Turn:
        """Start practice on a deal, from its start or after some moves.

        If other practice is going, that game comes back with a question, unless `replacing` is its ID.
        """
        code, now, private = _readable(code), self.clock(), _privacy(actor, choice, from_private)
        async with self.database.transaction(actor.user_id) as session:
            if await is_sealed(self.services, session, code, now):
                raise Refusal(Reason.SEALED)
            going = (await games.casual(session, actor.user_id, actor.venue_id)).get(Kind.PRACTICE)
            if going and (going.code, going.moves) == (code, moves):
                return await lifecycle.resume(self.services, session, actor, going, None if replacing else choice)
            if going and not (
                going.id == replacing
                and await lifecycle.finish(self.services, session, lifecycle.ended(going, Result.RESIGNED, now))
            ):
                offer = await replacements.add(session, Replacement(going.id, code, moves, private))
                turn = await lifecycle.resume(self.services, session, actor, going)
                return replace(turn, question=Question.REPLACE, replacement_id=offer, in_private=private)
            record = lifecycle.new_game(actor, Kind.PRACTICE, code, now, private=private, moves=moves)
            return await lifecycle.begin(self.services, session, actor, record)

    async def replacement(self, replacement_id: int) -> Replacement:
        offer = await replacements.get(self.database.reads, replacement_id)
        if offer is None:
            raise Refusal(Reason.GAME_GONE)
        return offer

    async def retry(self, actor: Actor, record: GameRecord, moves: int, replacing: int = 0) -> Turn:
        """Practise a finished game's deal from after some of its moves."""
        if moves and moves >= len(record.moves):
            raise Refusal(Reason.UNKNOWN_BUTTON)
        made = record.moves[:moves]
        return await self.practise(actor, record.code, from_private=record.private, moves=made, replacing=replacing)


def _privacy(actor: Actor, choice: bool | None, from_private: bool) -> bool:
    return (actor.preferences.private or from_private) if choice is None else choice


def _readable(text: str) -> str:
    try:
        code = normalise_code(text)
    except InvalidCode:
        code = ""
    # PostgreSQL cannot store a NUL.
    if not code or "\0" in code:
        raise Refusal(PlayReason.BAD_CODE, limit=MAX_CODE_LENGTH)
    return code
