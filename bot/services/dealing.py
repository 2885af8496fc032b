"""Starting and resuming free and practice games."""

from dataclasses import dataclass, replace

from bot.services import codes, lifecycle
from bot.services.actor import Actor, Clock
from bot.services.refusals import Reason, Refusal
from bot.services.turn import Question, Turn
from data import Database, Session, games
from data.games import GameRecord, Kind, Result
from engine import MAX_CODE_LENGTH, Cell, InvalidCode, normalise_code


async def last_casual(session: Session, actor: Actor) -> GameRecord | None:
    """Of the free and practice games that are going at a seat, the one last shown."""
    going = await games.casual(session, actor.user_id, actor.place_id)
    shown = await games.shown(session, actor.user_id, actor.place_id)
    return max(going.values(), key=lambda record: record.id == shown.casual_id, default=None)


@dataclass(frozen=True)
class Dealing:
    """`private` of None leaves a game as it was last shown, and starts a new one as the player prefers."""

    database: Database
    clock: Clock

    async def play(self, actor: Actor, private: bool | None = None, *, free_only: bool = False) -> Turn:
        """The game last shown, or a new free game. `free_only` passes over a practice game."""
        async with self.database.transaction(actor.user_id) as session:
            if free_only:
                record = (await games.casual(session, actor.user_id, actor.place_id)).get(Kind.FREE)
            else:
                record = await last_casual(session, actor)
            await lifecycle.sign_in(session, actor)
            if record:
                return await lifecycle.resume(session, actor, record, private)
            record = lifecycle.new_game(actor, Kind.FREE, codes.fresh_code(), self.clock(), private=private)
            return await lifecycle.begin(session, actor, record)

    async def practise(
        self, actor: Actor, code: str, private: bool | None, *, moves: tuple[Cell, ...] = (), replacing: int = 0
    ) -> Turn:
        """Start practice on a deal, from its start or after some moves.

        If other practice is going, that game comes back with a question, unless `replacing` is its ID.
        """
        code, now = _readable(code), self.clock()
        async with self.database.transaction(actor.user_id) as session:
            if await lifecycle.is_sealed(session, code, now):
                raise Refusal(Reason.SEALED)
            going = (await games.casual(session, actor.user_id, actor.place_id)).get(Kind.PRACTICE)
            if going and (going.code, going.moves) == (code, moves):
                return await lifecycle.resume(session, actor, going, private)
            if going and not (
                going.id == replacing and await lifecycle.finish(session, lifecycle.ended(going, Result.RESIGNED, now))
            ):
                return replace(await lifecycle.resume(session, actor, going, private), question=Question.REPLACE)
            record = lifecycle.new_game(actor, Kind.PRACTICE, code, now, private=private, moves=moves)
            return await lifecycle.begin(session, actor, record)

    async def retry(self, actor: Actor, record: GameRecord, moves: int, private: bool | None, replacing: int) -> Turn:
        """Practise a finished game's deal from after some of its moves."""
        if moves and moves >= len(record.moves):
            raise Refusal(Reason.UNKNOWN_BUTTON)
        return await self.practise(actor, record.code, private, moves=record.moves[:moves], replacing=replacing)


def _readable(text: str) -> str:
    try:
        code = normalise_code(text)
    except InvalidCode:
        code = ""
    # PostgreSQL cannot store a NUL.
    if not code or "\0" in code:
        raise Refusal(Reason.BAD_CODE, limit=MAX_CODE_LENGTH)
    return code
