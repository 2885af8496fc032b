"""Starting and resuming free and practice games."""

from dataclasses import dataclass

from bot.services import ledger
from bot.services.refusals import Reason, Refusal
from bot.services.seat import Clock, Seat
from bot.services.turn import Question, Turn
from data import Database, Session, games
from data.games import GameRecord, Kind, Result
from engine import MAX_CODE_LENGTH, Cell, InvalidCode, normalise_code


async def last_casual(session: Session, seat: Seat) -> GameRecord | None:
    """Of the free and practice games that are going at a seat, the one last shown."""
    going = await games.casual(session, seat.user_id, seat.place_id)
    shown = await games.shown(session, seat.user_id, seat.place_id)
    return max(going.values(), key=lambda record: record.id == shown.casual_id, default=None)


@dataclass(frozen=True)
class Dealing:
    database: Database
    clock: Clock

    async def play(self, seat: Seat, private: bool | None = None, *, free_only: bool = False) -> Turn:
        """The game last shown, or a new free game. `free_only` passes over a practice game."""
        async with self.database.transaction(seat.user_id) as session:
            if free_only:
                record = (await games.casual(session, seat.user_id, seat.place_id)).get(Kind.FREE)
            else:
                record = await last_casual(session, seat)
            if record is None:
                record = ledger.new_game(seat, Kind.FREE, ledger.fresh_code(), self.clock(), private=bool(private))
                await games.add(session, record)
            record = await ledger.bring_up(session, seat, record, record.private if private is None else private)
        return Turn(record, record.replay())

    async def practise(
        self, seat: Seat, code: str, private: bool | None, *, moves: tuple[Cell, ...] = (), replacing: int = 0
    ) -> Turn:
        """Start practice on a deal, from its start or after some moves.

        If other practice is going, that game comes back with a question, unless `replacing` is its ID.
        """
        code = _readable(code)
        async with self.database.transaction(seat.user_id) as session:
            if await games.is_in_ranked_play(session, code):
                raise Refusal(Reason.SEALED)
            record = (await games.casual(session, seat.user_id, seat.place_id)).get(Kind.PRACTICE)
            question = None
            if record and (record.code, record.moves) != (code, moves):
                replaced = ledger.ended(record, Result.RESIGNED, self.clock())
                if record.id == replacing and await ledger.finish(session, replaced):
                    record = None
                else:
                    question = Question.REPLACE
            if record is None:
                record = ledger.new_game(seat, Kind.PRACTICE, code, self.clock(), private=bool(private), moves=moves)
                await games.add(session, record)
            record = await ledger.bring_up(session, seat, record, record.private if private is None else private)
        return Turn(record, record.replay(), question=question)


def _readable(text: str) -> str:
    try:
        code = normalise_code(text)
    except InvalidCode:
        code = ""
    # PostgreSQL cannot store a NUL.
    if not code or "\0" in code:
        raise Refusal(Reason.BAD_CODE, limit=MAX_CODE_LENGTH)
    return code
