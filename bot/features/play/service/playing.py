"""Playing a game that is under way: placing and resigning."""

from dataclasses import replace

from bot.core import lifecycle
from bot.core.actor import Actor
from bot.core.refusals import Reason, Refusal
from bot.core.services import Service
from bot.core.turn import Notice, Question, Turn
from bot.features.play.service.dealing import last_casual
from bot.features.play.service.refusals import PlayReason
from data import games
from data.games import GameRecord, Result
from engine import Cell, Game, IllegalPlacement, Rule, UnreadableCell

_REASONS = {
    Rule.GAME_OVER: PlayReason.NO_GAME,
    Rule.TOUCHES_NO_PILE: PlayReason.TOUCHES_NO_PILE,
    Rule.OUTSIDE_GRID: PlayReason.OUTSIDE_GRID,
    Rule.PILE_FULL: PlayReason.PILE_FULL,
}


def read_cell(text: str) -> Cell:
    try:
        # A client may send a suggestion's label, in which a warning follows the cell.
        return Cell.parse(text.partition("⚠")[0])
    except UnreadableCell:
        raise Refusal(PlayReason.UNREADABLE_CELL, typed=text) from None


def placed(game: Game, cell: Cell) -> Game:
    try:
        return game.place(cell)
    except IllegalPlacement as illegal:
        raise Refusal(_REASONS[illegal.rule], cell=cell) from None


class Playing(Service):
    """Makes the moves of a game. A handler finds the turn with `clicked` or `current`, and then acts on it.

    A turn that has a notice is not the one that the player saw, so acting on it changes nothing.
    """

    async def _checked(self, actor: Actor, record: GameRecord | None) -> GameRecord:
        if record is None:
            raise Refusal(Reason.GAME_GONE)
        if record.user_id != actor.user_id:
            raise Refusal(PlayReason.NOT_YOURS)
        return await lifecycle.on_time(self.services, record, self.clock())

    async def owned(self, actor: Actor, game_id: int) -> GameRecord:
        return await self._checked(actor, await games.get(self.database.reads, game_id))

    async def clicked(self, actor: Actor, game_id: int, revision: int | None = None) -> Turn:
        """Load the game that a button names. The turn has a notice if the button is out of date."""
        found = await games.get_seated(self.database.reads, game_id, actor.user_id, actor.venue_id)
        stored, seated = found or (None, False)
        record = await self._checked(actor, stored)
        turn = Turn(record, record.replay()) if seated else await lifecycle.reopen(self.services, actor, record)
        outdated = revision is not None and (revision != turn.record.revision or turn.record.result is not None)
        return replace(turn, notice=Notice.OUTDATED) if outdated else turn

    async def last_shown(self, actor: Actor) -> GameRecord | None:
        """The game that typed commands mean, which may have ended."""
        shown = await games.shown(self.database.reads, actor.user_id, actor.venue_id)
        record = await games.get(self.database.reads, shown.game_id) if shown.game_id else None
        return await self._checked(actor, record) if record else None

    async def open_to_typing(self, actor: Actor) -> Game | None:
        """The game that a typed cell would go to. There is none while the player has another position before them."""
        sighting, record = await self.services.sightings.latest(actor), await self.last_shown(actor)
        if record is None or record.result or (sighting and sighting.game_id is None):
            return None
        return record.replay()

    async def current(self, actor: Actor) -> Turn:
        """The game for a typed command. The turn has a notice unless the player is known to be looking at its board."""
        sighting, record = await self.services.sightings.latest(actor), await self.last_shown(actor)
        looked_away = sighting is not None and sighting.game_id is None
        if record and sighting and sighting.game_id == record.id:
            # A board that was sent after the command arrived was not on the screen when it was typed.
            seen = sighting.revision == record.revision and sighting.sent_at <= (actor.asked_at or self.clock())
            if record.result is None or not seen:
                return Turn(record, record.replay(), None if seen else Notice.UNSEEN)
        if record is None or record.result:
            record = await last_casual(self.database.reads, actor)
        if record is None:
            raise Refusal(PlayReason.BUTTONS_ONLY if looked_away else PlayReason.NO_GAME)
        turn = await lifecycle.reopen(self.services, actor, record)
        return replace(turn, notice=Notice.LOOKED_AWAY if looked_away else Notice.UNSEEN)

    async def place(self, actor: Actor, turn: Turn, cell: Cell, *, sure: bool = False, preview: bool = False) -> Turn:
        """Place the card in hand, or only preview that. A placement that loses needs `sure`."""
        if turn.notice:
            return turn
        game = placed(turn.game, cell)
        if game.board.overturned and not sure:
            return replace(turn, question=Question.LOSE, cell=cell)
        if preview:
            return replace(turn, cell=cell)
        record = replace(turn.record, moves=game.moves)
        if game.outcome:
            record = lifecycle.ended(record, Result(game.outcome), self.clock(), game.score)
        else:
            record = replace(record, revision=record.revision + 1)
        return await self.store(actor, Turn(record, game))

    async def resign(self, actor: Actor, turn: Turn, *, sure: bool = False) -> Turn:
        if turn.record.result or (sure and turn.notice):
            return turn
        if not sure:
            return replace(turn, notice=None, question=Question.RESIGN)
        return await self.store(actor, Turn(lifecycle.ended(turn.record, Result.RESIGNED, self.clock()), turn.game))

    async def store(self, actor: Actor, turn: Turn) -> Turn:
        """Save a game's next revision. If another click got there first, return the true board instead."""
        record = turn.record
        if record.result:
            async with self.database.transaction(*await lifecycle.locks(self.services, record)) as session:
                saved = await lifecycle.finish(self.services, session, record, by=actor)
        else:
            saved = await games.save(self.database.writes, record)
        return Turn(saved, turn.game) if saved else await self.clicked(actor, record.id, record.revision - 1)
