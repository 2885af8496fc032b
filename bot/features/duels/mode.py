"""The rules that differ for a game in a duel."""

from datetime import datetime

from bot.core.actor import Actor
from bot.core.mode import Mode
from bot.features.duels.service.match import Match, duel_id_of, follow_an_ending, stored_duel, stored_match
from data import Session, duels, games
from data.games import GameRecord, Kind, Result, Subject


class DuelMode(Mode[Match]):
    kind = Kind.DUEL

    async def locks(self, session: Session, record: GameRecord) -> tuple[int, ...]:
        return (duel_id_of(record),)

    async def on_end(self, session: Session, record: GameRecord) -> None:
        """Deal with a game that has expired. Any other game ends by a last move."""
        if record.result is not Result.EXPIRED:
            return
        duel = await duels.get(session, duel_id_of(record))
        if duel and not (record.moves or duel.opened_by(record.user_id)):
            # The game is removed, so that no ranking or statistic can count it.
            await games.remove(session, record.id)
        await follow_an_ending(session, duel_id_of(record), record.user_id, by_dm=False)

    async def on_last_move(self, session: Session, actor: Actor, record: GameRecord) -> None:
        duel = await stored_duel(session, duel_id_of(record))
        await follow_an_ending(session, duel.id, record.user_id, by_dm=not actor.may_write_in(duel.channel_id))

    async def subject(self, session: Session, record: GameRecord) -> Subject:
        duel = await duels.get(session, duel_id_of(record))
        return Subject(rival=duel.rival_of(record.user_id)[1]) if duel else Subject()

    async def aftermath(self, actor: Actor, record: GameRecord, now: datetime) -> Match:
        return await stored_match(self.database.reads, duel_id_of(record))
